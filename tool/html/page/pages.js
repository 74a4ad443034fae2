// Reads the parts of a check's page that the report shows.

import { code, html } from "./dom.js";

/**
 * The text under a heading; with no heading, what precedes the first.
 * @param {string} page
 * @param {string} [heading]
 */
export function pageSection(page, heading) {
  const parts = page.split(/^## /m);
  const part = heading ? parts.find((own) => own.startsWith(`${heading}\n`)) : parts[0];
  return part?.replace(/^.*\n/, "").trim() ?? "";
}

/**
 * The lines of the program under a heading, without the page's own comments.
 * @param {string} page
 * @param {string} heading
 */
export function pageExample(page, heading) {
  const program = pageSection(page, heading).match(/^```\w*\n([^]*?)\n```/m)?.[1];
  return program?.split("\n").filter((line) => !line.includes("// Wrong:"));
}

/**
 * Links become their text, since the report stands alone.
 * @param {string} markdown
 */
export function inlineProse(markdown) {
  return markdown
    .replace(/\[([^\]`]*)\]\([^)]*\)/g, "$1")
    .split("`")
    .map((text, index) => (index % 2 ? code(text) : text));
}

/** @param {string} markdown */
export function prose(markdown) {
  return markdown.split(/^```.*$/m).flatMap((part, index) =>
    index % 2
      ? [html("pre", "", part.trim())]
      : part
          .split("\n\n")
          .filter((block) => block.trim())
          .map((block) =>
            block.startsWith("- ")
              ? html(
                  "ul",
                  "",
                  block
                    .split(/^- /m)
                    .slice(1)
                    .map((item) => html("li", "", inlineProse(item))),
                )
              : block.startsWith("|")
                ? html("pre", "", block)
                : html("p", "", inlineProse(block)),
          ),
  );
}
