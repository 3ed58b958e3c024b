// Puts our licence in the extension, and those of the npm and Python packages that the two bundles hold.
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";

const LIBRARIES = "out/server/lib";
const read = (file) => readFileSync(file, "utf8");
const manifestOf = (folder) => JSON.parse(read(join(folder, "package.json")));

function notice(title, folder, entries) {
  const files = entries
    .filter((entry) => /^(licen[cs]e|notice|copying|third-?party-?notices)/i.test(basename(entry)))
    .map((entry) => join(folder, entry))
    .filter((file) => statSync(file).isFile());
  if (files.length === 0) {
    throw new Error(`${title} is bundled, but ${folder} has no licence file`);
  }
  return [`======== ${title} ========`, ...files.sort().map(read)].join("\n\n");
}

function npmNotice(folder) {
  const { name, version } = manifestOf(folder);
  return notice(`${name} ${version} (npm)`, folder, readdirSync(folder));
}

function pythonNotice(distInfo) {
  const folder = join(LIBRARIES, distInfo);
  const nameAndVersion = basename(distInfo, ".dist-info").replace("-", " ");
  return notice(`${nameAndVersion} (Python)`, folder, readdirSync(folder, { recursive: true }));
}

function dependenciesOf(folder) {
  const { paths } = createRequire(join(folder, "package.json")).resolve;
  const find = (name) => paths(name).map((modules) => join(modules, name)).find(existsSync);
  return Object.keys(manifestOf(folder).dependencies ?? {}).map(find);
}

const packageOf = (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [];
const npmPackages = new Set(JSON.parse(read("out/inputs.json")).flatMap(packageOf).map((folder) => resolve(folder)));
// A package may come with its dependencies bundled already, where esbuild does not see them.
for (const folder of npmPackages) {
  dependenciesOf(folder).forEach((each) => npmPackages.add(each));
}
const pythonPackages = readdirSync(LIBRARIES).filter((name) => /^(?!mlir_lens-).*\.dist-info$/.test(name));

const notices = [...[...npmPackages].sort().map(npmNotice), ...pythonPackages.sort().map(pythonNotice)];
writeFileSync("THIRD-PARTY-NOTICES.txt", ["MLIR Lens bundles these packages.", ...notices].join("\n\n"));
for (const name of ["LICENSE", "NOTICE"]) {
  copyFileSync(join("..", name), name);
}
