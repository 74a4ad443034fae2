import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { analyse, folderOf, input, openFinding, openReport, press, readDiagram, root } from "./support.js";

async function stepBy(page, key) {
  await page.keyboard.press(key);
  return page.evaluate(readDiagram);
}

test("the keyboard steps through a shallow copy", async () => {
  const page = await openFinding(input("list.cu"));
  const fault = await page.evaluate(readDiagram);
  assert.equal(fault.caption, "Step 4 of 4, line 6: Kernel addUp reads given->items[0].");
  assert.deepEqual(fault.wrong, ["*copy .items -> list.items[…]", "device code -> list.items[…]"]);

  const first = await stepBy(page, "Home");
  assert.equal(first.line, "list.items = (int *)malloc(2 * sizeof(int));");
  assert.deepEqual([first.host, first.device, first.wrong], [["list", "list.items[…]"], [], []]);
  assert.deepEqual(first.pointers, ["list .items -> list.items[…]"]);
  assert.deepEqual(await stepBy(page, "ArrowLeft"), first);

  const second = await stepBy(page, "ArrowRight");
  assert.deepEqual(second.device, ["*copy"]);
  assert.deepEqual(second.pointers, ["copy -> *copy", "list .items -> list.items[…]"]);

  const third = await stepBy(page, "ArrowRight");
  assert.equal(third.caption, "Step 3 of 4, line 15: cudaMemcpy copies 16 bytes from &list to copy.");
  assert.deepEqual(third.actions, ["list -> *copy"]);
  assert.ok(third.pointers.includes("*copy .items -> list.items[…]"));
  assert.equal(await page.locator(".device .box .row").last().textContent(), ".sum7");

  await page.getByRole("button", { name: "Next" }).click();
  assert.deepEqual(await page.evaluate(readDiagram), fault);
});

test("a graph that points into itself has each node once", async () => {
  const page = await openFinding(input("ring.cu"));
  const { pointers, wrong } = await page.evaluate(readDiagram);
  assert.ok(
    pointers.includes("*first .next -> *second") && pointers.includes("*second .next -> *first"),
    String(pointers),
  );
  assert.deepEqual(wrong, ["*copy .next -> *second", "device code -> *second"]);
  // The engine's number for a float is its bits.
  assert.doesNotMatch(await page.locator(".stage").innerText(), /\d{6}/);
});

test("the rows of a long jagged array are drawn as a stack", async () => {
  const page = await openFinding(input("jagged.cu"));
  const { host, wrong } = await page.evaluate(readDiagram);
  assert.deepEqual(host, ["table", "rows", "*rows[0]", "rows[i][…]"]);
  assert.ok(wrong.includes("table[…] [i] -> rows[i][…]"), String(wrong));
  assert.equal(await page.locator(".box.many").count(), 1);
});

test("the steps are those of the path that led to the fault", async () => {
  const page = await openFinding(input("freed.cu"));
  assert.deepEqual(await page.locator(".stop").allTextContents(), ["1 allocate", "2 free", "3 copy ✕"]);
  const freed = await stepBy(page, "ArrowLeft");
  assert.deepEqual([freed.caption, freed.dead], ["Step 2 of 3, line 9: cudaFree frees data.", ["data[…]"]]);
  assert.deepEqual((await stepBy(page, "ArrowLeft")).dead, []);
});

test("a function with no caller has the names and types of what it is given", async () => {
  const page = await openFinding(input("library.cu"));
  const { pointers, dead, device } = await page.evaluate(readDiagram);
  assert.deepEqual([dead, device], [["model->buffers->input[…]"], ["model->buffers->input[…]"]]);
  assert.ok(pointers.includes("*model->buffers .input -> model->buffers->input[…]"), String(pointers));
});

test("two faults in one call each point at their own operand", async () => {
  const page = await openFinding(readFileSync(join(root, "docs/examples/jagged-array/faulty.cu")));
  for (const table of ["deviceRows", "hostRows"]) {
    await press(page, "n");
    assert.deepEqual((await page.evaluate(readDiagram)).wrong, [`host code -> ${table}`]);
  }
});

test("a fix is shown as a diff", async () => {
  const page = await openFinding(input("direction.cu"));
  assert.deepEqual(await page.locator(".fix del").allTextContents(), [
    "4 -  cudaMemcpy(data, host, sizeof(host), cudaMemcpyDeviceToHost);",
  ]);
  assert.deepEqual(await page.locator(".fix ins").allTextContents(), [
    "+  cudaMemcpy(data, host, sizeof(host), cudaMemcpyHostToDevice);",
  ]);
});

test("the mistake is marked by more than colour, in light and in dark", async () => {
  const page = await openFinding(input("list.cu"));
  const style = (selector, property) =>
    page
      .locator(selector)
      .last()
      .evaluate((element, name) => getComputedStyle(element)[name], property);
  const brightness = async (selector, property) => Number((await style(selector, property)).match(/\d+/g)[1]);
  assert.notEqual(await style(".arrow.wrong .line", "strokeDasharray"), "none");
  assert.equal(await style(".arrow:not(.wrong) .line", "strokeDasharray"), "none");
  assert.ok(
    (await brightness("body", "backgroundColor")) > 200 &&
      (await brightness(".arrow:not(.wrong)", "color")) < 60,
  );
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok(
    (await brightness("body", "backgroundColor")) < 60 &&
      (await brightness(".arrow:not(.wrong)", "color")) > 200,
  );
  await page.getByRole("button", { name: "Light or dark" }).click();
  assert.ok((await brightness("body", "backgroundColor")) > 200);
});

test("a function's address and a pointer's address are pointed out in a launch", async () => {
  const call = await openFinding(`
    __host__ __device__ float twice(float x) { return 2 * x; }
    __global__ void apply(float (*f)(float), float *out) { *out = f(*out); }
    void run(float *d) { apply<<<1, 1>>>(twice, d); }`);
  assert.deepEqual((await call.evaluate(readDiagram)).wrong, ["device code -> twice"]);
  const launch = await openFinding(`
    __global__ void fill(float *out) { out[threadIdx.x] = 1; }
    int main() { float *d; cudaMalloc(&d, 64); fill<<<1, 16>>>((float *)&d); }`);
  const { wrong, remarks } = await launch.evaluate(readDiagram);
  assert.ok(wrong.includes("host code -> d"));
  assert.match(remarks[0], /aimed at the pointer itself/);
});

/** Where the boxes are at each step, and all the text of the diagram. Runs in the page. */
function surveySteps() {
  return [...document.querySelectorAll(".stop")].map((stop) => {
    stop.click();
    const boxes = [...document.querySelectorAll(".box")].map((box) => [box.offsetTop, box.offsetHeight]);
    return { boxes, text: document.querySelector(".diagram").textContent };
  });
}

test("every example in the manual has a diagram that points out its fault", async () => {
  const folder = folderOf({});
  execFileSync("python3", [join(root, "test/support/pages.py"), folder]);
  cpSync(join(root, "docs/examples"), folder, { recursive: true });
  const { findings } = JSON.parse(analyse(folder, "json"));
  assert.ok(new Set(findings.map(({ check }) => check)).size > 15);
  const page = await openReport(folder);
  for (const { check, message, file } of findings) {
    await press(page, "n");
    assert.equal(await page.locator("h1").textContent(), message);
    if (check === "cuda-incomplete-analysis") continue;
    const { wrong, remarks, pointers, actions } = await page.evaluate(readDiagram);
    assert.ok(wrong.length > 0 && remarks.length > 0, `${file}: ${check} is not pointed out`);
    assert.doesNotMatch(String([pointers, actions]), /NOTHING/, file);
    const steps = await page.evaluate(surveySteps);
    for (const { boxes, text } of steps) {
      assert.deepEqual(boxes, steps[0].boxes, `${file}: boxes move between steps`);
      assert.doesNotMatch(text, /undefined|NaN|\[object/, file);
    }
  }
});
