// What the last step of a diagram points out, for each check. A check that is
// not listed has its access drawn in red, with no remark.

import { code, counted, html, times } from "./dom.js";
import { lengthOf, memoryNames, quantity, sizeOf } from "./wording.js";

/**
 * @typedef {object} Remark Stands under a box.
 * @property {number | undefined} box
 * @property {import("./dom.js").Child[]} words
 * @property {Node} [figure]
 * @property {boolean} [hint] It marks what is right, not what is wrong.
 */

/**
 * @typedef {object} Verdict
 * @property {Remark[]} remarks
 * @property {string} [label] For the red arrow.
 * @property {boolean} [barred] The red arrow goes where its side cannot reach.
 * @property {boolean} [measured] How much of a box is covered is the point.
 * @property {boolean} [repeated] The red arrow stands for many.
 * @property {Operand} [pinned] An end of a copy whose row matters, not only its box.
 * @property {Operand} [aim] Where the red arrow ends, if not as the step says.
 */

/** @typedef {(scene: import("./scene.js").Scene, culprit: Operand, box: Box) => Verdict} Judge */

/**
 * @param {Value | undefined} at
 * @param {import("./dom.js").Child[]} words
 * @returns {Remark}
 */
function remark(at, ...words) {
  return { box: at?.box, words };
}

/**
 * Bars to one scale, of which the first is the wrong one.
 * @param {[string, number][]} bars
 */
function comparison(...bars) {
  const longest = Math.max(...bars.map(([, length]) => length));
  return html(
    "div",
    "comparison",
    bars.flatMap(([name, length], index) => {
      const bar = html("span", index === 0 ? "bar wrong" : "bar");
      bar.style.width = `${Math.max(2, (100 * length) / longest)}%`;
      return [html("span", "", name), bar];
    }),
  );
}

/** @type {Judge} */
function judgeReach(scene, culprit) {
  const copy = scene.steps.findLast((step) => scene.operand("from", step)?.box === culprit.box);
  const twin = copy && scene.operand("to", copy);
  const remarks = [remark(culprit, "The device cannot reach host memory")];
  if (twin?.space === "device")
    remarks.push({ ...remark(twin, "The device can reach this copy"), hint: true });
  return { remarks, barred: true };
}

/**
 * Sets the size that the code measured beside the size of one element.
 * @param {Step} fault
 * @param {Box} box
 * @returns {import("./dom.js").Child[]}
 */
function unitWords({ measure }, { element, unit = 1 }) {
  const needed = ["one ", code(element), ` takes ${counted(unit, "byte")}`];
  if (!measure?.text) return ["Sizes are in bytes", ...(element ? [", and ", ...needed] : [])];
  return [
    code(measure.text),
    ` is ${measure.value}`,
    ...(element && measure.value !== unit ? [", but ", ...needed] : []),
  ];
}

/** @type {Judge} */
function judgeAllocatedSize(scene) {
  const result = scene.operand("result");
  const box = scene.boxes[result?.box ?? 0];
  const figure = comparison(["for each", scene.fault.measure?.value ?? 1], ["needed", box.unit ?? 1]);
  return { remarks: [{ ...remark(result, ...unitWords(scene.fault, box)), figure }], aim: result };
}

/** @type {Judge} */
function judgeSize(scene, culprit, box) {
  const { fault } = scene;
  if (fault.kind === "allocate") return judgeAllocatedSize(scene, culprit, box);
  if (fault.kind === "index" || fault.kind === "access") {
    const unit = fault.unit ?? box.unit ?? 1;
    const what =
      fault.kind === "index"
        ? [code(culprit.text), " counts bytes"]
        : ["The kernel takes bytes for elements"];
    const figure = comparison(["reached", unit], ["meant", 1]);
    return { remarks: [{ ...remark(culprit, ...what, `, and so goes ${unit} times too far`), figure }] };
  }
  const ends = fault.operands.filter((end) => end.role === "from" || end.role === "to").reverse();
  const over = ends.find((end) => (end.start ?? 0) + (end.length ?? 0) > 1);
  const short = ends.find((end) => (end.length ?? 1) < 1);
  const size = sizeOf(scene.boxes[(over ?? short)?.box ?? 0]);
  const extent = over
    ? `${quantity(fault.bytes)}${over.start ? " from here" : ""} run past the end of these ${size}. `
    : short
      ? `Only ${quantity(fault.bytes).replace(/ bytes?$/, "")} of the ${size} are ${fault.kind === "fill" ? "set" : "copied"}. `
      : `This is given ${quantity(fault.bytes)} in all. `;
  const end = over ?? short ?? culprit;
  const own = scene.boxes[end.box ?? 0];
  const explains = fault.measure ? fault.measure.value !== own.unit || !over : !over;
  return { remarks: [remark(end, extent, ...(explains ? unitWords(fault, own) : []))], measured: true };
}

/** @type {Judge} */
function judgeIndex(scene, culprit) {
  const { counter, index } = scene.fault;
  const entry = scene.operand("entry") ?? culprit;
  const table = scene.boxes[entry.box ?? 0];
  const length = lengthOf(table);
  const spelled = code(index?.text ?? entry.text);
  const known = typeof index?.value === "number" && typeof counter?.value === "number";
  const words =
    (entry.start ?? 0) >= 1
      ? [spelled, " goes past the last entry", length ? `, which is [${length - 1}]` : ""]
      : known
        ? ["When ", code(counter.text), ` is ${counter.value}, `, spelled, ` picks entry [${index.value}]`]
        : [
            spelled,
            " picks the entry, while the loop counts with ",
            code(counter?.text ?? "another variable"),
          ];
  const remarks = [remark(entry, ...words)];
  if (known && counter.value !== index.value && (entry.start ?? 0) < 1)
    remarks.push({
      ...remark(entry, code(counter.text), ` would pick entry [${counter.value}]`),
      hint: true,
    });
  return table.rows.length > 0 ? { remarks, aim: entry } : { remarks, measured: true };
}

/**
 * The same rows as they lie in memory and as the code takes them to lie.
 * @param {string} taken
 * @param {number} width Of a row as it is taken, in cells; a real one has 4.
 * @param {number} pitch As it is taken; the real one is 6.
 */
function rowFigure(taken, width, pitch) {
  const line = (/** @type {string} */ style, /** @type {number} */ used, /** @type {number} */ step) =>
    html(
      "span",
      `cells ${style}`,
      times(18, (cell) => {
        const row = Math.floor(cell / step);
        return row < 3 && cell % step < used ? html("span", "used", String(row)) : html("span", "");
      }),
    );
  return html(
    "div",
    "comparison",
    html("span", "", "rows are"),
    line("", 4, 6),
    html("span", "", taken),
    line("wrong", width, pitch),
  );
}

/** @type {Judge} */
function judgePitch(scene, culprit) {
  const { fault } = scene;
  const ends = fault.operands.filter((end) => end.role !== "argument" && end.box !== undefined);
  const table = ends.find(
    (end) => scene.boxes[end.box ?? 0].rows.length > 0 && !scene.boxes[end.box ?? 0].pitched,
  );
  if (table && fault.kind === "copy")
    return { remarks: [remark(table, "This holds the addresses of the rows. The elements are elsewhere")] };
  const pitched = ends.find((end) => scene.boxes[end.box ?? 0].pitched) ?? culprit;
  if (fault.kind === "index")
    return {
      remarks: [
        {
          ...remark(pitched, `The pitch counts bytes, so each row is sought ${fault.unit} times too far on`),
          figure: rowFigure("sought", 4, 14),
        },
      ],
    };
  if (!fault.height)
    return {
      remarks: [
        {
          ...remark(pitched, "Each row is followed by padding, which the code does not skip"),
          figure: rowFigure("taken as", 4, 4),
        },
      ],
    };
  const stated = (/** @type {Operand} */ end) => {
    const { pitched: padded, size = "", width = null } = scene.boxes[end.box ?? 0];
    const pitch = end.role === "to" ? fault.toPitch : fault.fromPitch;
    const spacing = pitch?.text || pitch?.value ? `, ${quantity(pitch)} apart` : "";
    const actual = padded
      ? `Its rows have ${quantity({ text: size, value: width })}, then padding`
      : "It was not allocated with a pitch";
    return remark(
      end,
      `Taken as rows of ${quantity(fault.bytes)}${spacing}. `,
      end.space === "unknown" ? "" : actual,
    );
  };
  return { remarks: ends.filter((end) => end.role !== "entry").map(stated) };
}

/** @type {Judge} */
function judgeFill(scene, culprit, box) {
  const given = scene.fault.fill?.value;
  const byte = typeof given === "number" ? (given & 0xff).toString(16).padStart(2, "0") : "??";
  const unit = Math.min(box.unit || 4, 8);
  const bytes = new DataView(new Uint8Array(8).fill(given ?? 0).buffer);
  /** @type {Record<string, number | undefined>} */
  const readings = {
    float: bytes.getFloat32(0),
    double: bytes.getFloat64(0),
    int: bytes.getInt32(0),
    "unsigned int": bytes.getUint32(0),
  };
  const reading = byte === "??" ? undefined : readings[box.element ?? ""];
  const result =
    reading === undefined ? "" : ` = ${box.element?.endsWith("int") ? reading : reading.toPrecision(3)}`;
  const figure = html(
    "div",
    "bytes",
    times(unit, () => html("span", "", byte)),
    result,
  );
  return {
    remarks: [
      {
        ...remark(culprit, "Every byte gets the value, so no element is ", code(scene.fault.fill?.text)),
        figure,
      },
    ],
  };
}

/** @type {Judge} */
function judgeShape(scene, culprit) {
  const { blocks, threads } = scene.fault;
  const share = Math.min(threads?.value ?? 4, 4);
  const shown = Math.min(blocks?.value ?? 3, 3);
  const figure = html(
    "div",
    "comparison",
    times(shown, (block) => [
      html("span", "", `block ${block}`),
      html(
        "span",
        "cells wrong",
        times(12, (cell) => html("span", cell < share ? "used" : "")),
      ),
    ]).flat(),
  );
  return {
    remarks: [{ ...remark(culprit, "Every block writes the same elements"), figure }],
    label: quantity(blocks, "block"),
    repeated: true,
  };
}

/** @type {Judge} */
function judgeDirection(scene) {
  const [from, to] = [scene.operand("from"), scene.operand("to")];
  const told = (/** @type {Operand | undefined} */ end) => (end?.stated === "host" ? "host" : "device");
  const wrong = [from, to].filter((end) => end?.box !== undefined && scene.sides[end.box] !== told(end));
  return {
    remarks: wrong.map((end) => remark(end, `The call says that this is on the ${told(end)}`)),
    label: `told: ${told(from)} to ${told(to)}`,
  };
}

/** @type {Judge} */
function judgeIndirection(scene, culprit, box) {
  if (scene.fault.kind !== "allocate")
    return {
      remarks: [remark(culprit, "The call is aimed at the pointer itself, not at what it points to")],
      pinned: culprit,
    };
  const words =
    box.kind === "parameter"
      ? "The address lands in the parameter, not in the caller's pointer"
      : "The new address is written where the pointer leads, not into the pointer";
  return { remarks: [remark(culprit, words)] };
}

/** @type {Judge} */
function judgeRelease(scene, culprit, box) {
  const words =
    box.kind !== "allocation"
      ? ["This is a variable. Nothing allocated it, so nothing may free it"]
      : culprit.inside
        ? ["The pointer is not at the start of the allocation"]
        : !box.by
          ? [`This ${memoryNames[box.space]} is not for `, code(scene.fault.call), " to free"]
          : ["What ", code(box.by), " made, ", code(scene.fault.call), " cannot free"];
  return { remarks: [remark(culprit, ...words)], label: scene.fault.call };
}

/** @type {Record<string, Judge | undefined>} */
const judges = {
  "cuda-copy-direction": judgeDirection,
  "cuda-copy-in-loop": (scene) => ({
    remarks: scene.fault.operands
      .filter((end) => end.space === "device")
      .map((end) =>
        remark(end, `Moved ${quantity(scene.fault.bytes)} at a time, each a transfer of its own`),
      ),
    label: "many small copies",
    repeated: true,
  }),
  "cuda-device-pointer-on-host": (scene, culprit) => ({
    remarks: [
      remark(
        culprit,
        `The host cannot ${scene.fault.kind === "access" && !scene.fault.writes ? "read" : "write"} device memory`,
      ),
    ],
    barred: true,
  }),
  "cuda-host-pointer-on-device": judgeReach,
  "cuda-indirection": judgeIndirection,
  "cuda-launch-shape": judgeShape,
  "cuda-loop-index": judgeIndex,
  "cuda-lost-allocation": (_, culprit) => ({
    remarks: [remark(culprit, "Nothing points here any more, so it can never be used or freed")],
    label: "lost",
    barred: true,
  }),
  "cuda-memset-value": judgeFill,
  "cuda-mismatched-free": judgeRelease,
  "cuda-missing-sync": (scene, culprit) => ({
    remarks: [
      remark(culprit, `Both sides use this at once: nothing waited for `, code(scene.fault.pending?.by)),
    ],
  }),
  "cuda-pitch": judgePitch,
  "cuda-shallow-copy": (_, culprit) => ({
    remarks: [remark(culprit, "Only its address reached the device. This stayed on the host")],
    barred: true,
  }),
  "cuda-size-mismatch": judgeSize,
  "cuda-sizeof-pointer": judgeSize,
  "cuda-symbol-misuse": (_, culprit, box) =>
    box.space === "symbol" && !culprit.inside
      ? {
          remarks: [remark(culprit, "The host has only a name for this variable, not its address")],
          barred: true,
        }
      : {
          remarks: [
            remark(culprit, "The call needs a whole ", code("__device__"), " variable, and this is not one"),
          ],
        },
  "cuda-unallocated-pointer": (_, culprit) => ({
    remarks: [remark(culprit, "Nothing was allocated for this pointer")],
  }),
  "cuda-use-after-free": (scene, culprit) => ({
    remarks: [
      remark(
        culprit,
        `${scene.fault.kind === "free" ? "Freed again" : "Used"} after `,
        code(scene.last[culprit.box ?? 0]?.freedBy),
        " freed it",
      ),
    ],
  }),
};

/**
 * @param {import("./scene.js").Scene} scene
 * @returns {Verdict}
 */
export function judge(scene) {
  const { culprit } = scene;
  const box = scene.boxes[culprit?.box ?? -1];
  return (box && judges[scene.finding.check]?.(scene, culprit, box)) ?? { remarks: [] };
}
