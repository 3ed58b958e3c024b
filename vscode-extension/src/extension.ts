import * as vscode from "vscode";
import { Bytecode } from "./bytecode";
import { ChipStatus } from "./chipStatus";
import { Extras, OFFER_EXTRA } from "./extras";
import { LayoutPanel } from "./layouts/panel";
import { LogExplorer } from "./logs/explorer";
import { Preview } from "./preview/preview";
import type { MissingExtra } from "./protocol";
import { ReleaseStatus } from "./releaseStatus";
import { Server } from "./server";
import { affectsLaunch } from "./settings";
import { Tests } from "./tests";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("MLIR Lens", { log: true });
  const installation = { extension: context.extensionPath, storage: context.globalStorageUri.fsPath };
  const started = (server = new Server(installation, log));

  const restart = () => started.restart();
  const renew = () => started.renew();
  const extras = new Extras(installation, log, restart);
  const preview = new Preview(server, context.workspaceState);

  context.subscriptions.push(
    log,
    preview,
    new Bytecode(server),
    new LayoutPanel(server, context.extensionPath),
    new LogExplorer(server),
    new Tests(server),
    new ChipStatus(server, preview),
    new ReleaseStatus(server),
    vscode.commands.registerCommand(OFFER_EXTRA, (extra: MissingExtra) => extras.offer(extra)),
    vscode.commands.registerCommand("mlirLens.restartServer", restart),
    vscode.commands.registerCommand("mlirLens.showLog", () => log.show(true)),
    vscode.workspace.onDidChangeConfiguration((change) => (affectsLaunch(change) ? renew() : undefined)),
    // The server is told about trust as it starts, and a configured program may depend on the folder.
    vscode.workspace.onDidGrantWorkspaceTrust(renew),
    vscode.workspace.onDidChangeWorkspaceFolders(renew),
  );

  // A log may have any name, so the extension is always active. The server waits until there is work for it.
  const begin = () => {
    if (vscode.workspace.textDocuments.some(({ languageId }) => languageId.startsWith("mlir"))) {
      waiting.dispose();
      void started.demand().then(() => preview.restore());
    }
  };
  const waiting = vscode.workspace.onDidOpenTextDocument(begin);
  context.subscriptions.push(waiting);
  begin();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
