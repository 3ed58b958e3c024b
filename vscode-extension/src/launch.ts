/** Decides, from the settings, which program is run as the server. */
import * as path from "node:path";
import { environmentFor, expand, expandProgram, type Workspace } from "./paths";
import { type Command, findPython, ISOLATED, usualPythons } from "./python";
import { SetupError } from "./setupError";

/** VS Code does not enforce the types of settings. */
export interface LaunchSettings {
  python: unknown;
  command: unknown;
}

export interface Launch {
  command: Command;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** The extension's own folders. It may be installed where it cannot write. */
export interface Installation {
  extension: string;
  storage: string;
}

export async function resolveLaunch(
  settings: LaunchSettings,
  workspace: Workspace,
  { extension, storage }: Installation,
): Promise<Launch> {
  const command = configuredServer(settings.command ?? [], workspace);
  const env = environmentFor(workspace);
  if (command !== undefined) {
    // `python -m` imports from its working directory, and Windows looks for programs there.
    return { command, cwd: (workspace.trusted ? workspace.folders[0] : undefined) ?? extension, env };
  }
  const python = await findPython(candidatePythons(settings.python ?? "", workspace), extension, env);
  const launcher = path.join(extension, "out", "server", "launch.py");
  const options = [...ISOLATED, "-X", "utf8", "-X", `pycache_prefix=${path.join(storage, "bytecode")}`];
  return { command: [...python, ...options, launcher, storage, "serve"], cwd: extension, env };
}

/** The Python that runs the bundled server. Undefined where another server is configured. */
export async function bundledPython(
  settings: LaunchSettings,
  workspace: Workspace,
  { extension }: Installation,
): Promise<Command | undefined> {
  return configuredServer(settings.command ?? [], workspace) === undefined
    ? findPython(candidatePythons(settings.python ?? "", workspace), extension, environmentFor(workspace))
    : undefined;
}

function configuredServer(value: unknown, workspace: Workspace): Command | undefined {
  const setting = "mlirLens.server.command";
  if (!Array.isArray(value) || !value.every((word) => typeof word === "string") || value[0] === "") {
    throw new SetupError(`${setting} must be a program and its arguments, such as ["mlir-lens", "serve"].`, setting);
  }
  const [program, ...args] = value;
  if (program === undefined) {
    return undefined;
  }
  return [expandProgram(program, workspace, setting), ...args.map((arg) => expand(arg, workspace, setting))];
}

function candidatePythons(value: unknown, workspace: Workspace): Command[] {
  const setting = "mlirLens.python";
  if (typeof value !== "string") {
    throw new SetupError(`${setting} must be a string: the path of Python 3.11 or newer.`, setting);
  }
  return value.trim() === "" ? usualPythons(process.platform) : [[expandProgram(value.trim(), workspace, setting)]];
}
