// Bundles src/ into out/extension.js, and lists what went into it for gather-notices.mjs.
// The layout view goes from webview/ into out/webview/, and uses no package.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "out/extension.js",
  bundle: true,
  minify: true,
  keepNames: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

writeFileSync("out/inputs.json", JSON.stringify(Object.keys(metafile.inputs)));

await build({
  entryPoints: ["webview/main.ts", "webview/style.css"],
  outdir: "out/webview",
  bundle: true,
  minify: true,
  target: "chrome122",
});
