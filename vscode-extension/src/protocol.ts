/** The server's own requests. docs/editors.md describes them. */
import { type Position, RequestType, type WorkspaceEdit } from "vscode-languageclient";

export interface Place {
  textDocument: { uri: string };
  position: Position;
}

export interface PreviewParams extends Place {
  view: string;
  symbol?: string;
  pipeline?: string;
  runLine?: number;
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
}

export interface PreviewResult {
  version: number;
  title: string;
  missingPasses: string[];
  subject?: { symbol: string; position: Position };
  problem?: { message: string; position?: Position };
  text?: string;
  origins?: (Origin | null)[];
  edit?: WorkspaceEdit;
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
  subgroupSize: number;
  chosenBy: "module" | "settings" | "default";
}

export const PREVIEW = new RequestType<PreviewParams, PreviewResult, void>("mlirLens/preview");
export const CHOICES = new RequestType<Place & { symbol?: string }, Choices, void>("mlirLens/previewChoices");
export const CHIPS = new RequestType<Place, Chip[], void>("mlirLens/chips");

/** From the message of a command that was refused. */
export function missingExtraIn(error: unknown): MissingExtra | undefined {
  const message = error instanceof Error ? error.message : "";
  const found = /^(.+); install it with: pip install 'mlir-lens\[(\w+)\]'$/.exec(message);
  return found?.[1] && found[2] ? { need: found[1], name: found[2] } : undefined;
}

/** The server's command for a preview, which its code lenses name. */
export const PREVIEW_COMMAND = "mlirLens.preview";
