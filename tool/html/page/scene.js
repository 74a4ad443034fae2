// Works out what a diagram leaves implicit: the memory at each step, and the
// name, side and order of each box.

/** @typedef {(Contents | null | undefined)[]} Frame */

export class Scene {
  /** @param {Finding} finding One that has a diagram. */
  constructor(finding) {
    const { boxes, steps } = structuredClone(/** @type {Diagram} */ (finding.diagram));
    this.finding = finding;
    this.boxes = boxes;
    this.steps = steps;
    this.fault = steps[steps.length - 1];
    /** @type {Frame} */
    let frame = [];
    this.frames = steps.map((step) => (frame = Object.assign([...frame], step.changes)));
    this.last = frame;
    this.addGhosts();
    this.findLostRow();
    this.sides = boxes.map((_, index) => this.sideOf(index));
    this.order = this.arrange();
  }

  /**
   * @param {Operand["role"]} role
   * @param {Step} step
   */
  operand(role, step = this.fault) {
    return step.operands.find((operand) => operand.role === role);
  }

  /** @param {number | undefined} index */
  place(index) {
    return index === undefined ? undefined : this.finding.places?.[index];
  }

  /** The pointer that the fault is about. */
  get culprit() {
    const own = this.fault.operands.filter((operand) => operand.role !== "argument");
    return own.find((operand) => operand.faulty) ?? this.operand("to") ?? own[0];
  }

  /** Gives the fault's arrows something to end at where there is no object. */
  addGhosts() {
    const blamed = [...this.last.flatMap((contents) => contents?.values ?? []), ...this.fault.operands];
    for (const operand of this.fault.operands) {
      if (operand.box !== undefined || !["from", "to", "target", "slot"].includes(operand.role)) continue;
      const [name, size] =
        operand.is === "null"
          ? ["nowhere", "a null pointer"]
          : operand.is === "unset"
            ? ["nowhere", "an address that was never set"]
            : operand.is === "host-code"
              ? [operand.text ?? "virtual functions", "compiled for the host"]
              : [operand.text, "memory that was not seen being made"];
      const remote = operand.stated
        ? operand.stated !== "host"
        : this.fault.kernel && operand.is !== "host-code";
      const box =
        this.boxes.push({ kind: "ghost", space: remote ? "device" : "host", name, size, rows: [] }) - 1;
      this.last[box] = { values: [] };
      for (const value of blamed)
        if (value === operand || (value.blamed && value.is === operand.is)) value.box = box;
    }
  }

  /** A lost pointer is gone from its row, so only the earlier steps tell which that was. */
  findLostRow() {
    const holder = this.operand("holder");
    if (holder) holder.row = this.holders(this.culprit.box ?? 0).find(({ box }) => box === holder.box)?.row;
  }

  /**
   * @param {number} index
   * @returns {Side}
   */
  sideOf(index) {
    const { space } = this.boxes[index];
    if (space !== "unknown") return space === "host" || space === "pinned" ? "host" : "device";
    const uses = this.steps.flatMap((step) => step.operands).filter((operand) => operand.box === index);
    const freedThere = /^cu(da|Mem)Free(Async)?$/.test(this.last[index]?.freedBy ?? "");
    return freedThere || uses.some((use) => use.role === "argument" || use.stated === "device")
      ? "device"
      : "host";
  }

  /**
   * The rows that point to a box, at the last step at which any does.
   * @param {number} target
   */
  holders(target) {
    for (const frame of this.frames.toReversed()) {
      const found = frame.flatMap((contents, box) =>
        (contents?.values ?? []).flatMap((value, row) =>
          value.box === target && box !== target ? [{ box, row }] : [],
        ),
      );
      if (found.length > 0) return found;
    }
    return [];
  }

  /** Each box follows one that points to it, so that arrows stay short. */
  arrange() {
    /** @type {Set<number>} */
    const order = new Set();
    /** @param {number | undefined} index */
    const visit = (index) => {
      if (index === undefined || order.has(index)) return;
      order.add(index);
      // The pointers to one thing stand together above it.
      const targets = this.boxes[index].rows.flatMap((_, row) =>
        this.frames.flatMap((frame) => frame[index]?.values[row].box ?? []),
      );
      for (const target of new Set(targets)) {
        if (this.sides[index] === "device" && this.sides[target] === "host") continue;
        for (const { box } of this.holders(target)) if (this.isPointer(box)) order.add(box);
        visit(target);
      }
    };
    const born = (/** @type {number} */ index) => this.frames.findIndex((frame) => frame[index]);
    const all = [...this.boxes.keys()].sort((a, b) => born(a) - born(b));
    const leadsAcross = (/** @type {number} */ index) =>
      Number(
        this.isPointer(index) && this.frames.some((frame) => frame[index]?.values[0].space === "device"),
      );
    const roots = all
      .filter((index) => this.holders(index).length === 0)
      .sort((a, b) => leadsAcross(b) - leadsAcross(a));
    for (const index of [...roots, ...all]) visit(index);
    return [...order];
  }

  /**
   * Whether a box is a variable that is one pointer.
   * @param {number} index
   */
  isPointer(index) {
    const { kind, rows } = this.boxes[index];
    return kind !== "allocation" && rows.length === 1 && !rows[0].label;
  }

  /**
   * An expression for the start of a box: an allocation goes by what points to it.
   * @param {number} index
   * @param {number[]} seen
   * @returns {string}
   */
  name(index, seen = []) {
    const box = this.boxes[index];
    if (box.kind !== "allocation") return box.name ?? "(temporary)";
    const holders = this.holders(index).filter((holder) => !seen.includes(holder.box));
    const holder =
      holders.find((own) => box.many && this.boxes[own.box].rows[own.row].offset === undefined) ??
      holders.find((own) => this.isPointer(own.box) && this.boxes[own.box].name === box.name) ??
      holders.find((own) => this.sides[own.box] === "host" && this.boxes[own.box].kind !== "parameter") ??
      holders[0];
    if (holder) return this.rowName(holder.box, holder.row, [...seen, index]);
    const use = this.fault.operands.find(
      (operand) => operand.box === index && operand.role !== "argument" && !operand.inside,
    );
    return box.name ?? (this.fault.direct ? undefined : use?.text) ?? "";
  }

  /**
   * @param {number} index
   * @param {number} row
   * @param {number[]} seen
   */
  rowName(index, row, seen = []) {
    const { kind, rows } = this.boxes[index];
    const label = rows[row]?.label ?? "";
    return this.name(index, seen) + (kind === "allocation" ? label.replace(/^\./, "->") : label);
  }

  /** @param {number | undefined} index */
  title(index) {
    if (index === undefined) return "memory";
    const box = this.boxes[index];
    const name = this.name(index);
    if (box.kind !== "allocation") return name;
    return !name ? "unnamed memory" : box.array ? `${name}[…]` : `*${name}`;
  }
}
