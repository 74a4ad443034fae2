// The page of one finding: its diagram, its source, its fix and the reason.

import { address } from "./catalogue.js";
import { Stepper } from "./diagram.js";
import { code, html } from "./dom.js";
import { pageExample, pageSection, prose } from "./pages.js";
import { Listing, diffElement } from "./source.js";

/**
 * The finding's own fix, or else that of the example on its check's page.
 * @param {ReportData} report
 * @param {Finding} finding
 */
function fixSection({ files, pages }, { fix, check }) {
  if (fix)
    return html(
      "section",
      "fix",
      html("h2", "", `Fix: ${fix.title}`),
      fix.changes.flatMap(({ file, line, before, after }) => [
        html("p", "detail", files[file].name),
        diffElement(before, after, line),
      ]),
      fix.option && html("p", "detail", code(`cuda-tidy ${fix.option}`), " makes this change."),
    );
  const [faulty, corrected] = ["Faulty code", "Corrected code"].map((heading) =>
    pageExample(pages[check], heading),
  );
  return (
    faulty &&
    corrected &&
    html(
      "section",
      "fix",
      html("h2", "", "The fix in an example"),
      html(
        "p",
        "detail",
        "This finding has no automatic fix. Here the same kind of mistake is mended in another program.",
      ),
      diffElement(faulty, corrected),
    )
  );
}

/**
 * @param {import("./catalogue.js").Catalogue} catalogue
 * @param {import("./catalogue.js").Choice} choice
 * @param {import("./catalogue.js").Catalogue["entries"][number]} entry
 */
export function findingPage(catalogue, choice, entry) {
  const { report } = catalogue;
  const { finding, where } = entry;
  const chosen = catalogue.select(choice);
  const position = chosen.indexOf(entry);
  /** @type {(text: string, rel: string, goal: typeof entry | undefined) => Node} */
  const link = (text, rel, goal) =>
    html("a", { rel, href: goal && address({ ...choice, finding: goal.number }) }, text);
  const listing = new Listing(report, finding);
  const stepper = finding.diagram && new Stepper(finding, (place) => listing.point(place));
  const why = pageSection(report.pages[finding.check], "Why");
  const element = html(
    "main",
    "finding",
    html(
      "nav",
      { "aria-label": "Findings" },
      html("a", { rel: "up", href: address({ ...choice, finding: "" }) }, "Overview"),
      link("Previous", "prev", chosen[position - 1]),
      link("Next", "next", chosen[position + 1]),
      html(
        "span",
        "detail",
        [`${position + 1} of ${chosen.length}`, choice.check, choice.folder, choice.search]
          .filter(Boolean)
          .join(" · "),
      ),
    ),
    html("h1", { tabindex: -1 }, finding.message),
    html("p", "detail", `${where} · ${finding.check}`),
    html("div", "panes", stepper?.element, listing.element),
    html(
      "div",
      "panes",
      fixSection(report, finding),
      why && html("section", "why", html("h2", "", "Why"), prose(why)),
    ),
  );
  return { element, stepper, listing };
}
