/** Expands the paths that settings hold. */
import { homedir } from "node:os";
import * as path from "node:path";
import { SetupError } from "./setupError";

export interface Workspace {
  folder: string | undefined;
  trusted: boolean;
}

type Setting = SetupError["setting"];

export function expand(text: string, workspace: Workspace, setting: Setting): string {
  return text.replace(/^~(?=$|[\\/])|\$\{workspaceFolder\}/g, (found) =>
    found === "~" ? homedir() : trustedFolder(workspace, setting),
  );
}

/** A bare name is left for the search of PATH. A relative path starts at the workspace folder. */
export function expandProgram(text: string, workspace: Workspace, setting: Setting): string {
  const program = expand(text, workspace, setting);
  if (path.isAbsolute(program) || path.basename(program) === program) {
    return program;
  }
  return path.resolve(trustedFolder(workspace, setting), program);
}

/** Even the user's own `${workspaceFolder}/.venv/bin/python` would run a program that the workspace chose. */
function trustedFolder({ folder, trusted }: Workspace, setting: Setting): string {
  if (folder === undefined) {
    throw new SetupError(`${setting} refers to the workspace folder. Open a folder, or change the setting.`, setting);
  }
  if (!trusted) {
    throw new SetupError(`${setting} refers to an untrusted folder. Trust the folder, or change the setting.`, setting);
  }
  return folder;
}
