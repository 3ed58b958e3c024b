/** Shows a bytecode file as read-only text, which the server then treats as any other. */
import { posix } from "node:path";
import * as vscode from "vscode";
import { RequestType } from "vscode-languageclient";
import { BYTECODE_SCHEME } from "./documents";
import type { Server } from "./server";

const DECODE = new RequestType<{ uri: string }, { text?: string; problem?: string }, void>("mlirLens/decodeBytecode");
const EDITOR = "mlirLens.bytecode";
/** It gives the text its language, and keeps our own editor from opening the text too. */
const SUFFIX = ".mlir";

function textUri(file: vscode.Uri): vscode.Uri {
  return file.with({ scheme: BYTECODE_SCHEME, path: file.path + SUFFIX });
}

function fileUri(text: vscode.Uri): vscode.Uri {
  return text.with({ scheme: "file", path: text.path.slice(0, -SUFFIX.length) });
}

function comment(text: string): string {
  return `// ${text.replaceAll(/\s+/g, " ")}\n`;
}

export class Bytecode implements vscode.CustomReadonlyEditorProvider, vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  /** By the URI of each open text. */
  private readonly watchers = new Map<string, vscode.Disposable>();
  private readonly subscriptions: { dispose(): unknown }[];

  constructor(private readonly server: Server) {
    this.subscriptions = [
      this.changed,
      vscode.window.registerCustomEditorProvider(EDITOR, this),
      vscode.workspace.registerTextDocumentContentProvider(BYTECODE_SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        this.watchers.get(uri.toString())?.dispose();
        this.watchers.delete(uri.toString());
      }),
      server.onDidChangeState(() => {
        for (const uri of server.isRunning ? this.watchers.keys() : []) {
          this.changed.fire(vscode.Uri.parse(uri));
        }
      }),
    ];
    this.adoptEarlyTabs();
  }

  /** A file that is opened before a new window has read its extensions gets VS Code's notice for binary files. */
  private adoptEarlyTabs(): void {
    for (const { activeTab: tab, viewColumn } of vscode.window.tabGroups.all) {
      const uri = tab?.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
      if (tab && !tab.isDirty && uri?.scheme === "file" && uri.path.endsWith(".mlirbc")) {
        void vscode.window.tabGroups
          .close(tab, true)
          .then(() => vscode.window.showTextDocument(textUri(uri), { viewColumn, preview: false }));
      }
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions, ...this.watchers.values()).dispose();
  }

  openCustomDocument(uri: vscode.Uri): vscode.CustomDocument {
    return { uri, dispose: () => undefined };
  }

  /** Only a custom editor can claim a binary file, and only a text editor has hovers. So one gives way to the other. */
  resolveCustomEditor({ uri }: vscode.CustomDocument, panel: vscode.WebviewPanel): void {
    if (uri.scheme !== "file") {
      panel.webview.html = "<p>MLIR Lens shows bytecode only from a file on disk.</p>";
      return;
    }
    panel.webview.html = "<p>Reading the bytecode...</p>";
    const options = { viewColumn: panel.viewColumn ?? vscode.ViewColumn.Active, preview: false };
    void vscode.window.showTextDocument(textUri(uri), options).then(() => void panel.dispose());
  }

  async provideTextDocumentContent(uri: vscode.Uri, token: vscode.CancellationToken): Promise<string> {
    const file = fileUri(uri);
    this.watch(file, uri);
    if (!this.server.isRunning) {
      return comment("The text appears when the MLIR Lens server is running.");
    }
    const answer = await this.server.ask(DECODE, { uri: file.toString() }, token);
    const problem = answer?.problem ?? "the server gave no answer; the MLIR Lens log says why";
    return answer?.text ?? comment(`${posix.basename(file.path)} cannot be shown: ${problem}`);
  }

  private watch(file: vscode.Uri, text: vscode.Uri): void {
    if (!this.watchers.has(text.toString())) {
      // The name of the file may hold the characters of a pattern.
      const folder = new vscode.RelativePattern(vscode.Uri.joinPath(file, ".."), "*");
      const watcher = vscode.workspace.createFileSystemWatcher(folder, false, false, true);
      const refresh = (touched: vscode.Uri) => touched.fsPath === file.fsPath && this.changed.fire(text);
      watcher.onDidChange(refresh);
      watcher.onDidCreate(refresh);
      this.watchers.set(text.toString(), watcher);
    }
  }
}
