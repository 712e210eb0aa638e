const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function activate() {
  const command = vscode.workspace.getConfiguration("snow").get("path");
  const documentSelector = [
    { language: "snow", scheme: "file" },
    { language: "snow", scheme: "untitled" },
  ];
  client = new LanguageClient("snow", "Snow", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch (error) {
    vscode.window.showErrorMessage(`Cannot run '${command} lsp': ${error}. Set 'snow.path' to the snow executable.`);
  }
}

function deactivate() {
  return client?.isRunning() ? client.stop() : undefined;
}

module.exports = { activate, deactivate };
