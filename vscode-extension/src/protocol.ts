/** The server's own requests. docs/editors.md describes them. */
import {
  NotificationType,
  type Position,
  type Range,
  RequestType,
  ResponseError,
  type WorkspaceEdit,
} from "vscode-languageclient";

export interface Place {
  textDocument: { uri: string };
  position: Position;
}

export interface PreviewParams extends Place {
  view: string;
  symbol?: string;
  pipeline?: string;
  runLine?: number;
  runLines?: string[];
  /** Of a code lens, which may be older than the text. */
  anchor?: unknown;
  steps?: boolean;
}

/** The first and the last line of an op in the source. */
export type Origin = [first: number, last: number];

export interface Step {
  name: string;
  text: string;
}

export interface MissingExtra {
  name: string;
  /** What it is needed for. */
  need: string;
  /** As pip takes them. */
  packages: string[];
}

export interface PreviewResult {
  version: number;
  title: string;
  missingPasses: string[];
  notes?: string[];
  chips?: Chip[];
  /** The parameters that ask for the same thing again. */
  subject?: Partial<PreviewParams>;
  problem?: { message: string; position?: Position };
  text?: string;
  origins?: (Origin | null)[];
  edit?: WorkspaceEdit;
  whyNoEdit?: string;
  steps?: Step[];
  shortfall?: string;
  missingExtra?: MissingExtra;
}

export interface Choices {
  choices: { group: string; title: string; detail: string; params: PreviewParams }[];
  passes: { name: string; summary: string }[];
}

export interface Chip {
  name: string;
  vendor: string;
  subgroupSize: number | null;
  chosenBy: "module" | "settings" | "default" | "pipeline";
}

export interface Release {
  release: string | null;
  chosenBy: "editor" | "flag" | "toml" | "compiler" | "tblgen" | "default";
  /** The path of the settings file or the program. */
  source: string | null;
  /** All that the server knows, the oldest first. */
  releases: string[];
}

export interface TestResult {
  status: "passed" | "failed" | "skipped" | "failed as expected";
  /** Why it has failed or was skipped. */
  problems: { message: string; range?: Range }[];
  /** What has given the output. */
  source: string;
  log: string;
}

export const RUN_TEST = new RequestType<Pick<Place, "textDocument">, TestResult, void>("mlirLens/runTest");
export const MATCHED_LINES = new RequestType<Place & { preview: string }, number[], void>("mlirLens/matchedLines");
export const RELEASE = new RequestType<Pick<Place, "textDocument">, Release, void>("mlirLens/release");
export const RELEASE_CHANGED = new NotificationType<Pick<Place, "textDocument">>("mlirLens/releaseChanged");
export const PREVIEW = new RequestType<PreviewParams, PreviewResult, void>("mlirLens/preview");
export const CHOICES = new RequestType<Place & { symbol?: string }, Choices, void>("mlirLens/previewChoices");
export const CHIPS = new RequestType<Place, Chip[], void>("mlirLens/chips");

/** From a command that was refused. */
export function missingExtraIn(error: unknown): MissingExtra | undefined {
  return error instanceof ResponseError
    ? (error.data as { missingExtra?: MissingExtra } | undefined)?.missingExtra
    : undefined;
}

/** The server's command for a preview, which its code lenses name. */
export const PREVIEW_COMMAND = "mlirLens.preview";
/** The server's command for a layout, which its code action names, and ours that draws it. */
export const LAYOUT_COMMAND = "mlirLens.layout";
export const SHOW_LAYOUT = "mlirLens.showLayout";
