/** The tree of a log's passes. Passes in a row on one function, or other nested op, are grouped under it. */
import * as vscode from "vscode";
import type { Change, Dump } from "./protocol";

/** An item can be coloured only through the decoration of a URI. */
const STYLE_SCHEME = "mlir-pass";
const STYLES = {
  changed: { icon: "diff-modified", colour: undefined, words: "It changed the IR." },
  idle: { icon: "dash", colour: "disabledForeground", words: "It changed nothing." },
  failed: { icon: "error", colour: "list.errorForeground", words: "It failed." },
  unknown: { icon: "question", colour: undefined, words: "The log does not show the IR on both sides of it." },
  pending: { icon: "ellipsis", colour: undefined, words: "It has not been compared yet." },
};
type Style = keyof typeof STYLES;

interface Group {
  first: Dump;
  dumps: Dump[];
}
export type Row = Dump | Group;

function subjectOf({ symbol, op }: Dump): string {
  return symbol === null ? op.replace(/^builtin\./, "") : `@${symbol}`;
}

function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count)} ${Math.abs(count) === 1 ? noun : plural}`;
}

function opsText(ops: number): string {
  return ops === 0 ? "" : `${ops > 0 ? "+" : ""}${counted(ops, "op")}`;
}

export class PassTree implements vscode.TreeDataProvider<Row>, vscode.FileDecorationProvider {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  dumps: Dump[] = [];
  changes = new Map<number, Change>();
  symbol: string | undefined;
  hidesIdle = false;
  private rows: Row[] = [];
  private groups = new Map<Dump, Group>();

  refresh(): void {
    this.rows = [];
    this.groups.clear();
    let group: Group | undefined;
    for (const dump of this.passes) {
      if (this.symbol !== undefined || dump.op === "builtin.module") {
        group = undefined;
      } else if (group?.first.op !== dump.op || group.first.symbol !== dump.symbol) {
        group = { first: dump, dumps: [] };
      }
      if (this.isShown(dump)) {
        if (!group?.dumps.length) {
          this.rows.push(group ?? dump);
        }
        if (group) {
          group.dumps.push(dump);
          this.groups.set(dump, group);
        }
      }
    }
    this.changed.fire(undefined);
  }

  /** Of the dumps before and after one run of a pass, the second stands for both. */
  get passes(): Dump[] {
    return this.dumps.filter((dump) => dump.when === "after" || dump.partner === null);
  }

  isShown(dump: Dump): boolean {
    const isRelevant = this.symbol === undefined || this.changes.has(dump.number);
    return isRelevant && !(this.hidesIdle && this.styleOf(dump) === "idle");
  }

  getChildren(row?: Row): Row[] {
    return row === undefined ? this.rows : "dumps" in row ? row.dumps : [];
  }

  getParent(row: Row): Row | undefined {
    return "dumps" in row ? undefined : this.groups.get(row);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return "dumps" in row ? this.groupItem(row) : this.passItem(row);
  }

  provideFileDecoration({ scheme, path }: vscode.Uri): vscode.FileDecoration | undefined {
    const colour = scheme === STYLE_SCHEME ? STYLES[path.slice(1) as Style].colour : undefined;
    return colour === undefined
      ? undefined
      : new vscode.FileDecoration(undefined, undefined, new vscode.ThemeColor(colour));
  }

  private styleOf({ number, failed }: Dump): Style {
    const changed = this.changes.get(number)?.changed;
    if (failed) {
      return "failed";
    }
    return changed === undefined ? "pending" : changed === null ? "unknown" : changed ? "changed" : "idle";
  }

  private passItem(dump: Dump): vscode.TreeItem {
    const style = this.styleOf(dump);
    const effect = dump.failed ? "failed" : opsText(this.changes.get(dump.number)?.ops ?? 0);
    const place = `${dump.pass} on ${subjectOf(dump)}, in line ${String(dump.line)}`;
    return Object.assign(styled(`${String(dump.number)} ${dump.pass}`, style, STYLES[style].icon), {
      id: `pass ${String(dump.number)}`,
      description: effect,
      tooltip: `${place}. ${STYLES[style].words} ${effect}`.trim(),
      contextValue: "pass",
      command: { command: "mlirLens.showPassDiff", title: "Show What the Pass Changed", arguments: [dump] },
    });
  }

  private groupItem({ first, dumps }: Group): vscode.TreeItem {
    const styles = dumps.map((dump) => this.styleOf(dump));
    const style = styles.includes("failed") ? "failed" : styles.every((each) => each === "idle") ? "idle" : "changed";
    const ops = dumps.reduce((sum, { number }) => sum + (this.changes.get(number)?.ops ?? 0), 0);
    return Object.assign(styled(subjectOf(first), style, "symbol-function"), {
      id: `group ${String(first.number)}`,
      description: [counted(dumps.length, "pass", "passes"), opsText(ops)].filter(Boolean).join(", "),
      tooltip: `${first.op} ${first.symbol === null ? "" : subjectOf(first)}`,
      collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    });
  }
}

function styled(label: string, style: Style, icon: string): vscode.TreeItem {
  const item = new vscode.TreeItem(label);
  item.resourceUri = vscode.Uri.from({ scheme: STYLE_SCHEME, path: `/${style}` });
  item.iconPath = new vscode.ThemeIcon(icon, new vscode.ThemeColor(STYLES[style].colour ?? "icon.foreground"));
  return item;
}
