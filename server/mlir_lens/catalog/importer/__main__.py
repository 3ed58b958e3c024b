"""Rebuilds the committed catalog from an installed MLIR: `python -m mlir_lens.catalog.importer [FOLDER]`."""

import argparse
import re
from pathlib import Path

from mlir_lens import process
from mlir_lens.catalog import store
from mlir_lens.catalog.importer import import_files
from mlir_lens.files import write_whole

_NOT_IN_MLIR_OPT = {"vcix"}


def entry_points(include: Path) -> list[Path]:
    """The files that no other includes; the others do not all stand alone."""
    files = sorted(file for file in (include / "mlir/Dialect").rglob("*.td") if not file.name.endswith("Passes.td"))
    included = {name for file in files for name in re.findall(r'^include "([^"]+)"', file.read_text(), re.MULTILINE)}
    roots = [file for file in files if {file.name, file.relative_to(include).as_posix()}.isdisjoint(included)]
    return [include / "mlir/IR/BuiltinOps.td", *roots]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=store.DATA)
    folder = parser.parse_args().folder
    include = Path(process.run(["llvm-config-22", "--includedir"], seconds=10).decode().strip())
    for name, facts in import_files(entry_points(include), [include], "llvm-tblgen-22").items():
        if name not in _NOT_IN_MLIR_OPT:
            write_whole(folder / f"{name}.json", store.serialize(facts).encode())


if __name__ == "__main__":
    main()
