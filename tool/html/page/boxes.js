// The boxes of one step. Each takes the same room at every step, so that
// nothing moves as the reader steps through.

import { classes, code, html, times } from "./dom.js";
import { deed, doer, lengthOf, memoryNames, quantity, sizeOf, typeOf, valueText } from "./wording.js";

/**
 * @typedef {object} View
 * @property {import("./scene.js").Scene} scene
 * @property {import("./faults.js").Verdict} verdict
 * @property {Step} step
 * @property {import("./scene.js").Frame} frame
 * @property {boolean} isFault
 */

/**
 * Whether a pointer is part of the fault: it leads nowhere, or out of its reach.
 * @param {View} view
 * @param {Value} value
 * @param {Side} side Where the pointer is kept.
 */
export function misleads({ scene, isFault }, value, side) {
  const escapes = side === "device" && value.space === "host" && doer(scene.fault) === "device";
  const [own, reached] = [value, scene.culprit].map((pointer) => scene.boxes[pointer?.box ?? -1]);
  const alike = own && (own === reached || (own.at !== undefined && own.at === reached?.at));
  return isFault && Boolean(value.blamed || (escapes && alike));
}

/**
 * The operand by which a step works on a box.
 * @param {View} view
 * @param {number} index
 */
function useOf({ step, isFault, verdict }, index) {
  const roles = step.kind === "store" ? ["slot"] : ["from", "to", "target", "slot", "result"];
  const uses =
    isFault && verdict.aim ? [verdict.aim] : step.operands.filter(({ role }) => roles.includes(role));
  return uses.findLast(({ box }) => box === index);
}

/**
 * The elements of a box, with the part that the step covers.
 * @param {View} view
 * @param {Box} box
 * @param {Operand | undefined} use
 */
function strip({ step, isFault, verdict }, box, use) {
  const length = box.array ? (lengthOf(box) ?? 16) : 1;
  const cells = html(
    "span",
    "cells",
    times(Math.min(length, 16), (cell) => html("span", box.pitched && cell % 4 === 3 ? "padding" : "")),
  );
  const track = html("div", { class: "strip", "data-part": "strip" }, cells);
  if (isFault && verdict.repeated && use && step.kind === "copy") track.append(html("span", "cover pieces"));
  if (use?.length === undefined || use.start === undefined || use.start < 0 || (isFault && verdict.repeated))
    return track;
  // What runs past the end is drawn to scale until the box would be too small.
  const scale = Math.min(Math.max(1, use.start + use.length), 4);
  const start = Math.min(use.start, scale * 0.95);
  const end = Math.min(start + use.length, scale);
  const cover = (/** @type {number} */ from, /** @type {number} */ to, /** @type {unknown} */ wrong) => {
    const element = html("span", classes("cover", wrong && "wrong", from >= 1 && "beyond"));
    element.style.left = `${(100 * from) / scale}%`;
    element.style.width = `${(100 * (to - from)) / scale}%`;
    track.append(element);
  };
  cells.style.width = `${100 / scale}%`;
  if (start < 1)
    cover(start, Math.min(end, 1), isFault && end <= 1 && verdict.remarks.some((own) => own.box === use.box));
  if (end > 1) cover(Math.max(start, 1), end, true);
  return track;
}

/**
 * @param {View} view
 * @param {string | undefined} label
 * @param {Value} value
 * @param {string} style
 * @param {string} part
 */
function slotLine({ scene }, label, value, style, part) {
  const leads = value.box !== undefined;
  return html(
    "div",
    { class: classes("row", style), "data-part": part },
    code(label),
    html("span", "value", valueText(value)),
    leads &&
      value.is === "pointer" &&
      html(
        "span",
        "spoken",
        ` points to ${scene.title(value.box)} in ${memoryNames[value.space ?? "unknown"]}`,
      ),
  );
}

/**
 * @param {View} view
 * @param {number} index
 */
function rowLines(view, index) {
  const { scene, step, isFault, verdict } = view;
  const box = scene.boxes[index];
  const use = useOf(view, index);
  const whole = step.kind === "copy" || step.kind === "fill";
  const lines = box.rows.map(({ label, offset }, row) => {
    const value = view.frame[index]?.values[row] ?? { is: "unknown" };
    const picked =
      use?.row === row &&
      (use.role === "slot" ||
        use.role === "entry" ||
        step.kind === "access" ||
        (isFault && use === verdict.pinned));
    const missed =
      isFault &&
      verdict.measured &&
      whole &&
      use?.role === "to" &&
      (offset ?? 0) >= (use.offset ?? Infinity) + (step.bytes?.value ?? Infinity);
    const outside = (offset ?? 0) >= (box.bytes ?? Infinity);
    const wrong = missed || (isFault && picked) || misleads(view, value, scene.sides[index]);
    const name = scene.isPointer(index)
      ? scene.name(index)
      : label || (box.element?.endsWith("*") ? "pointer" : "hidden pointer");
    const line = slotLine(
      view,
      name,
      value,
      classes(picked && "picked", wrong && "wrong", outside && "outside"),
      `row-${row}`,
    );
    if (missed || outside)
      line.querySelector(".value")?.replaceChildren(outside ? "past the end" : "not copied");
    return line;
  });
  const entries = new Set(
    box.rows
      .filter(({ offset = 0 }) => offset < (box.bytes ?? Infinity))
      .map(({ label }) => label?.match(/^\[\w+\]/)?.[0]),
  );
  const more =
    box.array && lines.length > 0 && !entries.has("[i]") && entries.size < (lengthOf(box) ?? Infinity);
  const beyond = lines.findIndex((line) => line.classList.contains("outside"));
  return more ? lines.toSpliced(beyond < 0 ? lines.length : beyond, 0, html("div", "row more", "⋮")) : lines;
}

/**
 * @param {View} view
 * @param {number} index
 */
function badge({ scene, frame }, index) {
  const { space, kind, many } = scene.boxes[index];
  const { gone, freedBy, freedAt } = frame[index] ?? {};
  const line = scene.place(freedAt)?.line;
  const text = freedBy
    ? `freed${line ? ` on line ${line}` : ""}`
    : gone
      ? "out of scope"
      : space === "managed"
        ? "managed: both sides reach it"
        : space === "pinned"
          ? "pinned: both sides reach it"
          : space === "symbol"
            ? "device variable"
            : space === "unknown"
              ? "side not known"
              : many && kind === "allocation"
                ? "one for each i"
                : "";
  return text && html("span", "badge", text);
}

/**
 * @param {View} view
 * @param {number} index
 */
export function boxElement(view, index) {
  const { scene, verdict, isFault } = view;
  const box = scene.boxes[index];
  const contents = view.frame[index];
  const remarks = verdict.remarks.filter((own) => own.box === index);
  const use = useOf(view, index);
  const plain = scene.isPointer(index);
  const owner = box.function && `${box.kind === "parameter" ? "parameter of" : "in"} ${box.function}`;
  const details =
    box.kind === "ghost"
      ? [box.size]
      : plain
        ? [box.element, owner]
        : [box.pitched ? "padded rows" : sizeOf(box), box.by, owner];
  const detail = html("div", { class: "detail", "data-part": "detail" }, details.filter(Boolean).join(" · "));
  const measured =
    verdict.measured && scene.fault.operands.some((end) => end.box === index && end.length !== undefined);
  const style = classes(
    "box",
    box.kind,
    box.many && "many",
    (contents?.freedBy || contents?.gone) && "dead",
    use && "active",
    isFault && remarks.some((own) => !own.hint) && "wrong",
  );
  return html(
    "li",
    classes("place", !contents && "absent"),
    html(
      "div",
      { class: style, "data-box": index },
      badge(view, index),
      !plain &&
        html(
          "div",
          { class: "head", "data-part": "head" },
          code(scene.title(index)),
          html("span", "type", typeOf(box)),
        ),
      !plain && detail,
      rowLines(view, index),
      plain && detail,
      box.kind !== "ghost" && (box.rows.length === 0 || measured) && strip(view, box, use),
    ),
    remarks.map(({ words, figure, hint }) =>
      html("div", classes("remark", hint && "hint", !isFault && "absent"), html("p", "", words), figure),
    ),
  );
}

/**
 * The code that is running on one side, if any is.
 * @param {View} view
 * @param {Side} side
 */
export function actorElement(view, side) {
  const { scene, step, isFault } = view;
  const acts = doer(step) === side;
  const card = (
    /** @type {import("./dom.js").Child[]} */ title,
    /** @type {import("./dom.js").Child[]} */ words,
    /** @type {Node[]} */ rows = [],
  ) =>
    html(
      "div",
      { class: classes("actor", isFault && (acts || step.pending) && "wrong"), "data-box": side },
      html("div", "head", title),
      rows,
      words.length > 0 && html("p", { "data-part": "deed" }, words),
    );
  if (side === "host")
    return card(
      [step.call && acts ? code(step.call) : "host code"],
      acts ? deed(scene, step) : step.kernel ? ["launches ", code(step.kernel)] : ["calls ", code(step.call)],
    );
  if (step.pending)
    return card([code(step.pending.by)], [`may still be ${step.pending.writes ? "writing" : "reading"}`]);
  if (!step.kernel) return acts && card([code(step.call)], deed(scene, step));
  const shape = step.blocks && `${quantity(step.blocks, "block")} × ${quantity(step.threads, "thread")}`;
  const rows = step.operands.flatMap((operand, position) =>
    operand.role === "argument"
      ? [
          slotLine(
            view,
            operand.text,
            operand,
            classes(misleads(view, operand, side) && "wrong"),
            `row-${position}`,
          ),
        ]
      : [],
  );
  return card(
    [html("span", "", "kernel ", code(step.kernel)), html("span", "type", shape)],
    acts ? deed(scene, step) : [],
    rows,
  );
}
