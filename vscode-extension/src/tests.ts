/** Lists the lit tests of the workspace in the Test Explorer, and has the server run them. */
import * as vscode from "vscode";
import { RUN_TEST, type TestResult } from "./protocol";
import type { Server } from "./server";

const FILES = "**/*.{mlir,ttir,ttgir}";
const RUN_LINE = /^[ \t]*\/\/+[ \t]*RUN:/;
const LARGEST_TEST = 5_000_000;
const READ_AT_ONCE = 32;
const RUN_AT_ONCE = 2;

/** Runs `work` on each of the things, on `count` of them at a time. */
async function inParallel<T>(things: T[], count: number, work: (thing: T) => Promise<void>): Promise<void> {
  const left = things.values();
  const worker = async () => {
    for (const thing of left) {
      await work(thing);
    }
  };
  await Promise.all(Array.from({ length: count }, worker));
}

function leaves(items: Iterable<vscode.TestItem>, excluded: readonly vscode.TestItem[]): vscode.TestItem[] {
  return [...items]
    .filter((item) => !excluded.includes(item))
    .flatMap((item) => (item.range ? [item] : leaves(itemsIn(item.children), excluded)));
}

function itemsIn(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return [...collection].map(([, item]) => item);
}

/** The output is shown in a terminal, which must not obey what a test prints. */
function forTerminal(text: string): string {
  return `${text.replace(/[^\P{Cc}\t\n]/gu, "")}\n`.replaceAll("\n", "\r\n");
}

export class Tests implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("mlirLens", "MLIR lit tests");
  private readonly subscriptions: vscode.Disposable[] = [];
  private watcher: vscode.FileSystemWatcher | undefined;

  constructor(private readonly server: Server) {
    const note = (document: vscode.TextDocument) => {
      if (document.languageId === "mlir" && document.uri.scheme === "file") {
        this.note(document.uri, document.getText());
      }
    };
    this.controller.resolveHandler = this.controller.refreshHandler = () => this.discover();
    this.controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, (...given) => this.run(...given), true);
    this.subscriptions.push(vscode.workspace.onDidOpenTextDocument(note), vscode.workspace.onDidSaveTextDocument(note));
    vscode.workspace.textDocuments.forEach(note);
  }

  dispose(): void {
    this.watcher?.dispose();
    this.controller.dispose();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  /** Only once the Test Explorer is looked at, since it reads every file. */
  private async discover(): Promise<void> {
    if (!this.watcher) {
      this.watcher = vscode.workspace.createFileSystemWatcher(FILES);
      this.watcher.onDidCreate((uri) => this.read(uri));
      this.watcher.onDidChange((uri) => this.read(uri));
      this.watcher.onDidDelete((uri) => this.note(uri, ""));
    }
    const known = leaves(itemsIn(this.controller.items), []).flatMap(({ uri }) => uri ?? []);
    const found = new Map([...known, ...(await vscode.workspace.findFiles(FILES))].map((uri) => [uri.toString(), uri]));
    await inParallel([...found.values()], READ_AT_ONCE, (uri) => this.read(uri));
  }

  private async read(uri: vscode.Uri): Promise<void> {
    try {
      const { size } = await vscode.workspace.fs.stat(uri);
      this.note(uri, size > LARGEST_TEST ? "" : new TextDecoder().decode(await vscode.workspace.fs.readFile(uri)));
    } catch {
      this.note(uri, "");
    }
  }

  /** A file is a test if it has a RUN line, which gets the run button. */
  private note(uri: vscode.Uri, text: string): void {
    const line = text.length > LARGEST_TEST ? -1 : text.split("\n").findIndex((each) => RUN_LINE.test(each));
    const isInWorkspace = vscode.workspace.getWorkspaceFolder(uri) !== undefined;
    const names = vscode.workspace.asRelativePath(uri).split(/[\\/]/).slice(isInWorkspace ? 0 : -1);
    let item: vscode.TestItem | undefined;
    for (const [at, name] of names.entries()) {
      const place = vscode.Uri.joinPath(uri, "../".repeat(names.length - 1 - at) || ".");
      const siblings = item?.children ?? this.controller.items;
      item = siblings.get(place.toString());
      if (!item && line < 0) {
        return;
      } else if (!item) {
        siblings.add((item = this.controller.createTestItem(place.toString(), name, place)));
      }
    }
    if (item && line >= 0) {
      item.range = new vscode.Range(line, 0, line, 0);
    }
    for (; item && line < 0 && item.children.size === 0; item = item.parent) {
      (item.parent?.children ?? this.controller.items).delete(item.id);
    }
  }

  private async run(request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    const tests = leaves(request.include ?? itemsIn(this.controller.items), request.exclude ?? []);
    tests.forEach((test) => run.enqueued(test));
    await this.server.demand();
    await inParallel(tests, RUN_AT_ONCE, async (test) => {
      if (test.uri && !token.isCancellationRequested) {
        run.started(test);
        const began = Date.now();
        const result = await this.server.ask(RUN_TEST, { textDocument: { uri: test.uri.toString() } }, token);
        if (result) {
          report(run, test, test.uri, result, Date.now() - began);
        } else if (!run.token.isCancellationRequested) {
          run.errored(test, new vscode.TestMessage("The server gave no answer. Its log says why."));
        }
      }
    });
    run.end();
  }
}

function report(run: vscode.TestRun, test: vscode.TestItem, uri: vscode.Uri, result: TestResult, time: number): void {
  const { status, source, problems, log } = result;
  const heading = `${test.label}: ${status}${source && `, with ${source}`}`;
  const details = log ? [log] : problems.map(({ message }) => message);
  run.appendOutput(forTerminal([heading, ...details].join("\n")), undefined, test);
  test.description = status === "skipped" ? `skipped: ${problems[0]?.message ?? ""}` : source;
  if (status === "skipped") {
    run.skipped(test);
  } else if (status === "failed") {
    const messages = problems.map(({ message, range }) => {
      const shown = new vscode.TestMessage(message);
      const { start, end } = range ?? test.range ?? new vscode.Range(0, 0, 0, 0);
      shown.location = new vscode.Location(uri, new vscode.Range(start.line, start.character, end.line, end.character));
      return shown;
    });
    run.failed(test, messages, time);
  } else {
    run.passed(test, time);
  }
}
