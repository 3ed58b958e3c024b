"""Writes one release of the committed catalog from an installed MLIR."""

import argparse
import re
from pathlib import Path

from mlir_lens.catalog import passes, store
from mlir_lens.catalog.importer import import_files
from mlir_lens.catalog.importer.differences import difference
from mlir_lens.catalog.importer.passes import import_passes
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.files import write_whole
from mlir_lens.releases import BASE, towards

_NOT_IN_MLIR_OPT = {"vcix"}


def entry_points(include: Path) -> list[Path]:
    """The files that no other includes; the others do not all stand alone."""
    files = sorted(file for file in (include / "mlir/Dialect").rglob("*.td") if not file.name.endswith("Passes.td"))
    included = {name for file in files for name in re.findall(r'^include "([^"]+)"', file.read_text(), re.MULTILINE)}
    roots = [file for file in files if {file.name, file.relative_to(include).as_posix()}.isdisjoint(included)]
    return [include / "mlir/IR/BuiltinOps.td", *roots]


def files_of(release: int, dialects: dict[str, DialectFacts]) -> dict[str, str]:
    """By name. A release other than the base rests on its neighbour, as that is committed."""
    dialects = {name: facts for name, facts in dialects.items() if name not in _NOT_IN_MLIR_OPT}
    if release == BASE:
        return {f"{name}.json": store.serialize(facts) for name, facts in dialects.items()}
    neighbour = towards(BASE, release)
    changes = {name: difference(facts, store.load_dialect(name, neighbour)) for name, facts in dialects.items()}
    files = {f"{name}.json": store.serialize(change) for name, change in changes.items() if change}
    absent = sorted(store.dialect_names(neighbour) - dialects.keys())
    return files | ({store.ABSENT: "\n".join([*absent, ""])} if absent else {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=int)
    parser.add_argument(
        "prefix", type=Path, help="the folder that holds its bin/llvm-tblgen, bin/mlir-opt and include/"
    )
    parser.add_argument("--to", type=Path, default=store.DATA, help="write the catalog there")
    options = parser.parse_args()
    include, tblgen = options.prefix / "include", options.prefix / "bin/llvm-tblgen"
    files = files_of(options.release, import_files(entry_points(include), [include], str(tblgen)))
    neighbour = {} if options.release == BASE else passes.passes_of(towards(BASE, options.release))
    found = import_passes(include, str(tblgen), str(options.prefix / "bin/mlir-opt"))
    files[passes.FILE] = passes.serialize(found, neighbour)
    folder = options.to if options.release == BASE else options.to / str(options.release)
    folder.mkdir(exist_ok=True)
    for old in (*folder.glob("*.json"), *folder.glob(store.ABSENT)):
        old.unlink()
    for name, text in files.items():
        write_whole(folder / name, text.encode())


if __name__ == "__main__":
    main()
