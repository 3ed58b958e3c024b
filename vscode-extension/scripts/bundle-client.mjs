// Bundles src/ into out/extension.js, and lists what went into it for gather-notices.mjs.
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
