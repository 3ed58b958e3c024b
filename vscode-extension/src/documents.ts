/** Which documents the server knows, and how it names places in them. */
import type * as vscode from "vscode";
import type { Place } from "./protocol";

export const BYTECODE_SCHEME = "mlir-bytecode";
export const DUMP_SCHEME = "mlir-dump";
export const SERVED_SCHEMES = ["file", "untitled", BYTECODE_SCHEME, DUMP_SCHEME];

export function isServed(document: vscode.TextDocument): boolean {
  return document.languageId === "mlir" && SERVED_SCHEMES.includes(document.uri.scheme);
}

export function placeIn(document: vscode.TextDocument, { line, character }: Place["position"]): Place {
  return { textDocument: { uri: document.uri.toString() }, position: { line, character } };
}
