/** Reads the `mlirLens.*` settings and the state of the workspace out of VS Code. */
import * as vscode from "vscode";
import type { LaunchSettings } from "./launch";
import type { Workspace } from "./paths";

export const SECTION = "mlirLens";

/** VS Code leaves out an untrusted workspace's values: see `restrictedConfigurations` in package.json. */
export function launchSettings(): LaunchSettings {
  const section = vscode.workspace.getConfiguration(SECTION);
  return { python: section.get("python"), command: section.get("server.command") };
}

/**
 * The section as plain JSON, and whether the workspace's programs may run. A workspace can put any key into the
 * section, so `trusted` comes last. VS Code trusts an empty window, but that says nothing about the files opened in it.
 */
export function initializationOptions(): object {
  const settings = JSON.parse(JSON.stringify(vscode.workspace.getConfiguration().get(SECTION))) as object;
  const { folders, trusted } = currentWorkspace();
  return { ...settings, trusted: trusted && folders.length > 0 };
}

export function currentWorkspace(): Workspace {
  const folders = vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file") ?? [];
  return { folders: folders.map(({ uri }) => uri.fsPath), trusted: vscode.workspace.isTrusted };
}

export function isEnabled(): boolean {
  return vscode.workspace.getConfiguration(SECTION).get("enable") !== false;
}

export function affectsLaunch(change: vscode.ConfigurationChangeEvent): boolean {
  return ["enable", "python", "server.command"].some((name) => change.affectsConfiguration(`${SECTION}.${name}`));
}
