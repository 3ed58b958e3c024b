/** One preview: what it is of, and its last good result. It keeps up with the source. */
import * as vscode from "vscode";
import { placeIn } from "../documents";
import { OFFER_EXTRA } from "../extras";
import {
  type Chip,
  MATCHED_LINES,
  type MissingExtra,
  PREVIEW,
  type PreviewParams,
  type PreviewResult,
  type Step,
} from "../protocol";
import type { Server } from "../server";
import { type Language, languageOf, MLIR } from "./languages";
import { type Link, Links, moved } from "./links";

const SHORTEST_DELAY_MS = 120;
const LONGEST_DELAY_MS = 500;
const UNANNOUNCED_MS = 500;

export class Session {
  links = new Links([]);
  /** The source and the text after each pass, once `wantSteps` has been called. */
  steps: Step[] = [];
  private good: PreviewResult | undefined;
  private latest: PreviewResult | undefined;
  private timer: NodeJS.Timeout | undefined;
  private delay = SHORTEST_DELAY_MS;
  private asking: vscode.CancellationTokenSource | undefined;
  private readonly offered = new Set<string>();

  constructor(
    private readonly server: Server,
    readonly source: vscode.TextDocument,
    public params: PreviewParams,
    private readonly onUpdate: () => void,
  ) {}

  /** Gives up the refresh that is planned or under way. */
  cancel(): void {
    clearTimeout(this.timer);
    this.asking?.cancel();
  }

  get language(): Language {
    return languageOf(this.params.view);
  }

  /** Only then has it steps, and can it be applied. */
  get isMlir(): boolean {
    return this.language === MLIR;
  }

  get missingExtra(): MissingExtra | undefined {
    return this.latest?.missingExtra;
  }

  get whyNoEdit(): string | undefined {
    return this.good?.whyNoEdit;
  }

  get chips(): Chip[] {
    return (this.latest?.chips?.length ? this.latest : this.good)?.chips ?? [];
  }

  /** The text starts with a comment that says what it is, the notes, and a blank line. */
  get headingLines(): number {
    return notesOn(this.good).length + 2;
  }

  /** Why the latest source gave no result. */
  get problem(): string | undefined {
    const problem = this.latest?.problem;
    const place = problem?.position ? `line ${String(problem.position.line + 1)}: ` : "";
    // The server's message for an extra names a pip command, which would not help the bundled server.
    return problem && place + (this.missingExtra?.need ?? problem.message);
  }

  get isStale(): boolean {
    return this.good !== undefined && this.good !== this.latest;
  }

  /** The result, if it is that of the source as it is now. */
  get current(): PreviewResult | undefined {
    return this.good === this.latest && this.good?.version === this.source.version ? this.good : undefined;
  }

  get text(): string {
    const { good, problem } = this;
    const commented = (lines: string[]) => lines.map((line) => `${this.language.comment} ${oneLine(line)}\n`).join("");
    if (good === undefined) {
      return commented([`No preview${problem ? `: ${problem}` : " yet"}`, ...notesOn(this.latest)]);
    }
    return `${commented([problem ? `Out of date: ${problem}` : good.title, ...notesOn(good)])}\n${good.text ?? ""}`;
  }

  /** Of the diff between the text after a pass, counted from 1, and that before it. */
  titleOf(step: number): string {
    const [before, after] = this.steps.slice(step - 1);
    const remark = before?.text === after?.text ? " (no change)" : "";
    return `${String(step)}/${String(this.steps.length - 1)} ${after?.name ?? ""}${remark}`;
  }

  /** The lines that a CHECK line at that place matches. */
  async matchOf(position: vscode.Position): Promise<Link | undefined> {
    if (!this.isMlir || !/\/\/.*:/.test(this.source.lineAt(position).text)) {
      return undefined;
    }
    const lines = await this.server.ask(MATCHED_LINES, { ...placeIn(this.source, position), preview: this.text });
    const rank = this.links.at("output", lines?.[0] ?? -1)?.rank ?? 0;
    return lines?.length ? { source: [position.line], output: lines, rank } : undefined;
  }

  follow(changes: readonly vscode.TextDocumentContentChangeEvent[]): void {
    for (const change of changes) {
      this.params = { ...this.params, ...placeIn(this.source, moved(this.params.position, change)) };
      this.links.follow(change);
    }
    this.refreshSoon();
  }

  async wantSteps(): Promise<void> {
    if (!this.params.steps || this.steps.length === 0) {
      this.params = { ...this.params, steps: true };
      await this.refresh();
    }
  }

  refreshSoon(): void {
    this.cancel();
    this.timer = setTimeout(() => void this.refresh(), this.delay);
  }

  async refresh(): Promise<void> {
    this.cancel();
    const { token } = (this.asking = new vscode.CancellationTokenSource());
    const began = Date.now();
    const answer = await withProgressIfSlow(this.server.ask(PREVIEW, this.params, token));
    if (token.isCancellationRequested) {
      return;
    }
    // To give up a slow preview costs the server a worker, so the next one waits for a longer pause in typing.
    const taken = Math.min(Date.now() - began, LONGEST_DELAY_MS);
    this.delay = this.latest ? Math.max(SHORTEST_DELAY_MS, taken) : SHORTEST_DELAY_MS;
    this.accept(
      answer ?? { version: 0, title: "", missingPasses: [], problem: { message: "the server gave no answer" } },
    );
  }

  private accept(result: PreviewResult): void {
    this.latest = result;
    this.params = { ...this.params, ...(result.subject && { ...result.subject, anchor: undefined }) };
    this.steps = result.steps ?? this.steps;
    if (result.origins) {
      this.good = result;
      this.links = new Links([...Array<null>(this.headingLines).fill(null), ...result.origins]);
    }
    if (result.problem && result.missingExtra && !this.offered.has(result.missingExtra.name)) {
      this.offered.add(result.missingExtra.name);
      void vscode.commands.executeCommand(OFFER_EXTRA, result.missingExtra);
    }
    this.onUpdate();
  }
}

function notesOn(result: PreviewResult | undefined): string[] {
  const { notes = [], shortfall, missingExtra } = result ?? {};
  return [
    ...(shortfall ? [missingExtra?.need ?? shortfall] : []),
    ...notes,
  ];
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}

async function withProgressIfSlow<T>(work: Promise<T>): Promise<T> {
  const options = { location: vscode.ProgressLocation.Window, title: "Making the preview" };
  const timer = setTimeout(() => void vscode.window.withProgress(options, () => work), UNANNOUNCED_MS);
  return work.finally(() => clearTimeout(timer));
}
