/** The server's requests about a log of passes. docs/logs.md describes them. */
import { RequestType } from "vscode-languageclient";

export interface LogId {
  uri: string;
  revision?: string;
}

export interface Dump {
  number: number;
  line: number;
  pass: string;
  when: "before" | "after";
  symbol: string | null;
  op: string;
  failed: boolean;
  partner: number | null;
}

export interface Change {
  number: number;
  changed: boolean | null;
  ops: number | null;
}

export interface Side {
  text: string;
  origins: [number: number, offset: number][];
}

export interface OpPlace {
  number: number;
  offset: number;
}

export interface Step {
  number: number | null;
  summary: string;
  op: OpPlace & { text: string };
  others: (OpPlace & { text: string })[];
}

export interface SourcePlace {
  file: string;
  line: number;
  column: number;
  uri: string | null;
}

export type Answer<Result> = (Result & { revision: string }) | { problem: string };
export type LogRequest<Params, Result> = RequestType<LogId & Params, Answer<Result>, void>;

function request<Params, Result>(name: string): LogRequest<Params, Result> {
  return new RequestType(`mlirLens/log${name}`);
}

interface Filter {
  symbol?: string | undefined;
}

export const PASSES = request<object, { dumps: Dump[] }>("Passes");
export const SYMBOLS = request<object, { symbols: string[] }>("Symbols");
export const CHANGES = request<Filter & { done: number }, { changes: Change[]; done: number; total: number }>(
  "Changes",
);
export const DUMP = request<{ number: number }, { text: string }>("Dump");
export const EXTRACT = request<{ number: number }, { text: string }>("Extract");
export const DIFF = request<Filter & { number: number }, { before: Side; after: Side }>("Diff");
export const ORIGIN = request<OpPlace, { steps: Step[] }>("Origin");
export const FATE = request<OpPlace, { steps: Step[] }>("Fate");
export const SOURCE = request<OpPlace, { places: SourcePlace[] }>("Source");
