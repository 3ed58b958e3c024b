/** Keeps one server running, and tells the user when it cannot. */
import * as vscode from "vscode";
import { Client } from "./client";
import { type Installation, resolveLaunch } from "./launch";
import { currentWorkspace, launchSettings } from "./settings";
import { SetupError } from "./setupError";

export class Server {
  private client: Client | undefined;
  private queue = Promise.resolve();
  private latestRequest = 0;

  constructor(
    private readonly installation: Installation,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  restart(): Promise<void> {
    void this.stop();
    const request = this.latestRequest;
    return (this.queue = this.queue.then(() => this.start(() => request === this.latestRequest)));
  }

  stop(): Promise<void> {
    this.latestRequest++;
    return (this.queue = this.queue.then(async () => {
      await this.client?.end();
      this.client = undefined;
    }));
  }

  /** Typing in the settings editor asks for many restarts. Only the last may start a server or complain. */
  private async start(isWanted: () => boolean): Promise<void> {
    try {
      const launch = await resolveLaunch(launchSettings(), currentWorkspace(), this.installation);
      if (isWanted()) {
        this.log.info(`Starting ${launch.command.join(" ")}`);
        this.client = new Client(launch, this.log, (message) => void this.report(message));
        this.client.begin();
      }
    } catch (error) {
      if (isWanted()) {
        void (error instanceof SetupError ? this.report(error.message, error.setting) : this.report(String(error)));
      }
    }
  }

  private async report(message: string, setting?: string): Promise<void> {
    this.log.error(message);
    const choice = await vscode.window.showErrorMessage(message, setting ? "Open Settings" : "Show Log", "Try Again");
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", setting);
    } else if (choice === "Show Log") {
      this.log.show(true);
    } else if (choice === "Try Again") {
      await this.restart();
    }
  }
}
