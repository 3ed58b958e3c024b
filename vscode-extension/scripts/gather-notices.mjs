// Puts our licence in the extension, and those of the npm and Python packages that the two bundles hold.
import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const LIBRARIES = "out/server/lib";
const read = (file) => readFileSync(file, "utf8");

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
  const { name, version } = JSON.parse(read(join(folder, "package.json")));
  return notice(`${name} ${version} (npm)`, folder, readdirSync(folder));
}

function pythonNotice(distInfo) {
  const folder = join(LIBRARIES, distInfo);
  const nameAndVersion = basename(distInfo, ".dist-info").replace("-", " ");
  return notice(`${nameAndVersion} (Python)`, folder, readdirSync(folder, { recursive: true }));
}

const packageOf = (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [];
const npmPackages = [...new Set(JSON.parse(read("out/inputs.json")).flatMap(packageOf))];
const pythonPackages = readdirSync(LIBRARIES).filter((name) => /^(?!mlir_lens-).*\.dist-info$/.test(name));

const notices = [...npmPackages.sort().map(npmNotice), ...pythonPackages.sort().map(pythonNotice)];
writeFileSync("THIRD-PARTY-NOTICES.txt", ["MLIR Lens bundles these packages.", ...notices].join("\n\n"));
for (const name of ["LICENSE", "NOTICE"]) {
  copyFileSync(join("..", name), name);
}
