// Finds the program that a setting names. The server starts in the workspace,
// so the system's own search could pick up a file from there; this one cannot.
"use strict";

const { execFile } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

/**
 * @param {string} file
 * @returns {boolean}
 */
function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * @param {string} name A name to look up, or a path.
 * @param {string} searchPath The value of PATH.
 * @param {string | undefined} trustedFolder Where a relative path starts.
 * @returns {string | undefined} An absolute path.
 */
function findProgram(name, searchPath, trustedFolder) {
  let candidates = [name];
  if (name.startsWith("~/")) {
    candidates = [path.join(os.homedir(), name.slice(2))];
  } else if (!name.includes("/")) {
    candidates = searchPath.split(path.delimiter).map((folder) => path.join(folder, name));
  } else if (trustedFolder !== undefined) {
    candidates = [path.resolve(trustedFolder, name)];
  }
  return candidates.find((file) => path.isAbsolute(file) && isProgram(file));
}

/**
 * A server that refuses its options just ends, and VS Code would not say why.
 * @param {string} program
 * @param {string[]} args
 * @param {string | undefined} cwd
 * @returns {Promise<string | undefined>} The program's complaint, if it has one.
 */
function objectionTo(program, args, cwd) {
  return new Promise((resolve) => {
    execFile(program, ["--version", ...args], { cwd, timeout: 30_000 }, (error, _output, complaint) =>
      resolve(error ? complaint.trim() || error.message : undefined),
    );
  });
}

module.exports = { findProgram, objectionTo };
