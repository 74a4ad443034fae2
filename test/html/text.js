// File names and source text may be anything, and must stay text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { folderOf, input, move, openFinding, openReport, press, readDiagram } from "./support.js";

const pieces = [
  "</script>",
  "<script>",
  "<!--",
  "-->",
  "<img src=x onerror=console.log(1)>",
  "<b>",
  "&amp;",
  '"',
  "'",
  "`",
  "${x}",
  "\\u003c",
  "%41",
  "#",
  "&finding=2",
  "=",
  "+",
  "__proto__",
  "é",
  "界",
  "😀",
  "]]>",
  "(x)",
];

/** The same texts on every run. */
function* hostileTexts(count) {
  let seed = 1;
  const pick = () => pieces[(seed = (seed * 48271) % 2147483647) % pieces.length];
  yield* pieces.map((piece) => `${piece}.`);
  for (let made = 0; made < count; made++) yield pick() + pick() + pick() + pick();
}

function foreignElements(page) {
  return page.locator("body :is(img, script:not(body > *), b:not(.note > *, .caption *))").count();
}

test("hostile names and comments come out as they went in", async () => {
  const cases = [...hostileTexts(8)].map((text, n) => {
    const line = `  /*${text}*/ data[/*${text}*/ 0] = 1;`;
    return {
      text,
      line,
      folder: `${n + 10}${text.replaceAll("/", "")}`,
      source: `void f(int *data) {\n  cudaMalloc(&data, 8);\n${line}\n  cudaFree(data);\n}\n`,
    };
  });
  const page = await openReport(
    folderOf(Object.fromEntries(cases.map(({ folder, source }) => [`${folder}/a.cu`, source]))),
  );
  const links = page.getByRole("region", { name: "By folder" }).locator("td:first-child a");
  assert.deepEqual(
    await links.allTextContents(),
    cases.map(({ folder }) => folder),
  );
  assert.equal(await foreignElements(page), 0);

  for (const { text, line, folder } of cases) {
    await press(page, "n");
    assert.equal(await page.locator(".listing h3").textContent(), `${folder}/a.cu`);
    assert.equal(await page.locator(".line.wrong code").textContent(), line);
    assert.equal(await page.locator(".line.wrong mark").textContent(), `data[/*${text}*/ 0]`);
    assert.equal(
      await page.locator(".caption code").textContent(),
      `data[/*${text}*/ 0]`.replace(/^(.{72}).+/u, "$1…"),
    );
    assert.equal(await foreignElements(page), 0);
  }

  await press(page, "Escape");
  const awkward = cases.findIndex(({ text }) => text.startsWith("&finding"));
  await move(page, () => links.nth(awkward).click());
  assert.equal(await page.locator(".list h2").textContent(), `1 finding in ${cases[awkward].folder}Show all`);
});

test("a path that spells the end of a script is only a path", async () => {
  const path = "a</script><script>console.log(1)</script>.cu";
  const page = await openFinding(input("list.cu"), path);
  assert.equal(await page.locator(".listing h3").textContent(), path);
});

test("control codes and invisible characters are spelled out, and a long line is cut", async () => {
  const source = input("direction.cu")
    .replace("  cudaMemcpy", `// ${"x".repeat(50000)}\n/*\u202e\x1b*/ cudaMemcpy`)
    .replaceAll("\n", "\r\n");
  const page = await openFinding(`\ufeff${source}`, "a\nb\u202e.cu");
  assert.equal(await page.locator(".listing h3").textContent(), "a<U+000A>b<U+202E>.cu");
  assert.match(
    await page.locator(".line.wrong code").textContent(),
    /^\/\*<U\+202E><U\+001B>\*\/ cudaMemcpy.*;$/,
  );
  assert.equal(await page.locator(".line.wrong mark").textContent(), "cudaMemcpyDeviceToHost");
  assert.ok((await page.locator("main").textContent()).length < 10000);
});

test("a notebook is shown by cell", async () => {
  const cells = [
    { cell_type: "markdown", metadata: {}, source: ["# Lab"] },
    { cell_type: "code", metadata: {}, outputs: [], source: [`%%writefile a.cu\n${input("direction.cu")}`] },
  ];
  const page = await openFinding(
    JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }),
    "lab.ipynb",
  );
  assert.equal(await page.locator(".listing h3").textContent(), "lab.ipynb:cell 2");
  await page.keyboard.press("Home");
  assert.equal((await page.evaluate(readDiagram)).line, "cudaMalloc(&data, sizeof(host));");
});
