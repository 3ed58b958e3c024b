/** Finds a Python that can run the bundled server. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { SetupError } from "./setupError";

export type Command = [program: string, ...args: string[]];

/** Keeps the working directory, PYTHONPATH and every site-packages out of the import path. */
export const ISOLATED = ["-I", "-S"];

const OLDEST_MINOR = 11;
const PROBE_TIMEOUT_MS = 30_000;

export function usualPythons(platform: NodeJS.Platform): Command[] {
  if (platform === "win32") {
    return [["py", "-3"], ["python"], ["python3"]];
  }
  // Versioned names matter where the system's own `python3` is too old.
  return ["python3", "python", "python3.15", "python3.14", "python3.13", "python3.12", "python3.11"].map((name) => [
    name,
  ]);
}

/** The first of `candidates` that is new enough. */
export async function findPython(candidates: Command[], cwd: string, env: NodeJS.ProcessEnv): Promise<Command> {
  const findings: string[] = [];
  for (const candidate of candidates) {
    const fault = await faultOf(candidate, cwd, env);
    if (fault === undefined) {
      return candidate;
    }
    if (fault !== "was not found" || candidates.length === 1) {
      findings.push(`${candidate.join(" ")} ${fault}`);
    }
  }
  throw new SetupError(
    `MLIR Lens needs Python 3.11 or newer, but ${findings.join(", ") || "none is on PATH"}. ` +
      "Install one and restart VS Code, or set mlirLens.python to its path.",
    "mlirLens.python",
  );
}

async function faultOf([program, ...args]: Command, cwd: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  let output;
  try {
    const options = { cwd, env, timeout: PROBE_TIMEOUT_MS, windowsHide: true };
    output = await promisify(execFile)(program, [...args, "--version"], options);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? "was not found" : "does not run";
  }
  // Python 2 prints its version to stderr.
  const version = /^Python (\d+)\.(\d+)/m.exec(`${output.stdout}\n${output.stderr}`);
  if (version === null) {
    return "is not Python";
  }
  const [major, minor] = [Number(version[1]), Number(version[2])];
  return major > 3 || (major === 3 && minor >= OLDEST_MINOR) ? undefined : `is ${version[0]}`;
}
