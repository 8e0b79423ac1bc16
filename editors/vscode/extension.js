// Starts `animc lsp` for the files that it knows, and starts it again when its settings change.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) {
    await running.dispose();
  }
}

/** @returns {Promise<void>} */
async function restart() {
  await stop();
  const settings = vscode.workspace.getConfiguration("animc");
  const command = settings.get("path", "animc");
  /** @type {string[]} */
  const options = settings.get("arguments", []);
  const documentSelector = [
    ...["animc", "moa", "gem"].map((language) => ({ scheme: "file", language })),
    // Scripts belong to other extensions, so they go by their name.
    { scheme: "file", pattern: "**/*.hsp" },
  ];
  client = new LanguageClient("animc", { command, args: ["lsp", ...options] }, { documentSelector });
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(
      `Could not start "${command} lsp". Check the settings animc.path and animc.arguments.`,
    );
  }
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("animc.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("animc")) {
        void restart();
      }
    }),
  );
  await restart();
}

module.exports = { activate, deactivate: stop };
