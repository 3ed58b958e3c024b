/** The page of the layout view. It holds none of the user's text, which reaches it only in messages. */
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The script and the style are inside it, so that the webview needs no right to load anything. */
export function page(extensionPath: string): string {
  const nonce = randomBytes(16).toString("base64");
  const bundled = (name: string) => readFileSync(join(extensionPath, "out/webview", name), "utf8");
  const policy = `default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="UTF-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Layout</title>
<style nonce="${nonce}">${bundled("style.css")}</style>
</head>
<body><script nonce="${nonce}">${bundled("main.js")}</script></body>
</html>`;
}
