// Source text: the excerpts with a finding's trace in them, and diffs.

import { classes, html, times } from "./dom.js";

/**
 * A line with the parts that some places cover marked.
 * @param {string} text
 * @param {number} line
 * @param {Place[]} places
 */
function markedText(text, line, places) {
  const place = places.find((own) => own.line <= line && line <= own.endLine);
  if (!place) return [text];
  const begin = place.line === line ? place.begin : text.length - text.trimStart().length;
  const end = place.endLine === line ? Math.max(place.end, begin) : text.length;
  return [text.slice(0, begin), html("mark", "", text.slice(begin, end)), text.slice(end)];
}

export class Listing {
  /**
   * @param {ReportData} report
   * @param {Finding} finding
   */
  constructor(report, finding) {
    /** @type {Map<string, HTMLElement>} */
    this.lines = new Map();
    this.element = html("section", { class: "listing", tabindex: 0, "aria-label": "Source and trace" });
    const trace = [finding, ...finding.notes];
    for (const [file, places] of Map.groupBy([...trace, ...(finding.places ?? [])], (place) => place.file)) {
      const { name, lines } = report.files[file];
      const near = places.flatMap(({ line }) =>
        times(2 * report.context + 1, (step) => line - report.context + step),
      );
      const own = trace.filter((note) => note.file === file);
      const shown = [...new Set(near)]
        .filter((line) => line in lines || own.some((note) => note.line === line))
        .sort((a, b) => a - b);
      this.element.append(html("h3", "", name));
      shown.forEach((line, position) => {
        const style = classes(
          "line",
          position > 0 && shown[position - 1] < line - 1 && "after-gap",
          file === finding.file && line === finding.line && "wrong",
        );
        const element = html(
          "div",
          style,
          html("span", "number", String(line)),
          html("code", "", markedText(lines[line] ?? "", line, own)),
        );
        this.lines.set(`${file}:${line}`, element);
        this.element.append(
          element,
          ...own
            .filter((note) => note.line === line)
            .map((note) =>
              html(
                "p",
                note === finding ? "note wrong" : "note",
                html("b", "", note === finding ? "✕ " : `${trace.indexOf(note)}. `),
                note.message,
              ),
            ),
        );
      });
    }
  }

  /** @param {Place | undefined} place */
  point(place) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.lines.get(`${place?.file}:${place?.line}`);
    if (!line) return;
    line.setAttribute("aria-current", "step");
    this.element.scrollTop = line.offsetTop - this.element.clientHeight / 3;
  }
}

/**
 * The lines of both texts in order, by their longest common subsequence.
 * @param {string[]} before
 * @param {string[]} after
 */
function alignLines(before, after) {
  const common = times(before.length + 1, () => new Uint32Array(after.length + 1));
  for (let old = before.length; old-- > 0;)
    for (let now = after.length; now-- > 0;)
      common[old][now] =
        before[old] === after[now]
          ? common[old + 1][now + 1] + 1
          : Math.max(common[old + 1][now], common[old][now + 1]);
  const lines = [];
  for (let old = 0, now = 0; old < before.length || now < after.length;) {
    const removes =
      now === after.length || (old < before.length && common[old + 1][now] >= common[old][now + 1]);
    const sign = before[old] === after[now] ? " " : removes ? "-" : "+";
    lines.push({ sign, old, text: sign === "+" ? after[now] : before[old] });
    if (sign !== "+") old++;
    if (sign !== "-") now++;
  }
  return lines;
}

/**
 * @param {string[]} before
 * @param {string[]} after
 * @param {number} [first] The number of the first line, if lines have numbers.
 */
export function diffElement(before, after, first) {
  const lines = alignLines(before, after);
  const shown = (/** @type {number} */ at) =>
    lines.slice(Math.max(0, at - 2), at + 3).some(({ sign }) => sign !== " ");
  return html(
    "div",
    "listing diff",
    lines.map(
      ({ sign, old, text }, at) =>
        shown(at) &&
        html(
          sign === "-" ? "del" : sign === "+" ? "ins" : "div",
          classes("line", at > 0 && !shown(at - 1) && "after-gap"),
          html("span", "number", first && sign !== "+" ? `${first + old} ` : "", sign),
          html("code", "", text),
        ),
    ),
  );
}
