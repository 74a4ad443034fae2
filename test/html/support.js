// Runs the tool on some files, and opens its report in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const tool = process.env.CUDA_TIDY ?? join(root, "build/bin/cuda-tidy");
const scratch = mkdtempSync(join(tmpdir(), "cuda-tidy-html-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic"],
});
const complaints = [];

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(complaints.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function input(name) {
  return readFileSync(join(root, "test/html/Inputs", name), "utf8");
}

/** A new folder with files in it, given by path. */
export function folderOf(files) {
  const folder = mkdtempSync(join(scratch, "files-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export function analyse(folder, format) {
  const options = ["--exit-zero", "--quiet", "--cuda-path=builtin", `--cache-dir=${scratch}/cache`];
  return execFileSync(tool, [...options, `--output-format=${format}`], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/** The test fails if the page logs anything, throws, or asks for another file. */
export async function openReport(folder, options = {}) {
  const url = pathToFileURL(join(folderOf({ "report.html": analyse(folder, "html") }), "report.html")).href;
  const page = await browser.newPage({ offline: true, viewport: { width: 1300, height: 900 }, ...options });
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => request.url() === url || complaints.push(request.url()));
  await page.goto(url);
  return page;
}

/** Does something that leads to another page of the report, and waits for that. */
export async function move(page, action) {
  const old = await page.$("main");
  await action();
  await page.waitForFunction((element) => !element.isConnected, old);
}

export function press(page, key) {
  return move(page, () => page.keyboard.press(key));
}

export async function openFinding(source, name = "a.cu") {
  const page = await openReport(folderOf({ [name]: source }));
  await press(page, "n");
  return page;
}

/**
 * The diagram as a reader sees it: the boxes on each side, and each arrow by
 * the boxes at whose edges it is drawn to start and end. Runs in the page.
 */
export function readDiagram() {
  const stage = document.querySelector(".stage");
  const origin = stage.getBoundingClientRect();
  const shown = (selector) =>
    [...stage.querySelectorAll(selector)].filter((element) =>
      element.checkVisibility({ visibilityProperty: true }),
    );
  const name = (box) =>
    box.matches(".actor") ? `${box.dataset.box} code` : box.querySelector("code").textContent;
  const at = (line, length) => {
    const point = line.getPointAtLength(length);
    const [x, y] = [point.x + origin.x, point.y + origin.y];
    const touches = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return x > left - 16 && x < right + 16 && y >= top && y <= bottom;
    };
    const box = shown(".box, .actor").find(touches);
    const row =
      length === 0 && box?.matches(".box") && [...box.querySelectorAll(".head ~ .row")].find(touches);
    return box ? name(box) + (row ? ` ${row.querySelector("code").textContent}` : "") : "NOTHING";
  };
  const arrows = (selector) =>
    shown(`${selector} > .line:not(.echo)`)
      .map((line) => `${at(line, 0)} -> ${at(line, line.getTotalLength())}`)
      .sort();
  return {
    caption: document.querySelector(".caption").textContent,
    line: document.querySelector(".line[aria-current] code")?.textContent.trim(),
    host: shown(".host .box").map(name),
    device: shown(".device .box").map(name),
    dead: shown(".dead").map(name),
    pointers: arrows(".arrow.pointer"),
    actions: arrows(".arrow.action"),
    wrong: arrows(".arrow.wrong"),
    remarks: shown(".remark p").map((remark) => remark.textContent),
  };
}
