/** The read-only documents of the preview, and the tabs that show them. */
import { posix } from "node:path";
import * as vscode from "vscode";
import { isServed } from "../documents";
import { controlsOf } from "./controls";
import type { Session } from "./session";

export const SCHEME = "mlir-lens-preview";

export function resultUri(session: Session): vscode.Uri {
  const name = posix.parse(session.source.uri.path).name;
  return vscode.Uri.from({ scheme: SCHEME, path: `/${name} (preview).${session.language.suffix}` });
}

/** A diff of the same two documents would keep its tab's old title. */
export function stepUri(step: number, title: string): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: "/step.mlir", query: String(step), fragment: title });
}

function uriOf({ input }: vscode.Tab): vscode.Uri | undefined {
  return input instanceof vscode.TabInputTextDiff
    ? input.modified
    : input instanceof vscode.TabInputText
      ? input.uri
      : undefined;
}

export function tabsShowing(
  isWanted: (uri: vscode.Uri) => boolean,
  among: readonly vscode.Tab[] = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs),
): vscode.Tab[] {
  return among.filter((tab) => {
    const uri = uriOf(tab);
    return uri !== undefined && isWanted(uri);
  });
}

export const isPage = (uri: vscode.Uri) => uri.scheme === SCHEME;
export const isStep = (uri: vscode.Uri) => isPage(uri) && uri.query !== "";
export const isResult = (uri: vscode.Uri) => isPage(uri) && uri.query === "";

export class Pages
  implements
    vscode.TextDocumentContentProvider,
    vscode.FileDecorationProvider,
    vscode.CodeLensProvider,
    vscode.DocumentSymbolProvider
{
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  readonly onDidChangeFileDecorations = this.changed.event;
  private readonly refreshed = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.refreshed.event;

  constructor(private readonly session: () => Session | undefined) {}

  refresh(): void {
    vscode.workspace.textDocuments.filter(({ uri }) => isPage(uri)).forEach(({ uri }) => this.changed.fire(uri));
    this.refreshed.fire();
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    const session = this.session();
    return (isStep(uri) ? session?.steps[Number(uri.query)]?.text : session?.text) ?? "";
  }

  /** VS Code hides the buttons in the title while the focus is in the source. */
  provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    const session = isResult(uri) ? this.session() : undefined;
    const top = new vscode.Range(0, 0, 0, 0);
    return session ? controlsOf(session).map((command) => new vscode.CodeLens(top, command)) : [];
  }

  /** As the start of a symbol that holds all the text, the heading is kept in sight by sticky scroll. */
  provideDocumentSymbols(document: vscode.TextDocument): vscode.DocumentSymbol[] {
    const { range, text } = document.lineAt(0);
    const whole = range.with({ end: document.lineAt(document.lineCount - 1).range.end });
    const name = text.replace(/^\S+ /, "");
    return isResult(document.uri) && name
      ? [new vscode.DocumentSymbol(name, "", vscode.SymbolKind.File, whole, range)]
      : [];
  }

  /** Sticky scroll may be off, so the tab carries a mark too. */
  provideFileDecoration(uri: vscode.Uri): vscode.FileDecoration | undefined {
    const problem = isPage(uri) ? this.session()?.problem : undefined;
    return problem
      ? new vscode.FileDecoration("!", problem, new vscode.ThemeColor("list.warningForeground"))
      : undefined;
  }
}

/** The active editor of an MLIR file or, with the focus in the preview, the source beside it. */
export function editorAboutMlir(): vscode.TextEditor | undefined {
  const { activeTextEditor: active, visibleTextEditors: visible } = vscode.window;
  const isAboutMlir = active !== undefined && (active.document.languageId === "mlir" || isPage(active.document.uri));
  return isAboutMlir ? [active, ...visible].find((each) => isServed(each.document)) : undefined;
}
