// The findings by check and by folder, and the choice of them that the address
// after '#' names.

/**
 * @typedef {object} Choice
 * @property {string} [check]
 * @property {string} [folder]
 * @property {string} [search]
 * @property {string} [finding] Its number in the whole report, from 1.
 */

/** @param {Choice} choice */
export function address(choice) {
  return `#${new URLSearchParams(Object.entries(choice).filter(([, value]) => value))}`;
}

/** @returns {Choice} */
export function currentChoice() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export class Catalogue {
  /** @param {ReportData} report */
  constructor(report) {
    this.report = report;
    const paths = report.files.flatMap(({ path }) => (path === undefined ? [] : [path.split("/")]));
    // Folders that hold everything say nothing. A file outside any other is its own.
    let depth = 0;
    while (
      paths.length > 0 &&
      paths.every((path) => path.length > depth + 1 && path[depth] === paths[0][depth])
    )
      depth++;
    const folderOf = report.files.map(({ path, name }) => path?.split("/")[depth] ?? name);
    this.folders = [...new Set(paths.map((path) => path[depth]))].sort(
      new Intl.Collator("en", { numeric: true }).compare,
    );
    this.fileCount = new Set(paths.map(String)).size;
    const rank = new Map(this.folders.map((folder, position) => [folder, position]));
    const rankOf = (/** @type {Finding} */ { file }) => rank.get(folderOf[file]) ?? rank.size;
    this.entries = report.findings
      .toSorted((a, b) => rankOf(a) - rankOf(b))
      .map((finding, index) => ({
        finding,
        number: String(index + 1),
        folder: folderOf[finding.file],
        where: `${report.files[finding.file].name}:${finding.line}`,
      }));
  }

  /** @param {Choice} choice */
  select({ check, folder, search = "" }) {
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    return this.entries.filter(
      (entry) =>
        (!check || entry.finding.check === check) &&
        (!folder || entry.folder === folder) &&
        words.every((word) =>
          `${entry.where} ${entry.finding.check} ${entry.finding.message}`.toLowerCase().includes(word),
        ),
    );
  }
}
