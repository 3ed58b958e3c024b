import * as vscode from "vscode";
import { ChipStatus } from "./chipStatus";
import { Preview } from "./preview/preview";
import { Server } from "./server";
import { affectsLaunch, launchDependsOnWorkspace } from "./settings";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("MLIR Lens", { log: true });
  server = new Server({ extension: context.extensionPath, storage: context.globalStorageUri.fsPath }, log);

  const restart = () => server?.restart();
  const onWorkspaceChange = () => (launchDependsOnWorkspace() ? restart() : undefined);

  context.subscriptions.push(
    log,
    new ChipStatus(server),
    new Preview(server),
    vscode.commands.registerCommand("mlirLens.restartServer", restart),
    vscode.commands.registerCommand("mlirLens.showLog", () => log.show(true)),
    vscode.workspace.onDidChangeConfiguration((change) => (affectsLaunch(change) ? restart() : undefined)),
    vscode.workspace.onDidGrantWorkspaceTrust(onWorkspaceChange),
    vscode.workspace.onDidChangeWorkspaceFolders(onWorkspaceChange),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
