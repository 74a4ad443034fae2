// The arrows of one step. Each side is one column of boxes. An arrow between
// the sides crosses the gap, and one within a side runs in a lane beside its
// column, so that no arrow passes behind a box.

import { misleads } from "./boxes.js";
import { classes, html, svg } from "./dom.js";
import { doer, quantity } from "./wording.js";

/**
 * @typedef {object} End
 * @property {number | Side} box A side stands for the code that runs there.
 * @property {string} [part]
 */

/**
 * @typedef {object} Arrow
 * @property {End} from
 * @property {End} to
 * @property {"pointer" | "action"} kind
 * @property {boolean} [wrong]
 * @property {boolean} [intended] A pointer that the fault keeps from being stored.
 * @property {boolean} [barred]
 * @property {boolean} [repeated]
 * @property {string} [label]
 */

/**
 * @param {import("./boxes.js").View} view
 * @returns {Arrow[]}
 */
function pointerArrows(view) {
  const { scene, step, frame } = view;
  const device = /** @type {Side} */ ("device");
  const slots = [
    ...frame.flatMap((contents, box) =>
      (contents?.values ?? []).map((value, row) => ({ value, box, row, side: scene.sides[box] })),
    ),
    ...step.operands.flatMap((value, row) =>
      value.role === "argument" ? [{ value, box: device, row, side: device }] : [],
    ),
  ];
  return slots.flatMap(({ value, box, row, side }) =>
    value.box === undefined || !frame[value.box]
      ? []
      : [
          {
            kind: "pointer",
            from: { box, part: `row-${row}` },
            to: {
              box: value.box,
              part: value.inside && value.row !== undefined ? `row-${value.row}` : "head",
            },
            wrong: misleads(view, value, side),
          },
        ],
  );
}

/**
 * @param {import("./boxes.js").View} view
 * @returns {Arrow[]}
 */
function actionArrows({ scene, step, isFault, verdict }) {
  const [from, to, slot, result, target, holder] = /** @type {const} */ ([
    "from",
    "to",
    "slot",
    "result",
    "target",
    "holder",
  ]).map((role) => scene.operand(role, step));
  /** @type {(operand: Operand, exactly: boolean) => End} */
  const end = ({ box = 0, row }, exactly) => ({
    box,
    part: exactly && row !== undefined ? `row-${row}` : "strip",
  });
  const style = {
    kind: /** @type {const} */ ("action"),
    ...(isFault && { wrong: true, barred: verdict.barred, repeated: verdict.repeated, label: verdict.label }),
  };
  const { aim, pinned } = isFault ? verdict : { aim: undefined, pinned: undefined };
  const moved = step.height ?? step.bytes;
  const amount = moved?.value ? quantity(moved, step.height && "row") : "copy";
  if (from && to && !aim)
    return [
      {
        ...style,
        from: end(from, from === pinned),
        to: end(to, to === pinned),
        label: style.label ?? amount,
      },
    ];
  if (holder && target)
    return [{ ...style, from: end(holder, true), to: { box: target.box ?? 0, part: "head" } }];

  const goal =
    aim ?? (step.kind === "allocate" && !isFault ? result : (slot ?? target ?? to ?? from ?? result));
  if (goal?.box === undefined) return [];
  const exactly = goal.role === "slot" || goal.role === "entry" || step.kind === "access";
  const verb =
    step.kind === "access"
      ? step.writes
        ? "write"
        : "read"
      : goal.role === "slot" && isFault
        ? "write"
        : undefined;
  /** @type {Arrow[]} */
  const arrows = [
    { ...style, from: { box: doer(step), part: "deed" }, to: end(goal, exactly), label: style.label ?? verb },
  ];
  if (step.pending)
    arrows.push({
      ...style,
      from: { box: "device", part: "deed" },
      to: end(goal, exactly),
      label: step.pending.writes ? "write" : "read",
    });
  if (isFault && slot && result?.box !== undefined)
    arrows.push({
      kind: "pointer",
      intended: true,
      from: end(slot, true),
      to: { box: result.box, part: "head" },
    });
  return arrows;
}

/**
 * Gives each bundle the innermost lane in which it meets no other.
 * @param {{start: {y: number}, stop: {y: number}, lane: number}[][]} bundles
 */
function assignLanes(bundles) {
  const spans = bundles.map((members) => {
    const heights = members.flatMap(({ start, stop }) => [start.y, stop.y]);
    return { members, top: Math.min(...heights), bottom: Math.max(...heights), lane: 0 };
  });
  spans.sort((a, b) => a.bottom - a.top - (b.bottom - b.top));
  spans.forEach((span, count) => {
    const met = spans
      .slice(0, count)
      .filter((other) => other.top <= span.bottom + 6 && span.top <= other.bottom + 6);
    while (met.some((other) => other.lane === span.lane)) span.lane++;
    for (const member of span.members) member.lane = span.lane;
  });
}

/**
 * Finds where each arrow starts and ends.
 * @param {HTMLElement} stage
 * @param {import("./boxes.js").View} view
 */
function route(stage, view) {
  const origin = stage.getBoundingClientRect();
  const sideOf = (/** @type {End} */ { box }) => (typeof box === "number" ? view.scene.sides[box] : box);
  /** @type {(end: End, inner: boolean) => {x: number, y: number, out: number, room: number}} */
  const port = (end, inner) => {
    const box = /** @type {Element} */ (
      stage.querySelector(`.column [data-box="${end.box}"], .current [data-box="${end.box}"]`)
    );
    const frame = box.getBoundingClientRect();
    const [part = frame] = [end.part, end.part === "head" ? "row-0" : "detail", "detail"].flatMap(
      (name) => box.querySelector(`[data-part="${name}"]`)?.getBoundingClientRect() ?? [],
    );
    const right = inner === (sideOf(end) === "host");
    return {
      x: (right ? frame.right : frame.left) - origin.left,
      y: part.top + part.height / 2 - origin.top,
      out: right ? 1 : -1,
      room: part.height,
    };
  };
  const routes = [...pointerArrows(view), ...actionArrows(view)].map((arrow) => {
    const crosses = sideOf(arrow.from) !== sideOf(arrow.to);
    const inner = crosses || arrow.kind === "action";
    const [start, stop] = [port(arrow.from, inner), port(arrow.to, inner)];
    return { arrow, inner, crosses, start, stop, lane: 0 };
  });
  const byStop = (/** @type {typeof routes} */ some) => [
    ...Map.groupBy(some, ({ stop }) => `${stop.x} ${stop.y}`).values(),
  ];
  // Arrows that end at one point fan out in the gap, and merge in a lane.
  for (const shared of byStop(routes.filter(({ inner }) => inner))) {
    shared.sort((a, b) => a.start.y - b.start.y);
    const gap = Math.min(11, shared[0].stop.room / shared.length + 2);
    shared.forEach(({ stop }, rank) => (stop.y += gap * (rank - (shared.length - 1) / 2)));
  }
  for (const side of ["host", "device"])
    assignLanes(byStop(routes.filter(({ arrow, inner }) => !inner && sideOf(arrow.to) === side)));
  return routes;
}

/**
 * @param {ReturnType<typeof route>[number]} routed
 * @param {number} head The length of the arrow's head.
 */
function course({ arrow, crosses, start, stop, lane }, head) {
  const tail = stop.x + stop.out * head;
  if (crosses) {
    const x = (start.x + stop.x) / 2;
    // A label would hide most of an arrow that runs level.
    const level = Math.abs(start.y - stop.y) < 30;
    return {
      path: `M${start.x} ${start.y}C${x} ${start.y} ${x} ${stop.y} ${tail} ${stop.y}`,
      x,
      y: (start.y + stop.y) / 2 + (level ? 24 : 0),
    };
  }
  const x = stop.x + stop.out * (arrow.kind === "action" ? 36 : 17 + 7 * Math.min(lane, 4));
  const bend = Math.sign(stop.y - start.y) * Math.min(7, Math.abs(stop.y - start.y) / 2);
  const near = x - stop.out * 7;
  const path = `M${start.x} ${start.y}H${near}Q${x} ${start.y} ${x} ${start.y + bend}V${stop.y - bend}Q${x} ${stop.y} ${near} ${stop.y}H${tail}`;
  return { path, x: x + stop.out * 4, y: start.y + bend * 3 };
}

/**
 * @param {HTMLElement} stage Already laid out.
 * @param {import("./boxes.js").View} view
 */
export function arrowLayer(stage, view) {
  const drawing = svg("svg", {});
  const layer = html("div", { class: "arrows", "aria-hidden": "true" }, drawing);
  for (const routed of route(stage, view)) {
    const { arrow, start, stop } = routed;
    const head = arrow.kind === "action" ? 13 : 9;
    const { path, x, y } = course(routed, head);
    drawing.append(
      svg(
        "g",
        { class: classes("arrow", arrow.kind, arrow.wrong && "wrong", arrow.intended && "intended") },
        arrow.repeated &&
          [-14, -7, 7, 14].map((shift) =>
            svg("path", { class: "line echo", d: path, transform: `translate(0 ${shift})` }),
          ),
        svg("path", { class: "line", d: path }),
        svg("path", { class: "tip", d: `M${stop.x} ${stop.y}l${stop.out * head} ${-head / 2}v${head}z` }),
        arrow.kind === "pointer" && svg("circle", { class: "tip", cx: start.x, cy: start.y, r: 4 }),
      ),
    );
    if (!arrow.label && !(arrow.wrong && arrow.kind === "action")) continue;
    const tag = html("span", classes("tag", arrow.wrong && "wrong", arrow.barred && "barred"), arrow.label);
    tag.style.left = `${x}px`;
    tag.style.top = `${y}px`;
    layer.append(tag);
  }
  return layer;
}
