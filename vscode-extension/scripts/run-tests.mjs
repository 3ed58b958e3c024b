// Compiles test/*.test.ts, which Node 20 cannot run directly, and runs the result.
import { spawnSync } from "node:child_process";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["test/*.test.ts"],
  outdir: "out/test",
  bundle: true,
  packages: "external",
  platform: "node",
  sourcemap: "inline",
  metafile: true,
});

const args = ["--enable-source-maps", "--test", "--test-reporter=spec", ...Object.keys(metafile.outputs)];
process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
