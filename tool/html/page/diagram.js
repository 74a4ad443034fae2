// A diagram, and the controls that step through it.

import { arrowLayer } from "./arrows.js";
import { actorElement, boxElement } from "./boxes.js";
import { classes, html } from "./dom.js";
import { judge } from "./faults.js";
import { Scene } from "./scene.js";
import { sentence } from "./wording.js";

/** @type {Record<Step["kind"], string>} */
const stepNames = {
  allocate: "allocate",
  copy: "copy",
  fill: "fill",
  store: "point",
  launch: "launch",
  free: "free",
  reset: "reset",
  access: "access",
  index: "index",
  symbol: "symbol",
  indirect: "call",
  lose: "lose",
};

export class Stepper {
  /**
   * @param {Finding} finding One that has a diagram.
   * @param {(place: Place | undefined) => void} onStep
   */
  constructor(finding, onStep) {
    const scene = new Scene(finding);
    const verdict = judge(scene);
    this.onStep = onStep;
    /** @type {import("./boxes.js").View[]} */
    this.views = scene.steps.map((step, index) => ({
      scene,
      verdict,
      step,
      frame: scene.frames[index],
      isFault: step === scene.fault,
    }));
    this.position = this.views.length - 1;
    this.stage = html("div", "stage");
    this.caption = html("p", { class: "caption", "aria-live": "polite" });
    this.back = this.button("← Back", () => this.position - 1);
    this.forward = this.button("Next →", () => this.position + 1);
    this.stops = this.views.map(({ step, isFault }, index) =>
      this.button(
        `${index + 1} ${stepNames[step.kind]}${isFault ? " ✕" : ""}`,
        () => index,
        isFault ? "stop wrong" : "stop",
      ),
    );
    this.element = html(
      "section",
      { class: "diagram", "aria-label": "Memory diagram" },
      html(
        "div",
        { class: "steps", role: "group", "aria-label": "Steps" },
        this.back,
        this.forward,
        this.stops,
      ),
      this.caption,
      html("div", "scroller", this.stage),
      html(
        "p",
        "legend",
        html("span", "key pointer"),
        "a pointer",
        html("span", "key action"),
        "what this step does",
        html("span", "key action wrong"),
        "the mistake",
      ),
    );
    new ResizeObserver(() => this.drawArrows()).observe(this.stage);
  }

  /**
   * @param {string} text
   * @param {() => number} goal
   */
  button(text, goal, style = "") {
    const button = html("button", style, text);
    button.addEventListener("click", () => this.show(goal()));
    return button;
  }

  /** @param {number} position */
  show(position) {
    const last = this.views.length - 1;
    this.position = Math.max(0, Math.min(position, last));
    const view = this.views[this.position];
    const { scene, step } = view;
    this.stage.replaceChildren(
      .../** @type {Side[]} */ (["host", "device"]).map((side) =>
        html(
          "div",
          `side ${side}`,
          html(
            "h3",
            "",
            side === "host" ? "Host" : "Device",
            html("small", "", side === "host" ? " CPU" : " GPU"),
          ),
          // The cards of all steps lie on each other, and so keep room for the tallest.
          html(
            "div",
            "actors",
            this.views.map((own) =>
              html("div", own === view ? "current" : "absent", actorElement(own, side)),
            ),
          ),
          html(
            "ul",
            "column",
            scene.order
              .filter((index) => scene.sides[index] === side)
              .map((index) => boxElement(view, index)),
          ),
        ),
      ),
    );
    this.drawArrows();

    const place = scene.place(step.at);
    this.caption.replaceChildren(
      html(
        "span",
        classes(view.isFault && "wrong"),
        html("b", "", `Step ${this.position + 1} of ${last + 1}${place ? `, line ${place.line}` : ""}: `),
        sentence(scene, step),
      ),
    );
    this.stops.forEach((stop, index) =>
      stop.setAttribute("aria-current", index === this.position ? "step" : "false"),
    );
    // A disabled button would lose the focus.
    this.back.setAttribute("aria-disabled", String(this.position === 0));
    this.forward.setAttribute("aria-disabled", String(this.position === last));
    this.onStep(place);
  }

  drawArrows() {
    this.stage.querySelector(".arrows")?.remove();
    if (this.stage.isConnected && this.stage.hasChildNodes())
      this.stage.append(arrowLayer(this.stage, this.views[this.position]));
  }
}
