/** Show Layout: one webview, which draws the layout at a place and follows the edits of its file. */
import { posix } from "node:path";
import * as vscode from "vscode";
import { RequestType } from "vscode-languageclient";
import { isServed, placeIn } from "../documents";
import { moved } from "../preview/links";
import { type Place, SHOW_LAYOUT } from "../protocol";
import type { Server } from "../server";
import { page } from "./page";
import type { Message, Shown } from "./shown";

const LAYOUT = new RequestType<Place, Shown | { problem: string }, void>("mlirLens/layout");
const VIEW_TYPE = "mlirLens.layout";
const OPTIONS = { enableScripts: true, enableForms: false, localResourceRoots: [] };
const TYPING_PAUSE_MS = 300;

export class LayoutPanel implements vscode.WebviewPanelSerializer {
  private panel: vscode.WebviewPanel | undefined;
  private place: Place | undefined;
  /** What a page has to be told. VS Code discards a hidden one, and loads it anew when it is shown. */
  private news: Message[] = [];
  private timer: NodeJS.Timeout | undefined;
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly server: Server,
    private readonly extensionPath: string,
  ) {
    this.subscriptions = [
      vscode.commands.registerCommand(SHOW_LAYOUT, (given?: unknown) => this.show(given)),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, this),
      vscode.workspace.onDidChangeTextDocument((event) => this.follow(event)),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  /** After a reload of the window. The page has kept its own drawing. */
  deserializeWebviewPanel(panel: vscode.WebviewPanel): Promise<void> {
    if (this.panel) {
      panel.dispose();
    } else {
      this.adopt(panel);
    }
    return Promise.resolve();
  }

  /** A code action gives a place, and a menu gives the file's URI. */
  private async show(given: unknown): Promise<void> {
    const place = given instanceof Object && "position" in given ? (given as Place) : placeOfCursor();
    if (!place) {
      void vscode.window.showInformationMessage("Put the cursor on a tensor in an MLIR file to see its layout.");
      return;
    }
    await this.server.demand();
    const answer = await this.ask(place);
    if ("problem" in answer) {
      void vscode.window.showInformationMessage(`Cannot show a layout: ${withoutLinks(answer.problem)}`);
      return;
    }
    this.place = place;
    const panel = this.panel ?? this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "", vscode.ViewColumn.Beside));
    panel.reveal();
    this.tell({ shown: answer, isUpdate: false });
  }

  private async ask(place: Place): Promise<Shown | { problem: string }> {
    const answer = await this.server.ask(LAYOUT, place);
    return answer ?? { problem: this.server.isRunning ? "the server gave no answer" : "the server is not running" };
  }

  private adopt(panel: vscode.WebviewPanel): vscode.WebviewPanel {
    panel.webview.options = OPTIONS;
    panel.webview.html = page(this.extensionPath);
    // Its one message says that it has loaded.
    panel.webview.onDidReceiveMessage(() => this.news.forEach((each) => void panel.webview.postMessage(each)));
    panel.onDidDispose(() => {
      this.panel = this.place = undefined;
      this.news = [];
    });
    return (this.panel = panel);
  }

  private tell(message: Message): void {
    this.news = "shown" in message ? [message] : [...this.news.filter((each) => "shown" in each), message];
    if (this.panel && this.place) {
      const { textDocument, position } = this.place;
      const file = posix.basename(vscode.Uri.parse(textDocument.uri).path);
      this.panel.title = `Layout: ${file}:${String(position.line + 1)}`;
      void this.panel.webview.postMessage(message);
    }
  }

  private follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (this.place?.textDocument.uri === document.uri.toString() && contentChanges.length > 0) {
      this.place = placeIn(document, contentChanges.reduce(moved, this.place.position));
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.refresh(), TYPING_PAUSE_MS);
    }
  }

  private async refresh(): Promise<void> {
    const place = this.place;
    const answer = place && (await this.ask(place));
    if (answer && place === this.place) {
      this.tell("problem" in answer ? answer : { shown: answer, isUpdate: true });
    }
  }
}

function placeOfCursor(): Place | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isServed(editor.document) ? placeIn(editor.document, editor.selection.start) : undefined;
}

/** A notification makes a link of `[text](target)`, and a problem may quote the file. */
function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}
