/** What can be done with the preview. The links at its top scroll away, so the status bar has them too. */
import * as vscode from "vscode";
import { OFFER_EXTRA } from "../extras";
import type { Session } from "./session";

export function controlsOf(session: Session): vscode.Command[] {
  const commands: vscode.Command[] = [{ title: "Change view", command: "mlirLens.showPreview", arguments: [CHANGE] }];
  if (session.isMlir) {
    commands.push({ title: "Step through", command: "mlirLens.nextStep" });
  }
  if (session.isMlir && session.whyNoEdit === undefined) {
    commands.push({ title: "Apply", command: "mlirLens.applyPreview" });
  }
  if (["run", "pipeline"].includes(session.params.view)) {
    commands.push({ title: "Explain", command: "mlirLens.explainPipeline", arguments: [session.params] });
  }
  if (session.missingExtra) {
    const title = `Install the extra ${session.missingExtra.name}...`;
    commands.push({ title, command: OFFER_EXTRA, arguments: [session.missingExtra] });
  }
  return commands;
}

/** Makes Show Preview stay with the open preview's subject, wherever the focus is. */
export const CHANGE = "change";

export class StatusControls implements vscode.Disposable {
  private readonly items: vscode.StatusBarItem[] = [];

  dispose(): void {
    vscode.Disposable.from(...this.items).dispose();
  }

  show(session: Session | undefined): void {
    const commands = session ? controlsOf(session) : [];
    this.items.slice(commands.length).forEach((item) => item.hide());
    commands.forEach((command, at) => {
      const item = (this.items[at] ??= newItem(at));
      item.text = at === 0 ? `$(open-preview) ${command.title}` : command.title;
      item.command = command;
      item.show();
    });
  }
}

/** They stand in order to the left of the chip. */
function newItem(at: number): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem(`preview${String(at)}`, vscode.StatusBarAlignment.Right, 110 - at);
  item.name = item.tooltip = "MLIR Lens Preview";
  return item;
}
