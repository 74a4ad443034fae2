// Starts `cuda-tidy --lsp`, and starts it again when its settings change. Every
// feature is the server's.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findProgram, objectionTo } = require("./program");

const LANGUAGES = ["cuda-cpp", "cuda", "cpp", "c"];

/** @type {LanguageClient | undefined} */
let client;
/** Starts and stops take turns. */
let turn = Promise.resolve();

/**
 * @param {string} message Why there is no server.
 * @returns {Promise<void>}
 */
async function report(message) {
  const choice = await vscode.window.showErrorMessage(message, "Open Settings", "Try Again");
  if (choice === "Open Settings") {
    await vscode.commands.executeCommand("workbench.action.openSettings", "cudaTidy");
  } else if (choice === "Try Again") {
    await vscode.commands.executeCommand("cudaTidy.restart");
  }
}

/**
 * @param {vscode.OutputChannel} outputChannel
 * @returns {Promise<void>}
 */
async function start(outputChannel) {
  // VS Code leaves out an untrusted workspace's values: see package.json.
  const settings = vscode.workspace.getConfiguration("cudaTidy");
  const name = settings.get("path", "") || "cuda-tidy";
  const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const command = findProgram(name, process.env.PATH ?? "", vscode.workspace.isTrusted ? cwd : undefined);
  if (command === undefined) {
    const where = name.includes("/") ? "at that path" : "on PATH";
    void report(
      `cuda-tidy is not installed, so nothing is being checked: there is no program '${name}' ${where}. ` +
        "Install it, or give its full path in the setting cudaTidy.path.",
    );
    return;
  }
  const args = ["--lsp", ...settings.get("arguments", [])];
  const objection = await objectionTo(command, args, cwd);
  if (objection !== undefined) {
    void report(`cuda-tidy could not start, so nothing is being checked: ${objection}`);
    return;
  }
  client = new LanguageClient(
    "cudaTidy",
    "cuda-tidy",
    { command, args, options: { cwd } },
    { documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language })), outputChannel },
  );
  await client.start();
}

/** @returns {Promise<void>} */
async function stop() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) {
    await old.dispose();
  }
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {void}
 */
function activate(context) {
  const output = vscode.window.createOutputChannel("cuda-tidy");
  /** @type {(error: unknown) => void} */
  const log = (error) => output.appendLine(String(error));
  const restart = () => (turn = turn.then(stop).catch(log).then(() => start(output)).catch(log));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("cudaTidy.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("cudaTidy") && restart()),
  );
  void restart();
}

/** @returns {Promise<void>} */
function deactivate() {
  return turn.then(stop);
}

module.exports = { activate, deactivate };
