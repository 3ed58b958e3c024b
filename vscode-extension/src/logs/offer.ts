/** Notices that the file in the active tab is a log, and offers the explorer. */
import { open } from "node:fs/promises";
import { posix } from "node:path";
import * as vscode from "vscode";
import { isEnabled } from "../settings";

const HEADER = /\/\/ (?:-----\/\/|\*\*\*) IR Dump (?:Before|After) /;
const BYTES_SEARCHED = 4 << 20;
const EXPLORE = "Explore Passes";

/** It goes by the tab, since VS Code gives extensions no document for a large file. */
export function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText && input.uri.scheme === "file" ? input.uri : undefined;
}

async function isLog({ fsPath }: vscode.Uri): Promise<boolean> {
  const file = await open(fsPath);
  try {
    const size = Math.min((await file.stat()).size, BYTES_SEARCHED);
    const { buffer } = await file.read(Buffer.alloc(size), 0, size, 0);
    const text = buffer.toString(buffer[0] === 0xff ? "utf16le" : "latin1");
    // A source file or a test that only quotes a header has a quote or a comment before it.
    return new RegExp(`^(?:(?!//)[^"'\`\\n]){0,200}${HEADER.source}`, "m").test(text);
  } finally {
    await file.close();
  }
}

export function offerExplorer(isExplored: (file: vscode.Uri) => boolean): vscode.Disposable {
  const offered = new Set<string>();
  let latest: string | undefined;

  async function look(): Promise<void> {
    const file = activeFile();
    if (file?.fsPath === latest) {
      return;
    }
    latest = file?.fsPath;
    const isWanted = file !== undefined && isEnabled() && (await isLog(file).catch(() => false));
    if (file?.fsPath !== latest) {
      return;
    }
    await vscode.commands.executeCommand("setContext", "mlirLens.isLog", isWanted);
    if (isWanted && !offered.has(file.fsPath) && !isExplored(file)) {
      offered.add(file.fsPath);
      // A notification would make a link of `[text](command:...)` in the name.
      const name = posix.basename(file.path).replaceAll("](", "] (");
      if (await vscode.window.showInformationMessage(`${name} is a log of MLIR passes.`, EXPLORE)) {
        await vscode.commands.executeCommand("mlirLens.exploreLog", file);
      }
    }
  }

  void look();
  const { onDidChangeTabs, onDidChangeTabGroups } = vscode.window.tabGroups;
  return vscode.Disposable.from(onDidChangeTabs(look), onDidChangeTabGroups(look));
}
