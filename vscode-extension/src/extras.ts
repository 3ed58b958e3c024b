/** Offers to install the optional packages that the server finds it needs. */
import * as vscode from "vscode";
import { bundledPython, type Installation } from "./launch";
import { environmentFor } from "./paths";
import { InstallError, Pip } from "./pip";
import type { MissingExtra } from "./protocol";
import { currentWorkspace, launchSettings } from "./settings";

export const OFFER_EXTRA = "mlirLens.offerExtra";

export class Extras {
  private isInstalling = false;

  constructor(
    private readonly installation: Installation,
    private readonly log: vscode.LogOutputChannel,
    private readonly restartServer: () => Promise<void>,
  ) {}

  /** Whether the server has been started again, and now has the extra. */
  async offer(extra: MissingExtra): Promise<boolean> {
    try {
      if (!this.isInstalling && (await this.ask(extra))) {
        await this.restartServer();
        return true;
      }
    } catch (error) {
      this.log.error(error instanceof InstallError ? error.output : String(error));
      const reason = error instanceof Error ? error.message : String(error);
      if (await vscode.window.showErrorMessage(`The extra ${extra.name} was not installed: ${reason}`, "Show Log")) {
        this.log.show(true);
      }
    }
    return false;
  }

  private async ask({ name, need, packages }: MissingExtra): Promise<boolean> {
    const workspace = currentWorkspace();
    const python = await bundledPython(launchSettings(), workspace, this.installation);
    if (python === undefined) {
      const command = `pip install ${packages.map((each) => `"${each}"`).join(" ")}`;
      const message = `${need}. Run ${command} in the environment of mlirLens.server.command.`;
      if (await vscode.window.showWarningMessage(message, "Copy Command")) {
        await vscode.env.clipboard.writeText(command);
      }
      return false;
    }
    const pip = new Pip(python, this.installation, environmentFor(workspace));
    const missing = await pip.missing(name);
    if (missing.size === 0) {
      const message = `${need}. The extra ${name} has been installed since the server started.`;
      return (await vscode.window.showWarningMessage(message, "Restart Server")) !== undefined;
    }
    const question = `${need}. Install ${[...missing.keys()].join(" and ")} with pip, into the storage of MLIR Lens?`;
    const answer = await vscode.window.showInformationMessage(question, "Install", "Not Now");
    return answer === "Install" && this.install(pip, missing);
  }

  private async install(pip: Pip, missing: Map<string, string>): Promise<boolean> {
    const options = { location: vscode.ProgressLocation.Notification, title: "Installing", cancellable: true };
    const stop = new AbortController();
    this.isInstalling = true;
    try {
      await vscode.window.withProgress(options, async (progress, token) => {
        token.onCancellationRequested(() => stop.abort());
        for (const [requirement, folder] of missing) {
          this.log.info(`Installing ${requirement} into ${folder}`);
          progress.report({ message: requirement });
          await pip.install(requirement, folder, stop.signal);
        }
      });
      return true;
    } catch (error) {
      if (!stop.signal.aborted) {
        throw error;
      }
      return false;
    } finally {
      this.isInstalling = false;
    }
  }
}
