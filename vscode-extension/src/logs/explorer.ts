/** The log explorer: its view, and its commands. */
import { posix } from "node:path";
import * as vscode from "vscode";
import type { Server } from "../server";
import { ask, LogProblem } from "./asking";
import { activeFile, offerExplorer } from "./offer";
import { pageOf, Pages } from "./pages";
import {
  CHANGES,
  type Dump,
  EXTRACT,
  FATE,
  type LogId,
  type OpPlace,
  ORIGIN,
  PASSES,
  SOURCE,
  SYMBOLS,
} from "./protocol";
import { PassTree, type Row } from "./tree";

const VIEW = "mlirLens.passes";
const MS_BETWEEN_REDRAWS = 1000;
const MS_OF_QUIET_BEFORE_RELOAD = 1000;

export class LogExplorer {
  private readonly tree = new PassTree();
  private readonly view = vscode.window.createTreeView<Row>(VIEW, {
    treeDataProvider: this.tree,
    showCollapseAll: true,
  });
  private readonly pages: Pages;
  private readonly subscriptions: { dispose(): unknown }[];
  private log: LogId | undefined;
  private watcher: vscode.Disposable | undefined;
  private latestMarking = 0;

  constructor(private readonly server: Server) {
    this.pages = new Pages(server);
    const commands: Record<string, (argument: never) => Promise<void> | void> = {
      exploreLog: (uri?: vscode.Uri) => this.explore(uri),
      closeLog: () => this.close(),
      filterPasses: () => this.filter(),
      hideIdlePasses: () => this.hideIdle(true),
      showIdlePasses: () => this.hideIdle(false),
      showPassDiff: (dump: Dump) => this.showDiff(dump),
      openDump: (row: unknown) => this.withDump(row, (log, dump) => this.pages.showDump(log, dump)),
      extractDump: (row: unknown) => this.withDump(row, (log, dump) => this.extract(log, dump)),
      showOrigin: () => this.trace(ORIGIN, "Which pass made this op"),
      showFate: () => this.trace(FATE, "What this op became"),
      showSourceLine: () => this.showSource(),
    };
    this.subscriptions = [
      this.view,
      this.pages,
      vscode.window.registerFileDecorationProvider(this.tree),
      offerExplorer((file) => file.toString() === this.log?.uri),
      ...Object.entries(commands).map(([name, run]) =>
        vscode.commands.registerCommand(`mlirLens.${name}`, (argument: unknown) => told(() => run(argument as never))),
      ),
    ];
  }

  dispose(): void {
    this.latestMarking++;
    this.watcher?.dispose();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async explore(given?: vscode.Uri): Promise<void> {
    const uri = given ?? activeFile() ?? (await vscode.window.showOpenDialog({ title: "Explore a Log" }))?.[0];
    if (uri === undefined) {
      return;
    }
    const progress = { location: vscode.ProgressLocation.Window, title: "Reading the log" };
    await vscode.window.withProgress(progress, () => this.load(uri));
    await vscode.commands.executeCommand(`${VIEW}.focus`);
    await this.reveal(this.tree.dumps.find((dump) => dump.failed));
  }

  private async load(file: vscode.Uri): Promise<LogId> {
    const uri = file.toString();
    const { dumps, revision } = await ask(this.server, PASSES, { uri });
    if (uri !== this.log?.uri) {
      this.tree.symbol = undefined;
      this.watch(file);
    }
    const log = (this.log = { uri, revision });
    this.tree.dumps = dumps;
    this.view.title = posix.basename(file.path);
    await vscode.commands.executeCommand("setContext", "mlirLens.hasLog", true);
    void this.mark(log);
    return log;
  }

  private async close(): Promise<void> {
    this.latestMarking++;
    this.watcher?.dispose();
    this.log = undefined;
    this.tree.dumps = [];
    this.tree.refresh();
    await vscode.commands.executeCommand("setContext", "mlirLens.hasLog", false);
  }

  /** The tree follows the log when the compiler is run again. */
  private watch(file: vscode.Uri): void {
    let timer: NodeJS.Timeout | undefined;
    const reload = () => void this.load(file).catch((error: unknown) => this.showProblem(error));
    const touched = ({ path }: vscode.Uri) => {
      if (path === file.path || path.startsWith(`${file.path}/`)) {
        clearTimeout(timer);
        timer = setTimeout(reload, MS_OF_QUIET_BEFORE_RELOAD);
      }
    };
    const patterns = [
      new vscode.RelativePattern(vscode.Uri.joinPath(file, ".."), "*"),
      new vscode.RelativePattern(file, "**/*.mlir"),
    ];
    const watchers = patterns.map((pattern) => vscode.workspace.createFileSystemWatcher(pattern));
    for (const watcher of watchers) {
      watcher.onDidChange(touched);
      watcher.onDidCreate(touched);
    }
    this.watcher?.dispose();
    this.watcher = vscode.Disposable.from(...watchers, { dispose: () => clearTimeout(timer) });
  }

  private showProblem(error: unknown): void {
    this.view.message = `The log cannot be shown: ${error instanceof Error ? error.message : String(error)}.`;
  }

  /** The marks come in batches, so that a click in between is answered at once. */
  private async mark(log: LogId): Promise<void> {
    const [marking, { tree }] = [++this.latestMarking, this];
    tree.changes = new Map();
    tree.refresh();
    try {
      for (let done = 0, drawnAt = Date.now(); done < tree.dumps.length;) {
        this.view.message = `Comparing the passes: ${String(Math.floor((100 * done) / tree.dumps.length))}%`;
        const batch = await ask(this.server, CHANGES, { ...log, done, symbol: tree.symbol });
        if (marking !== this.latestMarking) {
          return;
        }
        for (const change of batch.changes) {
          tree.changes.set(change.number, change);
        }
        done = batch.done;
        if (done === batch.total || Date.now() > drawnAt + MS_BETWEEN_REDRAWS * Math.max(1, batch.total / 4000)) {
          tree.refresh();
          drawnAt = Date.now();
        }
      }
      const marks = tree.passes.flatMap(({ number }) => tree.changes.get(number) ?? []);
      const changed = marks.filter((mark) => mark.changed).length;
      const subject = tree.symbol === undefined ? "the IR" : `@${tree.symbol}`;
      this.view.message = `${String(changed)} of ${String(marks.length)} passes changed ${subject}.`;
    } catch (error) {
      if (marking === this.latestMarking) {
        this.showProblem(error);
      }
    }
  }

  private async filter(): Promise<void> {
    if (this.log) {
      const { symbols } = await ask(this.server, SYMBOLS, this.log);
      const items = [
        { label: "All functions", symbol: undefined },
        ...symbols.map((symbol) => ({ label: `@${symbol}`, symbol })),
      ];
      const choice = await vscode.window.showQuickPick(items, { title: "Show the passes on" });
      if (choice) {
        this.tree.symbol = choice.symbol;
        void this.mark(this.log);
      }
    }
  }

  private async hideIdle(isHidden: boolean): Promise<void> {
    this.tree.hidesIdle = isHidden;
    this.tree.refresh();
    await vscode.commands.executeCommand("setContext", "mlirLens.hidesIdlePasses", isHidden);
  }

  private async reveal(dump: Dump | undefined): Promise<void> {
    const row = dump?.when === "before" && dump.partner !== null ? this.tree.dumps[dump.partner - 1] : dump;
    if (row && this.tree.isShown(row)) {
      // It fails if a batch of marks redraws the tree meanwhile.
      await this.view.reveal(row).then(undefined, () => undefined);
    }
  }

  /** A pass with only one side in the log shows that side. */
  private async showDiff(dump: Dump, ops: OpPlace[] = []): Promise<void> {
    const { log } = this;
    await (log &&
      this.pages.showDiff(log, dump, ops.length ? undefined : this.tree.symbol, ops).catch((error: unknown) => {
        if (!(error instanceof LogProblem)) {
          throw error;
        }
        vscode.window.setStatusBarMessage(`No diff: ${error.message}`, 5000);
        return this.pages.showDump(log, dump);
      }));
  }

  private async extract(log: LogId, { number }: Dump): Promise<void> {
    const { text } = await ask(this.server, EXTRACT, { ...log, number });
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "mlir", content: text }));
  }

  /** That of a row of the tree, or else the one at the cursor. */
  private async withDump(row: unknown, act: (log: LogId, dump: Dump) => Promise<void>): Promise<void> {
    if (this.log && row instanceof Object && "pass" in row) {
      return act(this.log, row as Dump);
    }
    const { log, number } = await this.atCursor();
    const uri = vscode.window.activeTextEditor?.document.uri;
    const dump = this.tree.dumps[((uri && pageOf(uri)?.number) ?? number) - 1];
    await (dump && act(log, dump));
  }

  /** The cursor may be in a dump, in a diff or in the log itself. That log becomes the explored one. */
  private async atCursor(): Promise<OpPlace & { log: LogId }> {
    const editor = vscode.window.activeTextEditor;
    const page = editor && pageOf(editor.document.uri);
    if (!editor || (!page && (editor.document.uri.scheme !== "file" || editor.document.isDirty))) {
      throw new LogProblem("put the cursor in a dump, or in a log that is saved");
    }
    const uri = page?.log.uri ?? editor.document.uri.toString();
    const log = this.log?.uri === uri ? this.log : await this.load(vscode.Uri.parse(uri));
    const { line } = editor.selection.active;
    if (page && page.log.revision !== log.revision) {
      throw new LogProblem("the log has changed since this dump was opened");
    }
    if (page) {
      return { log, ...(await this.pages.placeOf(page, line)) };
    }
    const dump = this.tree.dumps.filter((each) => each.line <= line + 1).pop();
    return { log, number: dump?.number ?? 1, offset: dump ? line + 1 - dump.line : 0 };
  }

  private async trace(request: typeof ORIGIN, title: string): Promise<void> {
    const { log, ...place } = await this.atCursor();
    const progress = { location: vscode.ProgressLocation.Notification, title: "Following the op", cancellable: true };
    const { steps } = await vscode.window.withProgress(progress, (_, token) =>
      ask(this.server, request, { ...log, ...place }, token).catch((error: unknown) => {
        throw token.isCancellationRequested ? new vscode.CancellationError() : error;
      }),
    );
    const items = steps.reverse().map((step) => ({
      label: step.summary,
      detail: step.others.map(({ text }) => `${request === FATE ? "to" : "from"} ${text}`).join("; "),
      step,
    }));
    const step = (await vscode.window.showQuickPick(items, { title, placeHolder: "Choose a pass to see its diff" }))
      ?.step;
    const dump = step && this.tree.dumps[(step.number ?? step.op.number) - 1];
    if (dump) {
      await this.reveal(dump);
      await (step.number === null
        ? this.pages.showDump(log, dump, step.op.offset)
        : this.showDiff(dump, [step.op, ...step.others]));
    }
  }

  private async showSource(): Promise<void> {
    const { log, ...place } = await this.atCursor();
    const { places } = await ask(this.server, SOURCE, { ...log, ...place });
    const items = places.map((each) => ({
      label: `${each.file}:${String(each.line)}:${String(each.column)}`,
      ...each,
    }));
    if (items.length === 0) {
      throw new LogProblem("this op has no location; --mlir-print-debuginfo puts locations in a log");
    }
    const choice = items.length > 1 ? await vscode.window.showQuickPick(items, { title: "Source lines" }) : items[0];
    if (choice?.uri === null) {
      throw new LogProblem(`the op comes from ${choice.label}, which is not beside the log or in the workspace`);
    }
    if (choice) {
      const start = new vscode.Position(Math.max(choice.line - 1, 0), Math.max(choice.column - 1, 0));
      const options = { selection: new vscode.Range(start, start), viewColumn: vscode.ViewColumn.Beside };
      await vscode.window.showTextDocument(vscode.Uri.parse(choice.uri), options);
    }
  }
}

async function told(action: () => Promise<void> | void): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (error instanceof LogProblem) {
      // A notification would make a link of `[text](command:...)` in a name from the log.
      void vscode.window.showWarningMessage(`MLIR Lens: ${error.message.replaceAll("](", "] (")}.`);
    } else if (!(error instanceof vscode.CancellationError)) {
      throw error;
    }
  }
}
