/** Colours the linked lines of a preview and its source, and lights up those at the cursor. */
import * as vscode from "vscode";
import { SECTION } from "../settings";
import type { Link, Side } from "./links";
import type { Session } from "./session";

const COLOURS = 6;

export type Editors = Record<Side, vscode.TextEditor[]>;

function wholeLines(options: vscode.DecorationRenderOptions): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({ isWholeLine: true, ...options });
}

function inEachColour(name: string, options: vscode.DecorationRenderOptions): vscode.TextEditorDecorationType[] {
  return Array.from({ length: COLOURS }, (_, at) =>
    wholeLines({ backgroundColor: new vscode.ThemeColor(`mlirLens.${name}${String(at + 1)}`), ...options }),
  );
}

function lineRange(first: number, last = first): vscode.Range {
  return new vscode.Range(first, 0, last, 0);
}

export class Painter implements vscode.Disposable {
  private readonly bands = inEachColour("linkedLines", {});
  private readonly lights = inEachColour("activeLines", {
    borderColor: new vscode.ThemeColor("mlirLens.activeLinesBorder"),
    borderStyle: "solid",
    borderWidth: "0 0 0 3px",
    overviewRulerColor: new vscode.ThemeColor("mlirLens.activeLinesBorder"),
    overviewRulerLane: vscode.OverviewRulerLane.Left,
  });
  private readonly faded = wholeLines({ opacity: "0.5" });
  private readonly warning = wholeLines({
    color: new vscode.ThemeColor("editorWarning.foreground"),
    fontWeight: "bold",
  });

  dispose(): void {
    vscode.Disposable.from(...this.bands, ...this.lights, this.faded, this.warning).dispose();
  }

  paint(session: Session, editors: Editors): void {
    const links = vscode.workspace.getConfiguration(SECTION).get("preview.colorLines") ? session.links.all : [];
    mark(this.bands, links, editors);
    for (const editor of editors.output) {
      const code = lineRange(session.headingLines, editor.document.lineCount);
      editor.setDecorations(this.faded, session.isStale ? [code] : []);
      editor.setDecorations(this.warning, session.problem ? [lineRange(0)] : []);
    }
  }

  light(link: Link | undefined, editors: Editors): void {
    mark(this.lights, link ? [link] : [], editors);
  }
}

function mark(types: vscode.TextEditorDecorationType[], links: Link[], editors: Editors): void {
  types.forEach((type, colour) => {
    for (const side of ["source", "output"] as const) {
      const lines = links.filter(({ rank }) => rank % COLOURS === colour).flatMap((link) => link[side]);
      editors[side].forEach((editor) =>
        editor.setDecorations(
          type,
          lines.map((line) => lineRange(line)),
        ),
      );
    }
  });
}

/** Scrolls to the first run of the lines, unless it is on screen. */
export function reveal(lines: number[], editor: vscode.TextEditor): void {
  const [first] = lines;
  if (first !== undefined) {
    const last = lines.findLast((line, at) => line === first + at) ?? first;
    editor.revealRange(lineRange(first, last), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}
