// How the extension finds and tries the program. test/lsp/extension.test runs this.
"use strict";

const assert = require("node:assert/strict");
const path = require("node:path");
const { findProgram, objectionTo } = require("../src/program");

const program = process.argv[2];
const bin = path.dirname(program);
process.chdir(bin);

assert.equal(findProgram("cuda-tidy", `/nonexistent:${bin}`, undefined), program);
assert.equal(findProgram(program, "", undefined), program);
assert.equal(findProgram(bin, "", undefined), undefined);
assert.equal(findProgram("./cuda-tidy", "", bin), program);
// An untrusted workspace cannot supply the program.
assert.equal(findProgram("./cuda-tidy", "", undefined), undefined);
assert.equal(findProgram("cuda-tidy", ":.", undefined), undefined);

(async () => {
  assert.equal(await objectionTo(program, ["--lsp", "--", "-DX"], bin), undefined);
  assert.match(await objectionTo(program, ["--lsp", "--basline=x"], bin), /unknown option '--basline'/);
})();
