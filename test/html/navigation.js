import assert from "node:assert/strict";
import { test } from "node:test";
import { folderOf, input, move, openReport, press } from "./support.js";

const clean = "int main() { int *p; cudaMalloc(&p, 4); cudaFree(p); }\n";

function rows(page, panel) {
  return page
    .getByRole("region", { name: panel })
    .locator("tbody tr")
    .evaluateAll((all) =>
      all.map((row) => [...row.cells].map((cell) => (cell.querySelector("a") ?? cell).textContent)),
    );
}

test("a class of 300 is summed up, and can be gone through by keyboard", async () => {
  const programs = [
    input("direction.cu"),
    input("direction.cu"),
    input("list.cu"),
    input("direction.cu"),
    clean,
  ];
  const files = Object.fromEntries(
    Array.from({ length: 300 }, (_, n) => [`lab 1/student${n}/src/main.cu`, programs[n % 5]]),
  );
  files["lab 1/student4/src/main.cu"] = '#include "missing.h"\n__global__ void k(Real *p) { p[0] = ; }\n';
  const page = await openReport(folderOf(files));

  assert.equal(await page.locator("h1").textContent(), "241 findings in 241 of 300 folders");
  assert.deepEqual(await rows(page, "By check"), [
    ["cuda-copy-direction", "180", "180"],
    ["cuda-shallow-copy", "60", "60"],
    ["cuda-incomplete-analysis", "1", "1"],
  ]);
  const folders = await rows(page, "By folder");
  assert.equal(folders.length, 300);
  assert.deepEqual(
    [2, 4, 9, 10].map((n) => folders[n]),
    [
      ["student2", "shallow-copy", "1"],
      ["student4", "⚠ not fully analysed", "1"],
      ["student9", "no findings", "0"],
      ["student10", "copy-direction", "1"],
    ],
  );
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await page.locator(".findings li").count(), 241);

  await page.getByRole("link", { name: "cuda-shallow-copy", exact: true }).focus();
  await press(page, "Enter");
  assert.equal((await rows(page, "By folder")).length, 60);
  await page.keyboard.press("/");
  await page.keyboard.type("student29");
  assert.deepEqual(
    (await rows(page, "By folder")).map(([name]) => name),
    ["student292", "student297"],
  );

  await page.keyboard.press("Tab");
  await press(page, "n");
  await press(page, "n");
  assert.match(await page.title(), /student297\/src\/main.cu:15/);
  await page.reload();
  assert.match(await page.locator("nav").textContent(), /2 of 2/);
  await press(page, "p");
  await press(page, "Escape");
  assert.match(await page.locator(":focus").textContent(), /student292/);
  await move(page, () => page.goBack());
  assert.match(await page.title(), /student292/);
});

test("a clean run says so, and an address that names nothing shows the overview", async () => {
  const page = await openReport(folderOf({ "a.cu": clean }));
  await move(page, () => page.evaluate(() => (location.hash = "finding=7&check=constructor")));
  assert.equal(await page.locator(".title").innerText(), "No findings\n\n1 file analysed");
});

test("a narrow window does not scroll sideways", async () => {
  const page = await openReport(folderOf({ "a.cu": input("list.cu") }), {
    viewport: { width: 400, height: 700 },
  });
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(await width(), 400);
  await press(page, "n");
  assert.equal(await width(), 400);
});
