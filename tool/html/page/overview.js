// The first page: findings by check and by folder, and the list of them.

import { address } from "./catalogue.js";
import { classes, counted, html } from "./dom.js";
import { inlineProse, pageSection } from "./pages.js";

/** @typedef {import("./catalogue.js").Catalogue} Index */
/** @typedef {import("./catalogue.js").Choice} Filter */

/** The list of findings grows by this many at a time. */
const batch = 200;
const incomplete = "cuda-incomplete-analysis";

/**
 * @param {string} title
 * @param {string[]} headings
 * @param {Node[]} rows
 */
function panel(title, headings, rows) {
  return html(
    "section",
    { class: "panel", "aria-label": title },
    html("h2", "", title),
    html(
      "div",
      "scroller",
      html(
        "table",
        "",
        html(
          "thead",
          "",
          html(
            "tr",
            "",
            headings.map((heading) => html("th", { scope: "col" }, heading)),
          ),
        ),
        html("tbody", "", rows),
      ),
    ),
  );
}

/**
 * A link that turns one part of the filter on, or off again.
 * @param {Filter} choice
 * @param {"check" | "folder"} key
 * @param {string} value
 */
function toggle(choice, key, value) {
  const chosen = choice[key] === value;
  return html(
    "a",
    {
      href: address({ ...choice, [key]: chosen ? "" : value }),
      "aria-current": chosen,
      "data-key": `${key} ${value}`,
    },
    value,
  );
}

/**
 * @param {Index} catalogue
 * @param {Filter} choice
 */
function checkPanel(catalogue, choice) {
  const groups = [...Map.groupBy(catalogue.select({ ...choice, check: "" }), ({ finding }) => finding.check)]
    .map(([check, entries]) => ({
      check,
      count: entries.length,
      folders: new Set(entries.map(({ folder }) => folder)).size,
    }))
    .sort((a, b) => b.folders - a.folders || b.count - a.count);
  return panel(
    "By check",
    ["Check", "Folders", "Findings"],
    groups.map(({ check, count, folders }) =>
      html(
        "tr",
        "",
        html(
          "td",
          "",
          toggle(choice, "check", check),
          html("div", "detail", inlineProse(pageSection(catalogue.report.pages[check]))),
        ),
        html(
          "td",
          "count",
          html("progress", { value: folders, max: groups[0].folders, "aria-hidden": "true" }),
          String(folders),
        ),
        html("td", "count", String(count)),
      ),
    ),
  );
}

/**
 * @param {Index} catalogue
 * @param {Filter} choice
 */
function folderPanel(catalogue, choice) {
  const groups = Map.groupBy(catalogue.select({ ...choice, folder: "" }), ({ folder }) => folder);
  const faulty = new Set(catalogue.entries.map(({ folder }) => folder));
  const search = choice.search?.trim().toLowerCase() ?? "";
  const shown = catalogue.folders.filter(
    (folder) =>
      groups.has(folder) || (!faulty.has(folder) && !choice.check && folder.toLowerCase().includes(search)),
  );
  return panel(
    "By folder",
    ["Folder", "Checks", "Findings"],
    shown.map((folder) => {
      const entries = groups.get(folder) ?? [];
      const checks = [...Map.groupBy(entries, ({ finding }) => finding.check)].map(
        ([check, [first, ...rest]]) =>
          html(
            "a",
            {
              class: classes("chip", check === incomplete && "gap"),
              href: address({ ...choice, folder, finding: first.number }),
            },
            check === incomplete ? "⚠ not fully analysed" : check.replace(/^cuda-/, ""),
            rest.length > 0 && ` ×${rest.length + 1}`,
          ),
      );
      return html(
        "tr",
        "",
        html("td", "", entries.length > 0 ? toggle(choice, "folder", folder) : folder),
        html("td", "", entries.length > 0 ? checks : html("span", "detail", "no findings")),
        html("td", "count", String(entries.length)),
      );
    }),
  );
}

/**
 * @param {Index} catalogue
 * @param {Filter} choice
 */
function findingList(catalogue, choice) {
  const entries = catalogue.select(choice);
  const list = html("ol", "findings");
  const more = html("button", "", "Show more");
  const grow = () => {
    const added = entries
      .slice(list.childElementCount, list.childElementCount + batch)
      .map(({ finding, number, where }) =>
        html(
          "li",
          "",
          html(
            "a",
            { href: address({ ...choice, finding: number }), "data-key": `finding ${number}` },
            html("span", "detail", `${where} · ${finding.check}`),
            html("span", "", finding.message),
          ),
        ),
      );
    list.append(...added);
    more.hidden = list.childElementCount === entries.length;
    return added[0];
  };
  more.addEventListener("click", () => grow().querySelector("a")?.focus());
  grow();
  const title = [
    counted(entries.length, "finding"),
    choice.check && `of ${choice.check}`,
    choice.folder && `in ${choice.folder}`,
  ];
  return html(
    "section",
    { class: "panel list", "aria-label": "Findings" },
    html(
      "h2",
      "",
      title.filter(Boolean).join(" "),
      entries.length < catalogue.entries.length && html("a", { href: "#" }, "Show all"),
    ),
    html("div", "scroller", list, more),
  );
}

/**
 * @param {Index} catalogue
 * @param {Filter} choice
 */
export function overview(catalogue, choice) {
  const { entries, folders, fileCount } = catalogue;
  const affected = new Set(entries.map(({ folder }) => folder)).size;
  const gaps = entries.filter(({ finding }) => finding.check === incomplete).length;
  const panels = html("div", "panels");
  const fill = () =>
    panels.replaceChildren(
      checkPanel(catalogue, choice),
      folderPanel(catalogue, choice),
      findingList(catalogue, choice),
    );
  const search = html("input", {
    type: "search",
    placeholder: "Search names and messages",
    "aria-label": "Search",
    value: choice.search,
  });
  search.addEventListener("input", () => {
    choice = { ...choice, search: search.value };
    history.replaceState(null, "", address(choice));
    fill();
  });
  fill();
  return html(
    "main",
    "overview",
    html(
      "div",
      "title",
      html(
        "h1",
        { tabindex: -1 },
        entries.length === 0 ? "No findings" : counted(entries.length, "finding"),
        entries.length > 0 && folders.length > 1 && ` in ${affected} of ${counted(folders.length, "folder")}`,
      ),
      html(
        "p",
        "detail",
        `${counted(fileCount, "file")} analysed`,
        gaps > 0 && `, ${gaps} of them only in part`,
      ),
      search,
    ),
    panels,
  );
}
