/** The status bar item that shows which MLIR a file is read as, and why, and switches it. */
import { basename } from "node:path";
import * as vscode from "vscode";
import { editorAboutMlir } from "./preview/pages";
import { RELEASE, type Release } from "./protocol";
import type { Server } from "./server";
import { SECTION } from "./settings";

const COMMAND = "mlirLens.selectRelease";
const SETTING = "mlir";
const DELAY_MS = 200;

export class ReleaseStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("release", vscode.StatusBarAlignment.Right, 101);
  private readonly subscriptions: vscode.Disposable[];
  private timer: NodeJS.Timeout | undefined;
  private shown: Release | undefined;

  constructor(private readonly server: Server) {
    this.item.name = "MLIR Lens Release";
    this.item.command = COMMAND;
    const refresh = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.update(), DELAY_MS);
    };
    this.subscriptions = [
      vscode.commands.registerCommand(COMMAND, () => this.select()),
      server.onDidChangeState(refresh),
      server.onDidChangeRelease(refresh),
      vscode.window.onDidChangeActiveTextEditor(refresh),
      // A change of language reopens the document.
      vscode.workspace.onDidOpenTextDocument(refresh),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.item, ...this.subscriptions).dispose();
  }

  private async update(): Promise<void> {
    const uri = editorAboutMlir()?.document.uri.toString();
    this.shown = uri === undefined ? undefined : await this.server.ask(RELEASE, { textDocument: { uri } });
    if (this.shown === undefined) {
      this.item.hide();
      return;
    }
    const { release } = this.shown;
    // A program can have any name, and `$(...)` would show as an icon.
    const [label, reason] = why(this.shown).map((text) => text.replaceAll("$(", "\\$("));
    this.item.text = release === null ? "Any MLIR" : `MLIR ${release} (${String(label)})`;
    this.item.tooltip = `${String(reason)}\nClick to choose a release.`;
    this.item.show();
  }

  private async select(): Promise<void> {
    if (this.shown === undefined) {
      void vscode.window.showInformationMessage("Open an MLIR file to choose its release.");
      return;
    }
    const { releases, release: current } = this.shown;
    const automatic = { label: "Automatic", description: "mlir-lens.toml, or the project's compiler, or else any" };
    const named = [...releases].reverse().map((name) => ({
      label: `MLIR ${name}`,
      description: name === current ? "in use" : "",
      name,
    }));
    const picked = await vscode.window.showQuickPick([{ ...automatic, name: undefined }, ...named], {
      placeHolder: why(this.shown)[1],
    });
    if (picked !== undefined) {
      // A release belongs to a project. In the user's settings it would override every mlir-lens.toml.
      const section = vscode.workspace.getConfiguration(SECTION);
      const isGlobal = vscode.workspace.workspaceFolders === undefined;
      await section.update(SETTING, picked.name, isGlobal);
      if (picked.name === undefined && vscode.workspace.getConfiguration(SECTION).get(SETTING)) {
        await section.update(SETTING, "", isGlobal);
      }
    }
  }
}

function why({ release, chosenBy, source }: Release): [label: string, reason: string] {
  const [name, path] = [`MLIR ${release ?? ""}`, source ?? ""];
  switch (chosenBy) {
    case "editor":
      return ["setting", `The setting ${SECTION}.${SETTING} names ${name}.`];
    case "flag":
      return ["--mlir", `The server was started with --mlir ${release ?? ""}.`];
    case "toml":
      return [basename(path), `${path} names ${name}.`];
    case "compiler":
    case "tblgen":
      return [basename(path), `${path} is built on ${name}.`];
    case "default":
      return ["", "No release is named, so an op may be that of any."];
  }
}
