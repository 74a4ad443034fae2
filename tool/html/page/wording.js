// The words for sizes, values and steps.

import { code, counted } from "./dom.js";

/** @typedef {import("./dom.js").Child} Words */

/** @type {Record<Space, string>} */
export const memoryNames = {
  host: "host memory",
  pinned: "pinned host memory",
  managed: "managed memory",
  deviceOrManaged: "device or managed memory",
  device: "device memory",
  symbol: "device memory",
  private: "a thread's own memory",
  unknown: "memory",
};

/**
 * @param {Amount | undefined} amount
 * @param {string} noun
 */
export function quantity(amount, noun = "byte") {
  if (typeof amount?.value === "number") return counted(amount.value, noun);
  return `${amount?.text ? `‘${amount.text}’` : "some"} ${noun}s`;
}

/** @param {Box} box */
export function sizeOf(box) {
  return box.bytes === undefined && !box.size
    ? ""
    : quantity({ text: box.size ?? "", value: box.bytes ?? null });
}

/**
 * How many elements a box has, if that is a whole number.
 * @param {Box} box
 */
export function lengthOf(box) {
  const count = box.bytes && box.unit ? box.bytes / box.unit : NaN;
  return Number.isInteger(count) ? count : undefined;
}

/** @param {Box} box */
export function typeOf(box) {
  return box.element && box.element + (box.array ? `[${lengthOf(box) ?? ""}]` : "");
}

/** @param {Value} value */
export function valueText(value) {
  switch (value.is) {
    case "pointer":
      return value.box === undefined ? `→ ${memoryNames[value.space ?? "unknown"]}` : "";
    case "number":
      return String(value.number);
    case "null":
      return "null";
    case "unset":
      return "not set";
    case "unknown":
      return "…";
    default:
      return `${value.is.split("-")[0]} functions`;
  }
}

/**
 * What a step does, as a short phrase with no subject.
 * @param {import("./scene.js").Scene} scene
 * @param {Step} step
 * @returns {Words[]}
 */
export function deed(scene, step) {
  const spelled = (/** @type {Operand["role"]} */ role) => {
    const operand = scene.operand(role, step);
    return code(operand?.text || scene.title(operand?.box));
  };
  const amount = step.height
    ? `${quantity(step.height, "row")} of ${quantity(step.bytes)}`
    : quantity(step.bytes);
  switch (step.kind) {
    case "allocate": {
      const { space } = scene.operand("result", step) ?? {};
      const made = `allocates ${step.bytes ? `${amount} of ` : ""}${memoryNames[space ?? "unknown"]}`;
      return scene.operand("slot", step) ? [made, " and writes the address to ", spelled("slot")] : [made];
    }
    case "copy":
      return [
        `copies ${amount}`,
        ...(scene.operand("from", step) ? [" from ", spelled("from")] : []),
        " to ",
        spelled("to"),
      ];
    case "fill":
      return [`sets ${amount} of `, spelled("to"), ...(step.fill ? [" to ", code(step.fill.text)] : [])];
    case "store":
      return ["stores the address of ", spelled("target"), " in ", spelled("slot")];
    case "launch":
      return ["launches ", code(step.kernel)];
    case "free":
      return ["frees ", spelled("target")];
    case "reset":
      return ["resets the device, which frees all its memory"];
    case "access":
      return [step.writes ? "writes " : "reads ", !step.direct && "through ", spelled("target")];
    case "index":
      return ["moves on by ", spelled("target"), " elements"];
    case "symbol":
      return ["looks for the symbol ", spelled("target")];
    case "indirect":
      return scene.operand("target", step)?.text
        ? ["calls ", spelled("target")]
        : ["calls a virtual function"];
    case "lose": {
      const { box, row } = scene.operand("holder", step) ?? {};
      if (step.cause === "overwritten")
        return ["overwrites ", box === undefined ? "a pointer" : code(scene.rowName(box, row ?? -1))];
      return [
        step.cause === "freed" ? "frees " : step.cause === "destroyed" ? "destroys " : "leaves the scope of ",
        spelled("holder"),
      ];
    }
  }
}

/**
 * Which side carries a step out.
 * @param {Step} step
 * @returns {Side}
 */
export function doer(step) {
  const byLibrary = step.kind === "access" && step.operands.some((operand) => operand.stated === "device");
  return (step.kernel && step.kind !== "launch") || byLibrary ? "device" : "host";
}

/**
 * @param {import("./scene.js").Scene} scene
 * @param {Step} step
 * @returns {Words[]}
 */
export function sentence(scene, step) {
  const subject = step.call
    ? [code(step.call)]
    : doer(step) === "device"
      ? ["Kernel ", code(step.kernel)]
      : ["The host"];
  return [...subject, " ", ...deed(scene, step), "."];
}
