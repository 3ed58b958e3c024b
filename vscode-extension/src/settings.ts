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

/** The section as plain JSON, as the server receives it. */
export function serverSettings(): unknown {
  return JSON.parse(JSON.stringify(vscode.workspace.getConfiguration().get(SECTION)));
}

export function currentWorkspace(): Workspace {
  const folder = vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === "file");
  return { folder: folder?.uri.fsPath, trusted: vscode.workspace.isTrusted };
}

export function affectsLaunch(change: vscode.ConfigurationChangeEvent): boolean {
  return ["python", "server.command"].some((name) => change.affectsConfiguration(`${SECTION}.${name}`));
}

/** Only a configured program can depend on which folder is open, or on its being trusted. */
export function launchDependsOnWorkspace(): boolean {
  const { python, command } = launchSettings();
  return Boolean(python) || (Array.isArray(command) && command.length > 0);
}
