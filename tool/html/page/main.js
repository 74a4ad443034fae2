// Shows the page that the address names, and handles the keyboard.

import { Catalogue, currentChoice } from "./catalogue.js";
import { html } from "./dom.js";
import { findingPage } from "./finding.js";
import { overview } from "./overview.js";

const wholeReport = new Catalogue(JSON.parse(document.getElementById("report")?.textContent ?? ""));
const content = html("div", "");
/** @type {import("./diagram.js").Stepper | undefined} */
let activeStepper;
/** The link on the overview that leads to what is being shown. */
let origin = "";

function showPage() {
  const choice = currentChoice();
  const entry = wholeReport.entries[Number(choice.finding) - 1];
  activeStepper = undefined;
  if (entry) {
    const { element, stepper, listing } = findingPage(wholeReport, choice, entry);
    content.replaceChildren(element);
    listing.point(entry.finding);
    activeStepper = stepper;
    stepper?.show(Infinity);
    origin = `finding ${entry.number}`;
    scrollTo(0, 0);
  } else {
    origin = document.activeElement?.getAttribute("data-key") ?? origin;
    content.replaceChildren(overview(wholeReport, choice));
  }
  document.title = entry ? `${entry.where} · cuda-tidy` : "cuda-tidy";
  const link = [...content.querySelectorAll("a")].find(({ dataset }) => dataset.key === origin);
  (link ?? content.querySelector("h1"))?.focus();
}

/** @param {string} rel */
function follow(rel) {
  /** @type {HTMLElement | null} */ (content.querySelector(`a[rel=${rel}]`))?.click();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement) return;
  const stepper = activeStepper;
  const search = content.querySelector("input");
  /** @type {Record<string, (() => void) | null | undefined>} */
  const actions = {
    ArrowLeft: stepper && (() => stepper.show(stepper.position - 1)),
    ArrowRight: stepper && (() => stepper.show(stepper.position + 1)),
    Home: stepper && (() => stepper.show(0)),
    End: stepper && (() => stepper.show(Infinity)),
    n: () => (search ? content.querySelector("ol")?.querySelector("a")?.click() : follow("next")),
    p: () => follow("prev"),
    Escape: () => follow("up"),
    "/": search && (() => search.focus()),
  };
  if (!actions[event.key]) return;
  event.preventDefault();
  actions[event.key]?.();
}

function themeButton() {
  const button = html("button", "", "Light or dark");
  button.addEventListener("click", () => {
    const { style } = document.documentElement;
    const dark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
  });
  return button;
}

const shortcuts = [
  ["← →", "step"],
  ["n p", "finding"],
  ["Esc", "overview"],
  ["/", "search"],
];
document.body.append(
  html(
    "header",
    "",
    html("a", { href: "#" }, `cuda-tidy ${wholeReport.report.version}`),
    html(
      "span",
      "detail",
      shortcuts.flatMap(([keys, effect]) => [html("kbd", "", keys), effect]),
    ),
    themeButton(),
  ),
  content,
);
addEventListener("hashchange", showPage);
addEventListener("keydown", onKey);
showPage();
