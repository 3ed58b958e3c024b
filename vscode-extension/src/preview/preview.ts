/** The preview beside the source, and its commands. There is one at a time. */
import * as vscode from "vscode";
import { isServed, placeIn } from "../documents";
import { type Chip, CHOICES, type PreviewParams } from "../protocol";
import type { Server } from "../server";
import { isEnabled, SECTION } from "../settings";
import { CHANGE, StatusControls } from "./controls";
import { isPage, isResult, isStep, Pages, resultUri, SCHEME, stepUri, tabsShowing } from "./pages";
import type { Link } from "./links";
import { type Editors, Painter, reveal } from "./painter";
import { pickPreview } from "./pickers";
import { Session } from "./session";

/** The key under which the open preview's parameters outlast a reload of the window. */
const SAVED = "preview";
const STEPPING = "mlirLens.isStepping";

export class Preview implements vscode.Disposable {
  private session: Session | undefined;
  private painter = new Painter();
  private readonly pages = new Pages(() => this.session);
  private readonly controls = new StatusControls();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable[];
  /** The pass whose diff is on screen, from 1. */
  private step = 0;
  /** The presses of `]`, less those of `[`, that are still to be shown. Undefined while none is being shown. */
  private pendingSteps: number | undefined;

  constructor(
    private readonly server: Server,
    private readonly storage: vscode.Memento,
  ) {
    const { commands, window, workspace } = vscode;
    const projects = workspace.createFileSystemWatcher("**/mlir-lens.toml");
    this.subscriptions = [
      projects,
      ...[projects.onDidCreate, projects.onDidChange, projects.onDidDelete].map((on) =>
        on(() => this.session?.refreshSoon()),
      ),
      workspace.registerTextDocumentContentProvider(SCHEME, this.pages),
      window.registerFileDecorationProvider(this.pages),
      vscode.languages.registerCodeLensProvider({ scheme: SCHEME }, this.pages),
      vscode.languages.registerDocumentSymbolProvider({ scheme: SCHEME }, this.pages),
      commands.registerCommand("mlirLens.showPreview", (params: unknown) =>
        isParams(params) ? this.open(params) : this.pick(params === CHANGE),
      ),
      commands.registerCommand("mlirLens.nextStep", () => this.stepBy(1)),
      commands.registerCommand("mlirLens.previousStep", () => this.stepBy(-1)),
      commands.registerCommand("mlirLens.applyPreview", () => this.apply()),
      server.onDidChangeState(() => this.session?.refreshSoon()),
      workspace.onDidChangeConfiguration((change) =>
        change.affectsConfiguration(SECTION) ? this.onSettings() : undefined,
      ),
      workspace.onDidSaveTextDocument(({ uri }) =>
        uri.path.endsWith("/mlir-lens.toml") ? this.session?.refreshSoon() : undefined,
      ),
      workspace.onDidChangeTextDocument((event) => this.onEdit(event)),
      window.onDidChangeVisibleTextEditors(() => this.paint()),
      window.onDidChangeActiveTextEditor((editor) => this.onCursor(editor)),
      window.onDidChangeTextEditorSelection(({ textEditor }) => this.onCursor(textEditor)),
      window.tabGroups.onDidChangeTabs(({ closed }) => this.onTabsClosed(closed)),
    ];
  }

  dispose(): void {
    this.session?.cancel();
    vscode.Disposable.from(this.painter, this.controls, ...this.subscriptions).dispose();
  }

  /** Those that the preview is made for, if it is on screen and of that document. */
  chipsBeside(source: vscode.TextDocument): Chip[] {
    const isShown = vscode.window.visibleTextEditors.some(({ document }) => isPage(document.uri));
    return isShown && this.session?.source === source ? this.session.chips : [];
  }

  /** Opens the preview again that was open when the window was closed or reloaded. */
  async restore(): Promise<void> {
    const params = this.storage.get<PreviewParams>(SAVED);
    const isSource = (uri: vscode.Uri) => uri.toString() === params?.textDocument.uri;
    if (params && !this.session && this.server.isRunning && tabsShowing(isSource).length > 0) {
      await this.open({ ...params, steps: false });
    }
  }

  /** From the preview itself, the choice is about the same subject. */
  private async pick(isChange: boolean): Promise<void> {
    if (!isEnabled()) {
      void vscode.window.showInformationMessage("MLIR Lens is turned off here, by the setting mlirLens.enable.");
      return;
    }
    const editor = vscode.window.activeTextEditor;
    const earlier = isChange || (editor && isPage(editor.document.uri)) ? this.session?.params : undefined;
    const place =
      earlier ?? (editor && isServed(editor.document) ? placeIn(editor.document, editor.selection.active) : undefined);
    if (place === undefined) {
      void vscode.window.showInformationMessage("Put the cursor in an MLIR file to preview it.");
      return;
    }
    const choices = await this.server.ask(CHOICES, place);
    if (choices === undefined) {
      void vscode.window.showWarningMessage("The MLIR Lens server gave no answer. It may still be starting.");
      return;
    }
    const params = await pickPreview(choices, { textDocument: place.textDocument, position: place.position });
    if (params) {
      await this.open(params);
    }
  }

  private async open(params: PreviewParams): Promise<void> {
    const source = await vscode.workspace.openTextDocument(vscode.Uri.parse(params.textDocument.uri));
    const home = vscode.window.visibleTextEditors.find(({ document }) => document === source)?.viewColumn;
    const taken = tabsShowing(isResult)[0]?.group.viewColumn;
    const viewColumn = taken !== undefined && taken !== home ? taken : vscode.ViewColumn.Beside;
    const session = new Session(this.server, source, params, () => {
      this.pages.refresh();
      this.paint();
      this.announce();
      void this.retitleStep(session);
    });
    this.replaceSession(session);
    await session.refresh();
    if (session === this.session) {
      const uri = resultUri(session);
      await vscode.window.showTextDocument(uri, { viewColumn, preview: false, preserveFocus: true });
      await vscode.window.tabGroups.close(
        tabsShowing((other) => isPage(other) && other.toString() !== uri.toString()),
        true,
      );
      this.paint();
      this.announce();
    }
  }

  private replaceSession(session: Session | undefined): void {
    this.session?.cancel();
    this.session = session;
    this.step = 0;
    // That takes the old colours off every editor, those out of sight too.
    this.painter.dispose();
    this.painter = new Painter();
    this.announce();
  }

  private announce(): void {
    this.controls.show(this.session);
    void this.storage.update(SAVED, this.session?.params);
    this.changed.fire();
  }

  private async onSettings(): Promise<void> {
    if (isEnabled()) {
      this.session?.refreshSoon();
    } else {
      await this.close();
    }
  }

  private async close(): Promise<void> {
    this.replaceSession(undefined);
    await vscode.window.tabGroups.close(tabsShowing(isPage));
  }

  /** A preview that is still being made has no tab yet, so it counts which tabs have gone. */
  private async onTabsClosed(closed: readonly vscode.Tab[]): Promise<void> {
    const isSource = (uri: vscode.Uri) => uri.toString() === this.session?.source.uri.toString();
    const isGone = (isWanted: typeof isSource) =>
      tabsShowing(isWanted, closed).length > 0 && tabsShowing(isWanted).length === 0;
    if (this.session && [isResult, isSource].some(isGone)) {
      await this.close();
    }
  }

  private onEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (document === this.session?.source && contentChanges.length > 0) {
      this.session.follow(contentChanges);
    } else if (isResult(document.uri)) {
      this.paint();
    }
  }

  private editors(): Editors {
    const visible = vscode.window.visibleTextEditors;
    return {
      source: visible.filter(({ document }) => document === this.session?.source),
      output: visible.filter(({ document }) => isResult(document.uri)),
    };
  }

  private paint(): void {
    const [session, editors] = [this.session, this.editors()];
    // New text reaches the editor a moment after its links, and is painted then. The editor may change its line ends.
    const isShown = ({ document }: vscode.TextEditor) =>
      document.getText().replaceAll("\r", "") === session?.text.replaceAll("\r", "");
    if (session && editors.output.every(isShown)) {
      this.painter.paint(session, editors);
      this.onCursor(vscode.window.activeTextEditor);
    }
  }

  private onCursor(editor: vscode.TextEditor | undefined): void {
    const editors = this.editors();
    const side = (["source", "output"] as const).find((each) => editors[each].some((other) => other === editor));
    if (editor && side && editor === vscode.window.activeTextEditor) {
      const cursor = editor.selection.active;
      const other = side === "source" ? "output" : "source";
      const light = (link: Link | undefined) => {
        this.painter.light(link, editors);
        editors[other].forEach((each) => reveal(link?.[other] ?? [], each));
      };
      light(this.session?.links.at(side, cursor.line));
      if (side === "source" && editors.output.length > 0) {
        void this.session?.matchOf(cursor).then((link) => link && editor.selection.active.isEqual(cursor) && light(link));
      }
    }
  }

  /** Presses that come while a diff is being opened add up, and are shown next. */
  private async stepBy(distance: number): Promise<void> {
    const session = this.session;
    if (!session?.isMlir) {
      sayWhyNot(session);
    } else if (this.pendingSteps !== undefined) {
      this.pendingSteps += distance;
    } else {
      this.pendingSteps = distance;
      try {
        await session.wantSteps();
        // While one tab gives way to the next, no editor has the focus, and the keys need something else to go by.
        void vscode.commands.executeCommand("setContext", STEPPING, true);
        while (this.pendingSteps !== 0 && session === this.session) {
          const pending = this.pendingSteps;
          this.pendingSteps = 0;
          await this.showStep(session, pending);
        }
      } finally {
        this.pendingSteps = undefined;
        void vscode.commands.executeCommand("setContext", STEPPING, false);
      }
    }
  }

  private async showStep(session: Session, distance: number): Promise<void> {
    const count = session.steps.length - 1;
    if (count < 1) {
      void vscode.window.showWarningMessage(
        `There are no steps to show: ${session.problem ?? "the source has just changed"}`,
      );
      return;
    }
    // Past either end lies the preview again, which is step 0.
    const from = tabsShowing(isStep).length > 0 ? this.step : 0;
    await this.openStep(session, (((from + distance) % (count + 1)) + count + 1) % (count + 1), false);
  }

  private async openStep(session: Session, step: number, preserveFocus: boolean): Promise<void> {
    const title = session.titleOf(step);
    const shown = stepUri(step, title);
    this.step = step;
    if (step > 0) {
      const viewColumn = tabsShowing(isResult)[0]?.group.viewColumn;
      const options = { viewColumn, preview: false, preserveFocus };
      await vscode.commands.executeCommand("vscode.diff", stepUri(step - 1, title), shown, title, options);
    }
    const others = tabsShowing((uri) => isStep(uri) && uri.toString() !== shown.toString());
    await vscode.window.tabGroups.close(others, preserveFocus);
  }

  /** An edit may change which pass a step is, or whether it does anything. A tab cannot be renamed, only replaced. */
  private async retitleStep(session: Session): Promise<void> {
    const [tab] = tabsShowing(isStep);
    const step = Math.min(this.step, Math.max(session.steps.length - 1, 0));
    if (tab && this.pendingSteps === undefined && tab.label !== session.titleOf(step)) {
      const active = vscode.window.activeTextEditor;
      await this.openStep(session, step, true);
      // The diff leaves the focus alone but makes its group the active one, where Save and Close would then act.
      if (active?.document === session.source) {
        await vscode.window.showTextDocument(session.source, active.viewColumn);
      }
    }
  }

  private async apply(): Promise<void> {
    const session = this.session;
    if (!session?.isMlir) {
      sayWhyNot(session);
      return;
    }
    if (session.current === undefined) {
      await session.refresh();
    }
    const edit = session.current?.edit;
    if (edit && (await this.server.apply(edit))) {
      const viewColumn = tabsShowing((uri) => uri.toString() === session.source.uri.toString())[0]?.group.viewColumn;
      await this.close();
      await vscode.window.showTextDocument(session.source, { viewColumn });
    } else {
      const reason =
        session.whyNoEdit ??
        session.problem ??
        (session.current && !edit ? "it changes nothing" : "the source has just changed");
      void vscode.window.showWarningMessage(`The preview was not applied: ${reason}`);
    }
  }
}

/** A button in an editor's title passes that editor's URI instead. */
function isParams(argument: unknown): argument is PreviewParams {
  return typeof argument === "object" && argument !== null && "view" in argument;
}

function sayWhyNot(session: Session | undefined): void {
  void vscode.window.showInformationMessage(
    session
      ? "Only a preview that is MLIR can be applied or stepped through."
      : "No preview is open. Run MLIR Lens: Show Preview first.",
  );
}
