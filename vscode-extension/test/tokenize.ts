/** Runs the grammars through the tokenizer that VS Code uses. */
import { readFileSync } from "node:fs";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

export interface Token {
  text: string;
  scopes: string[];
}

const sources: Record<string, string> = {
  "source.mlir": readFileSync("syntaxes/mlir.tmLanguage.json", "utf8"),
  "markdown.mlir.codeblock": readFileSync("syntaxes/markdown.tmLanguage.json", "utf8"),
  ...Object.fromEntries(
    ["llvm", "ptx", "amdgcn"].map((name) => [
      `source.mlir-lens.${name}`,
      readFileSync(`syntaxes/${name}.tmLanguage.json`, "utf8"),
    ]),
  ),
  // The injection needs only a host of this name, which knows fences of other languages.
  "text.html.markdown": JSON.stringify({
    scopeName: "text.html.markdown",
    patterns: [{ name: "markup.fenced_code.block.markdown", begin: "^(`{3,})", end: "^\\1$" }],
  }),
};

const registry = new Registry({
  onigLib: loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm")).then(() => ({
    createOnigScanner: (patterns) => new OnigScanner(patterns),
    createOnigString: (text) => new OnigString(text),
  })),
  loadGrammar: (scope) => Promise.resolve(sources[scope] ? parseRawGrammar(sources[scope], "grammar.json") : null),
  getInjections: (scope) => (scope === "text.html.markdown" ? ["markdown.mlir.codeblock"] : []),
});

export async function tokenize(text: string, scope = "source.mlir"): Promise<Token[]> {
  const grammar = await registry.loadGrammar(scope);
  if (grammar === null) {
    throw new Error(`no grammar for ${scope}`);
  }
  let state = INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({ text: line.slice(startIndex, endIndex).trim(), scopes }));
  });
}
