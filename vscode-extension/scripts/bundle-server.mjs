// Installs the project's wheel and its dependencies into out/server/, beside the launcher.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { delimiter, resolve } from "node:path";

const root = resolve("..");
const [inVenv, onPath] =
  process.platform === "win32" ? [".venv/Scripts/python.exe", "python"] : [".venv/bin/python", "python3"];
const venv = resolve(root, inVenv);
const python = process.env.PYTHON ?? (existsSync(venv) ? venv : onPath);

// It must run under any Python, so pip must refuse any dependency with native code.
const purePython = ["--only-binary=:all:", "--implementation=py", "--abi=none", "--platform=any", "--python-version=3.11"];
const quiet = ["--quiet", "--disable-pip-version-check", "--no-warn-conflicts"];

rmSync("out/server", { recursive: true, force: true });
execFileSync(python, ["-m", "pip", "install", "--target=out/server/lib", "--no-compile", ...purePython, ...quiet, root], {
  stdio: "inherit",
  env: { ...process.env, MLIR_LENS_COMPILE: "0" },
});
// Each Python finds its own compiled modules by their suffix, or else runs the sources beside them.
for (const wheel of process.env.MLIR_LENS_WHEELS?.split(delimiter) ?? []) {
  execFileSync(python, ["-m", "zipfile", "--extract", wheel, "out/server/lib"], { stdio: "inherit" });
}

// These hold paths of the machine that built them.
rmSync("out/server/lib/bin", { recursive: true, force: true });
for (const folder of readdirSync("out/server/lib").filter((name) => name.endsWith(".dist-info"))) {
  rmSync(`out/server/lib/${folder}/direct_url.json`, { force: true });
}
// The server uses neither, and each has a file under another licence than Lark's own.
for (const folder of ["tools", "__pyinstaller"]) {
  rmSync(`out/server/lib/lark/${folder}`, { recursive: true, force: true });
}
for (const script of ["launch.py", "extras.py"]) {
  copyFileSync(`python/${script}`, `out/server/${script}`);
}
