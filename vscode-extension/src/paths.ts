/** Expands the paths that settings hold, and keeps an untrusted workspace out of those that are searched. */
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { SetupError } from "./setupError";

export interface Workspace {
  /** The first is the one that settings refer to. */
  folders: string[];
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
  if (path.basename(program) === program || (path.isAbsolute(program) && !isUntrusted(program, workspace))) {
    return program;
  }
  return path.resolve(trustedFolder(workspace, setting), program);
}

/** For every program that we start. A relative or empty entry would mean whichever folder the program works in. */
export function environmentFor(workspace: Workspace, inherited = process.env): NodeJS.ProcessEnv {
  const isSafe = (entry: string) => path.isAbsolute(entry) && !isUntrusted(entry, workspace);
  const searched = (list = "") =>
    list
      .split(path.delimiter)
      .filter((entry) => isSafe(entry.replaceAll('"', "")))
      .join(path.delimiter);
  const isSearched = (name: string) => !workspace.trusted && /^(PYTHON)?PATH$/i.test(name);
  return Object.fromEntries(
    Object.entries(inherited).map(([name, value]) => [name, isSearched(name) ? searched(value) : value]),
  );
}

function isUntrusted(file: string, { folders, trusted }: Workspace): boolean {
  const spellings = (each: string) => (existsSync(each) ? [each, realpathSync(each)] : [each]);
  const holds = (folder: string, each: string) => {
    const relative = path.relative(folder, each);
    return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
  };
  return !trusted && folders.flatMap(spellings).some((folder) => spellings(file).some((each) => holds(folder, each)));
}

/** Even the user's own `${workspaceFolder}/.venv/bin/python` would run a program that the workspace chose. */
function trustedFolder({ folders: [folder], trusted }: Workspace, setting: Setting): string {
  if (folder === undefined) {
    throw new SetupError(`${setting} refers to the workspace folder. Open a folder, or change the setting.`, setting);
  }
  if (!trusted) {
    throw new SetupError(`${setting} refers to an untrusted folder. Trust the folder, or change the setting.`, setting);
  }
  return folder;
}
