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
  if (session.missingExtra) {
    const title = `Install the extra ${session.missingExtra.name}...`;
    commands.push({ title, command: OFFER_EXTRA, arguments: [session.missingExtra] });
  }
  return commands;
}

/** Makes Show Preview stay with the open preview's subject, wherever the focus is. */
export const CHANGE = "change";

export class StatusControls implements vscode.Disposable {
  private items: vscode.StatusBarItem[] = [];

  dispose(): void {
    this.show(undefined);
  }

  show(session: Session | undefined): void {
    const commands = session ? controlsOf(session) : [];
    this.items.splice(commands.length).forEach((item) => {
      item.dispose();
    });
    commands.forEach((command, at) => {
      const id = `preview${String(at)}`;
      const item = (this.items[at] ??= vscode.window.createStatusBarItem(id, vscode.StatusBarAlignment.Right, 110 - at));
      item.name = "MLIR Lens Preview";
      item.text = at === 0 ? `$(open-preview) ${command.title}` : command.title;
      item.command = command;
      item.show();
    });
  }
}
