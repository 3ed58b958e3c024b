/** The language client for one launch of the server, and the process behind it. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import * as vscode from "vscode";
import {
  CloseAction,
  type CloseHandlerResult,
  ErrorAction,
  type InitializeParams,
  LanguageClient,
} from "vscode-languageclient/node";
import { SERVED_SCHEMES } from "./documents";
import { OFFER_EXTRA } from "./extras";
import type { Launch } from "./launch";
import { LAYOUT_COMMAND, missingExtraIn, PREVIEW_COMMAND, SHOW_LAYOUT } from "./protocol";
import { initializationOptions, SECTION } from "./settings";

const MAX_CRASHES = 4;
const CRASH_WINDOW_MS = 3 * 60_000;
/** Other editors get text from these commands of the server. Here each opens a view of ours. */
const OWN_VIEWS = new Map([
  [PREVIEW_COMMAND, "mlirLens.showPreview"],
  [LAYOUT_COMMAND, SHOW_LAYOUT],
]);

/** Once the extra that a command lacks is there, the command is run again. */
function offerExtraOrThrow(error: unknown, command: string, args: unknown[]): void {
  const extra = missingExtraIn(error);
  if (extra === undefined) {
    throw error;
  }
  void vscode.commands
    .executeCommand<boolean>(OFFER_EXTRA, extra)
    .then((isInstalled) => isInstalled && vscode.commands.executeCommand(command, ...args))
    .then(undefined, (failure: unknown) => vscode.window.showErrorMessage(messageOf(failure)));
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Client extends LanguageClient {
  private child: ChildProcess | undefined;
  private crashes: number[] = [];
  private ended = false;

  constructor(
    private readonly launch: Launch,
    log: vscode.LogOutputChannel,
    private readonly onFailure: (message: string) => void,
  ) {
    super(SECTION, "MLIR Lens", () => this.spawnServer(), {
      documentSelector: SERVED_SCHEMES.map((scheme) => ({ language: "mlir", scheme })),
      outputChannel: log,
      initializationOptions,
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- the server takes pushed settings
      synchronize: { configurationSection: SECTION },
      // Hovers quote the file, so they must not carry command links or HTML.
      markdown: { isTrusted: false, supportHtml: false },
      middleware: {
        executeCommand: (command, args: unknown[], next): unknown => {
          const own = OWN_VIEWS.get(command);
          return own
            ? vscode.commands.executeCommand(own, ...args)
            : Promise.resolve(next(command, args)).catch((error: unknown) => offerExtraOrThrow(error, command, args));
        },
      },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => this.afterExit(),
      },
    });
  }

  /** Starts the server. A failure goes to `onFailure`. */
  async begin(): Promise<void> {
    await this.start().catch((error: unknown) => {
      this.fail(`The MLIR Lens server did not start: ${messageOf(error)}`);
    });
  }

  /** Ends the server for good, even one that hangs or is still starting. */
  async end(): Promise<void> {
    this.ended = true;
    if (this.isRunning()) {
      // The library logs the reason, and the kill below does the rest.
      await this.dispose().catch(() => undefined);
    }
    this.child?.kill("SIGKILL");
  }

  /** The library would show several notifications for one failure, and bury the server's last words in the log. */
  override error(message: string, data?: unknown): void {
    if (!this.ended) {
      super.error(message, data, false);
    }
  }

  /** VS Code leaves disabled actions out of the light bulb. Told that we have none, the server lists their reasons. */
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    delete params.capabilities.textDocument?.codeAction?.disabledSupport;
  }

  private async spawnServer(): Promise<ChildProcess> {
    const [program, ...args] = this.launch.command;
    if (this.ended) {
      throw new Error("the launch was superseded");
    }
    this.child?.kill("SIGKILL");
    this.child = spawn(program, args, { cwd: this.launch.cwd, env: this.launch.env, windowsHide: true });
    await once(this.child, "spawn");
    return this.child;
  }

  private afterExit(): CloseHandlerResult {
    const now = Date.now();
    this.crashes = [...this.crashes.filter((time) => now - time < CRASH_WINDOW_MS), now];
    if (!this.isRunning()) {
      this.fail("The MLIR Lens server exited while starting. The log has its output.");
    } else if (this.crashes.length > MAX_CRASHES) {
      this.fail("The MLIR Lens server keeps exiting, so it was not started again. The log has its output.");
    }
    return { action: this.ended ? CloseAction.DoNotRestart : CloseAction.Restart, handled: true };
  }

  private fail(message: string): void {
    if (!this.ended) {
      this.ended = true;
      this.child?.kill("SIGKILL");
      this.onFailure(message);
    }
  }
}
