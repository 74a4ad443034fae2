// What Html.cpp and diagram/Serialise.cpp write for the page. A diagram leaves
// out any field that is false, empty or not known.

interface ReportData {
  version: string;
  /** How many lines around each place the files have. */
  context: number;
  findings: Finding[];
  files: SourceFile[];
  /** The Markdown page of each check that has findings. */
  pages: Record<string, string>;
}

interface SourceFile {
  name: string;
  /** Below the folder that was analysed; absent for a file outside it. */
  path?: string;
  lines: Record<number, string>;
}

/** Lines count from 1, and `begin` and `end` index their strings. */
interface Place {
  file: number;
  line: number;
  begin: number;
  endLine: number;
  end: number;
}

interface Note extends Place {
  message: string;
}

interface Finding extends Note {
  check: string;
  notes: Note[];
  fix?: { title: string; option: string; changes: Change[] };
  diagram?: Diagram;
  places?: Place[];
}

interface Change {
  file: number;
  line: number;
  before: string[];
  after: string[];
}

/** The last step is the fault. */
interface Diagram {
  boxes: Box[];
  steps: Step[];
}

type Side = "host" | "device";
type Space = Side | "pinned" | "managed" | "deviceOrManaged" | "symbol" | "private" | "unknown";

interface Box {
  /** The page adds ghosts, for what a step reaches that is no object. */
  kind: "variable" | "parameter" | "literal" | "allocation" | "ghost";
  space: Space;
  name?: string;
  /** Whose local it is, unless main's. */
  function?: string;
  element?: string;
  /** The bytes of one element. */
  unit?: number;
  array?: boolean;
  bytes?: number;
  /** How the source spells the size. */
  size?: string;
  /** The function that allocated it. */
  by?: string;
  /** Where it was allocated. Indexes Finding.places. */
  at?: number;
  /** Stands for all that a loop allocated. */
  many?: boolean;
  pitched?: boolean;
  /** The bytes of a pitched row, without its padding. */
  width?: number;
  /** A row with no offset stands for any index. */
  rows: { label?: string; offset?: number }[];
}

interface Contents {
  /** One for each row. */
  values: Value[];
  /** A variable that has gone out of scope. */
  gone?: boolean;
  freedBy?: string;
  /** Indexes Finding.places. */
  freedAt?: number;
}

interface Value {
  is: "pointer" | "null" | "unset" | "number" | "host-code" | "device-code" | "unknown";
  number?: number;
  space?: Space;
  box?: number;
  row?: number;
  /** Points past the start of its box. */
  inside?: boolean;
  /** Points to no object, and is what the fault used. */
  blamed?: boolean;
}

interface Operand extends Value {
  /**
   * result, slot: an allocation, and where a pointer is stored.
   * from, to: the ends of a copy.
   * target: what is accessed, freed, lost or pointed to.
   * argument: a pointer that a kernel is given.
   * holder, replaced: what had the lost pointer, and what that overwrote.
   * entry: the element of a table that a loop picked.
   */
  role: "result" | "slot" | "from" | "to" | "target" | "argument" | "holder" | "replaced" | "entry";
  text?: string;
  faulty?: boolean;
  /** Where the call takes it to be. */
  stated?: Side | "symbol";
  offset?: number;
  /** As fractions of the box. */
  start?: number;
  length?: number;
}

interface Amount {
  text: string;
  value: number | null;
}

interface Step {
  kind:
    | "allocate"
    | "copy"
    | "fill"
    | "store"
    | "launch"
    | "free"
    | "reset"
    | "access"
    | "index"
    | "symbol"
    | "indirect"
    | "lose";
  /** Indexes Finding.places. */
  at?: number;
  operands: Operand[];
  /** By box, what differs from the step before. */
  changes: Record<number, Contents | null>;
  call?: string;
  /** Set on a launch, and on what device code does. */
  kernel?: string;
  blocks?: Amount;
  threads?: Amount;
  bytes?: Amount;
  height?: Amount;
  /** The one `sizeof` that went into `bytes`. */
  measure?: Amount;
  fromPitch?: Amount;
  toPitch?: Amount;
  fill?: Amount;
  /** Of the innermost loop around the fault, and of the entry that it picked. */
  counter?: Amount;
  index?: Amount;
  /** The bytes that one step of an index moves. */
  unit?: number;
  writes?: boolean;
  /** Whether the target is spelled as what is accessed, not as its address. */
  direct?: boolean;
  /** Work on the same memory that the host has not waited for. */
  pending?: { by: string; writes: boolean };
  cause?: "overwritten" | "scope" | "destroyed" | "freed";
}
