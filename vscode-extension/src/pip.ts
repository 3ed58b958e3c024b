/** Installs an extra of the bundled server into the extension's storage. */
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import * as path from "node:path";
import { promisify } from "node:util";
import type { Installation } from "./launch";
import { type Command, ISOLATED } from "./python";

/** A wheel is only unpacked, whereas a source distribution would be run. */
const PIP_OPTIONS = ["--only-binary=:all:", "--no-compile", "--no-input", "--no-user", "--disable-pip-version-check"];
const LONGEST_REASON = 400;

/** The message is the reason in short. */
export class InstallError extends Error {
  constructor(readonly output: string) {
    const lines = output.trim().split(/\r?\n/);
    const errors = lines.filter((line) => /^error:/i.test(line)).map((line) => line.replace(/^error:\s*/i, ""));
    super((errors.at(-1) ?? lines.at(-1) ?? "").slice(0, LONGEST_REASON));
  }
}

export class Pip {
  constructor(
    private readonly python: Command,
    private readonly installation: Installation,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** The extra's requirements that are not installed yet, each with the folder that it belongs in. */
  async missing(extra: string): Promise<Map<string, string>> {
    const { extension, storage } = this.installation;
    const script = path.join(extension, "out", "server", "extras.py");
    const folders = JSON.parse(await this.run([...ISOLATED, script, storage, extra])) as Record<string, string>;
    return new Map(Object.entries(folders).filter(([, folder]) => !existsSync(folder)));
  }

  /** The folder appears whole or not at all. */
  async install(requirement: string, folder: string, signal?: AbortSignal): Promise<void> {
    await mkdir(path.dirname(folder), { recursive: true });
    const partial = await mkdtemp(`${folder}.partial-`);
    try {
      await this.run(["-P", "-m", "pip", "install", `--target=${partial}`, ...PIP_OPTIONS, requirement], signal);
      await rename(partial, folder);
    } catch (error) {
      // Another window may have been quicker.
      if (!existsSync(folder)) {
        throw error;
      }
    } finally {
      await rm(partial, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  private async run(args: string[], signal?: AbortSignal): Promise<string> {
    const [program, ...options] = this.python;
    const settings = {
      cwd: this.installation.extension,
      env: this.env,
      signal,
      windowsHide: true,
      maxBuffer: Infinity,
    };
    try {
      return (await promisify(execFile)(program, [...options, ...args], settings)).stdout;
    } catch (error) {
      const { stderr } = error as { stderr?: string };
      throw new InstallError(stderr?.trim() ? stderr : String(error));
    }
  }
}
