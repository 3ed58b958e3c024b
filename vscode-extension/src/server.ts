/** Keeps one server running, and tells the user when it cannot. */
import * as vscode from "vscode";
import {
  LSPErrorCodes,
  type RequestParam,
  type RequestType,
  ResponseError,
  type WorkspaceEdit,
} from "vscode-languageclient";
import { Client } from "./client";
import { type Installation, resolveLaunch } from "./launch";
import { RELEASE_CHANGED } from "./protocol";
import { currentWorkspace, isEnabled, launchSettings } from "./settings";
import { SetupError } from "./setupError";

export class Server {
  private client: Client | undefined;
  private queue = Promise.resolve();
  private started = Promise.resolve();
  private latestRequest = 0;
  private latestStart: Promise<void> | undefined;
  private readonly stateChanged = new vscode.EventEmitter<unknown>();
  readonly onDidChangeState = this.stateChanged.event;
  private readonly releaseChanged = new vscode.EventEmitter<unknown>();
  readonly onDidChangeRelease = this.releaseChanged.event;

  constructor(
    private readonly installation: Installation,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Undefined where the server is not running, or gives no answer. */
  async ask<Params, Result>(
    type: RequestType<Params, Result, void>,
    params: RequestParam<Params>,
    token?: vscode.CancellationToken,
  ): Promise<Result | undefined> {
    try {
      return this.client?.isRunning() ? await this.client.sendRequest(type, params, token) : undefined;
    } catch (error) {
      const superseded: number[] = [LSPErrorCodes.RequestCancelled, LSPErrorCodes.ContentModified];
      if (!(error instanceof ResponseError && superseded.includes(error.code))) {
        this.log.error(`${type.method} failed: ${String(error)}`);
      }
      return undefined;
    }
  }

  /** Whether it worked. An edit of an older version of a document is refused. */
  async apply(edit: WorkspaceEdit): Promise<boolean> {
    const converted = await this.client?.protocol2CodeConverter.asWorkspaceEdit(edit);
    return (
      converted !== undefined &&
      this.client?.validateWorkspaceEdit(edit) === true &&
      vscode.workspace.applyEdit(converted)
    );
  }

  get isRunning(): boolean {
    return this.client?.isRunning() ?? false;
  }

  /** Starts the server if nothing has yet, and ends as `restart` does. */
  async demand(): Promise<void> {
    await (this.latestStart ?? this.restart());
  }

  /** As `restart`, if the server has been wanted before. */
  async renew(): Promise<void> {
    await (this.latestStart && this.restart());
  }

  /** Ends when the new server takes requests, or has failed to start. It is only stopped where it is turned off. */
  restart(): Promise<void> {
    return (this.latestStart = this.replace());
  }

  private async replace(): Promise<void> {
    void this.stop();
    const request = this.latestRequest;
    await (this.queue = this.queue.then(() =>
      isEnabled() ? this.start(() => request === this.latestRequest) : undefined,
    ));
    await this.started;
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
        this.client.onDidChangeState((event) => this.stateChanged.fire(event));
        this.client.onNotification(RELEASE_CHANGED, (params) => this.releaseChanged.fire(params));
        this.started = this.client.begin();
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
