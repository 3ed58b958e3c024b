/** The read-only documents of a log: its dumps, and the two sides of each pass's diff. */
import * as vscode from "vscode";
import { DUMP_SCHEME } from "../documents";
import type { Server } from "../server";
import { ask, LogProblem } from "./asking";
import { DIFF, type Dump, DUMP, type LogId, type OpPlace, type Side } from "./protocol";

/** The old side of a diff has been respelt, so the server is not asked to check it. */
const OLD_SIDE_SCHEME = "mlir-dump-before";

/** All of it is in the document's URI, so that the document outlives a reload of the window. */
export interface Page {
  log: LogId;
  number: number;
  side?: "before" | "after";
  symbol?: string | undefined;
}

export function pageOf(uri: vscode.Uri): Page | undefined {
  return [DUMP_SCHEME, OLD_SIDE_SCHEME].includes(uri.scheme) ? (JSON.parse(uri.query) as Page) : undefined;
}

export class Pages implements vscode.TextDocumentContentProvider {
  private latestDiff: { key: string; sides: { before: Side; after: Side } } | undefined;
  private readonly subscriptions = [DUMP_SCHEME, OLD_SIDE_SCHEME].map((scheme) =>
    vscode.workspace.registerTextDocumentContentProvider(scheme, this),
  );

  constructor(private readonly server: Server) {}

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const page = JSON.parse(uri.query) as Page;
    try {
      return page.side
        ? (await this.sides(page))[page.side].text
        : (await ask(this.server, DUMP, { ...page.log, number: page.number })).text;
    } catch (error) {
      if (error instanceof LogProblem) {
        return `// This dump cannot be shown: ${error.message.replaceAll(/\s+/g, " ")}\n`;
      }
      throw error;
    }
  }

  /** The line of a dump that a line of the page shows. */
  async placeOf(page: Page, line: number): Promise<OpPlace> {
    const origin = page.side ? (await this.sides(page))[page.side].origins[line] : undefined;
    return origin ? { number: origin[0], offset: origin[1] } : { number: page.number, offset: page.side ? 0 : line };
  }

  async showDump(log: LogId, dump: Dump, line = 0): Promise<void> {
    const selection = new vscode.Range(line, 0, line, 0);
    await vscode.window.showTextDocument(uriOf({ log, number: dump.number }, dump), { selection });
  }

  /** With the cursor on one of those ops, if the new side has it. */
  async showDiff(log: LogId, dump: Dump, symbol: string | undefined, ops: OpPlace[] = []): Promise<void> {
    const page = { log, number: dump.number, symbol };
    const { origins } = (await this.sides(page)).after;
    const line = origins.findIndex(([number, offset]) =>
      ops.some((op) => op.number === number && op.offset === offset),
    );
    const options: vscode.TextDocumentShowOptions =
      line < 0 ? { preserveFocus: ops.length === 0 } : { selection: new vscode.Range(line, 0, line, 0) };
    const [before, after] = [uriOf({ ...page, side: "before" }, dump), uriOf({ ...page, side: "after" }, dump)];
    await vscode.commands.executeCommand("vscode.diff", before, after, `${String(dump.number)} ${dump.pass}`, options);
  }

  private async sides({ log, number, symbol }: Page): Promise<{ before: Side; after: Side }> {
    const params = { ...log, number, symbol };
    const key = JSON.stringify(params);
    if (this.latestDiff?.key !== key) {
      this.latestDiff = { key, sides: await ask(this.server, DIFF, params) };
    }
    return this.latestDiff.sides;
  }
}

/** It lies beside the log, and so has the settings and dialects of that folder. */
function uriOf(page: Page, dump: Dump): vscode.Uri {
  const name = `${String(dump.number)} ${page.side ?? dump.when} ${dump.pass.replaceAll(/[^\w.-]+/g, "_")}.mlir`;
  const scheme = page.side === "before" ? OLD_SIDE_SCHEME : DUMP_SCHEME;
  return vscode.Uri.joinPath(vscode.Uri.parse(page.log.uri), "..", name).with({ scheme, query: JSON.stringify(page) });
}
