import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { bundledPython, resolveLaunch } from "../src/launch";
import { environmentFor } from "../src/paths";
import { Pip } from "../src/pip";
import { type Command, findPython, usualPythons } from "../src/python";

const scratch = mkdtempSync(join(tmpdir(), "mlir-lens-"));
after(() => rmSync(scratch, { recursive: true }));

const extension = join(scratch, "extension");
const installation = { extension, storage: join(scratch, "storage") };
const folder = join(scratch, "work $& space");
const trusted = { folders: [folder], trusted: true };
const untrusted = { folders: [folder], trusted: false };
mkdirSync(extension);

function write(file: string, text: string): string {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

function printing(banner: string, stream = "log"): Command {
  return [process.execPath, write(join(scratch, `${banner}.js`), `console.${stream}("${banner}")`)];
}

test("the first Python that is new enough is chosen", async () => {
  const good = printing("Python 3.11.0");
  const candidates: Command[] = [[join(scratch, "absent")], printing("Python 3.9.2"), good, printing("Python 3.13.1")];
  assert.deepEqual(await findPython(candidates, scratch, process.env), good);
});

test("with no usable Python, the message says what was found and what to do", async () => {
  const candidates = [printing("Python 3.10.4"), printing("Python 2.7.18", "error"), printing("Ruby 3.12")];
  await assert.rejects(
    findPython(candidates, scratch, process.env),
    /needs Python 3.11 or newer.* is Python 3.10,.* is Python 2.7,.* is not Python.*set mlirLens.python/,
  );
});

test("Windows tries its launcher before the names that may be Store shortcuts", () => {
  assert.deepEqual(usualPythons("win32")[0], ["py", "-3"]);
});

test("a configured Python that is missing is reported, not replaced", async () => {
  await assert.rejects(resolveLaunch({ python: "~/absent", command: [] }, trusted, installation), (error: Error) =>
    error.message.includes(`${homedir()}/absent was not found`),
  );
});

test("a configured server has its paths expanded", async () => {
  const command = ["bin/server", "--root=${workspaceFolder}", "~/log", "~other", "a~"];
  assert.deepEqual(await resolveLaunch({ python: "", command }, trusted, installation), {
    command: [join(folder, "bin", "server"), `--root=${folder}`, `${homedir()}/log`, "~other", "a~"],
    cwd: folder,
    env: { ...process.env },
  });
});

test("nothing in an untrusted folder is run", async () => {
  for (const settings of [
    { python: "${workspaceFolder}/.venv/bin/python", command: [] },
    { python: ".venv/bin/python", command: [] },
    { python: join(folder, ".venv/bin/python"), command: [] },
    { python: "", command: ["python3", "${workspaceFolder}/server.py"] },
  ]) {
    await assert.rejects(resolveLaunch(settings, untrusted, installation), /untrusted folder/);
  }
  const launch = await resolveLaunch({ python: "", command: ["mlir-lens", "serve"] }, untrusted, installation);
  assert.deepEqual([launch.command, launch.cwd], [["mlir-lens", "serve"], extension]);
});

test("no search path leads into an untrusted folder", async () => {
  const planted = write(join(folder, "bin", "python3"), "#!/bin/sh\necho Python 3.99.0\n");
  chmodSync(planted, 0o755);
  symlinkSync(dirname(planted), join(scratch, "link"));
  const list = ["", ".", "bin", dirname(planted), join(scratch, "link"), `${folder}-beside`].join(delimiter);
  const inherited = { PATH: list, PYTHONPATH: list, OTHER: list };
  const secondFolder = { folders: [join(scratch, "first"), folder], trusted: false };

  const env = environmentFor(secondFolder, inherited);
  assert.deepEqual(env, { PATH: `${folder}-beside`, PYTHONPATH: `${folder}-beside`, OTHER: list });
  await assert.rejects(findPython([["python3"]], folder, env), /was not found/);
  assert.deepEqual(await findPython([["python3"]], folder, environmentFor(trusted, inherited)), ["python3"]);
});

test("settings that cannot be used are explained", async () => {
  const resolve = (python: unknown, command: unknown) =>
    resolveLaunch({ python, command }, { folders: [], trusted: true }, installation);
  await assert.rejects(resolve("${workspaceFolder}/python", []), /Open a folder/);
  await assert.rejects(resolve(3.11, []), /must be a string/);
  for (const command of ["mlir-lens serve", [""], ["mlir-lens", 1]]) {
    await assert.rejects(resolve("", command), /must be a program and its arguments/);
  }
});

test("the bundled server imports only from its bundle and the standard library", async () => {
  const bundle = join(extension, "out", "server");
  write(join(bundle, "lib", "mlir_lens", "__init__.py"), "");
  write(join(bundle, "lib", "mlir_lens", "extras.py"), "PACKAGES = {}");
  write(join(bundle, "lib", "mlir_lens", "__main__.py"), "import sys; print(*sys.argv[1:], *sys.path, sep='\\n')");
  ["launch.py", "extras.py"].forEach((script) => copyFileSync(`python/${script}`, join(bundle, script)));
  write(join(folder, "mlir_lens.py"), "print('from the folder')");

  const [program, ...args] = (await resolveLaunch({ python: "", command: [] }, trusted, installation)).command;
  const output = execFileSync(program, args, { cwd: folder, env: { ...process.env, PYTHONPATH: folder } });

  const [argument, ...importPath] = output.toString().trim().split(/\r?\n/);
  assert.equal(argument, "serve");
  assert.deepEqual(
    importPath.filter((entry) => ["", folder].includes(entry) || entry.endsWith("-packages")),
    [],
  );
});

test("an extra is installed where the bundled server finds it, whole or not at all", async () => {
  const bundle = join(extension, "out", "server");
  write(join(bundle, "lib", "mlir_lens", "extras.py"), "PACKAGES = {'isa': ['native<2,>=1'], 'cuda': ['absent>=1']}");
  write(join(bundle, "lib", "mlir_lens", "__main__.py"), "import native; print(native.REQUIREMENT)");
  ["launch.py", "extras.py"].forEach((script) => copyFileSync(`python/${script}`, join(bundle, script)));
  const settings = { python: "", command: [] };
  const python = await bundledPython(settings, trusted, installation);
  assert.ok(python);
  const withMockPip = write(
    join(scratch, "python.js"),
    `const args = process.argv.slice(2), [program, ...options] = ${JSON.stringify(python)};
    const target = args.find((arg) => arg.startsWith("--target="))?.slice(9);
    if (!target) require("child_process").execFileSync(program, [...options, ...args], { stdio: "inherit" });
    else require("fs").writeFileSync(target + "/native.py", "REQUIREMENT = " + JSON.stringify(args.at(-1)));
    if (args.at(-1) === "absent>=1") console.error("ERROR: no wheel\\n[notice] chatter"), process.exit(1);`,
  );
  const pip = new Pip([process.execPath, withMockPip], installation, process.env);

  const [[requirement, place] = ["", ""], ...others] = [...(await pip.missing("isa")), ...(await pip.missing("cuda"))];
  await pip.install(requirement, place);
  assert.equal(others.length, 1);
  for (const other of others) {
    await assert.rejects(pip.install(...other), { message: "no wheel" });
  }

  assert.equal(readdirSync(dirname(place)).length, 1);
  assert.equal((await pip.missing("isa")).size, 0);
  const [program, ...args] = (await resolveLaunch(settings, trusted, installation)).command;
  assert.equal(execFileSync(program, args).toString().trim(), "native<2,>=1");
  assert.equal(await bundledPython({ python: "", command: ["mlir-lens", "serve"] }, trusted, installation), undefined);
});
