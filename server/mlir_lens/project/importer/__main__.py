"""Takes the units and the tblgen programs on standard input, and writes what is imported, both as JSON."""

import json
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager
from pathlib import Path

from mlir_lens.catalog.importer import dump_of, import_dumps
from mlir_lens.catalog.importer.records import Dump, Record
from mlir_lens.catalog.schema import Description
from mlir_lens.process import ProcessError
from mlir_lens.project.importer.descriptions import descriptions_in
from mlir_lens.project.importer.pruning import prune
from mlir_lens.project.importing import Imported
from mlir_lens.project.sources import Unit

_ERROR = re.compile(r"^.*\berror: .*", re.MULTILINE)


def _dump(unit: Unit, tblgens: Sequence[str]) -> Dump | ProcessError:
    errors = []
    for tblgen in tblgens:
        try:
            return dump_of(unit.file, unit.includes, tblgen)
        except ProcessError as error:
            errors.append(error)
        except ValueError:
            errors.append(ProcessError(f"{tblgen} did not write JSON"))
    return errors[0]


def _import(units: Sequence[Unit], tblgens: Sequence[str]) -> Imported:
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(zip(units, pool.map(lambda unit: _dump(unit, tblgens), units), strict=True))
    dumps = [(unit, dump) for unit, dump in outcomes if isinstance(dump, Dump)]
    failures = [(unit, error) for unit, error in outcomes if isinstance(error, ProcessError)]
    partial: set[str] = set()
    problems: dict[str, str] = {}
    for unit, error in failures:
        cause = found[0].strip() if (found := _ERROR.search(error.log)) else str(error)
        problems.setdefault(cause, f"{unit.file.name} was not loaded: {cause}")

    @contextmanager
    def guard(record: Record) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # another MLIR's records may have any shape
            dialect = (record["opDialect"] or record["dialect"])["name"]
            partial.add(dialect)
            problems.setdefault(dialect, f"{record.name} is not understood, so it is not checked: {error!r}")

    dialects = import_dumps([dump for _, dump in dumps], guard)
    prune(dialects)
    descriptions: dict[str, Description] = {}
    for unit, dump in dumps:
        descriptions.update(descriptions_in(dump, unit.closure, but=descriptions))
        partial.update(each["name"] for each in dump.all("Dialect") if each["isExtensible"])
    # The ops of a dialect may be in a file that has failed, or in one that is not listed.
    lost = {str(file) for unit, _ in failures for file in unit.closure}
    partial.update(name for name, facts in dialects.items() if not facts["ops"])
    partial.update(name for name, each in descriptions.items() if name in dialects and each["file"] in lost)
    return Imported(
        dialects=dialects,
        descriptions=descriptions,
        partial=sorted(partial),
        problems=list(problems.values()),
        is_repeatable=all(error.status == 1 for _, error in failures),
    )


def main() -> None:
    job = json.load(sys.stdin)
    units = [Unit(Path(file), *(tuple(map(Path, paths)) for paths in rest)) for file, *rest in job["units"]]
    with tempfile.TemporaryDirectory() as empty, chdir(empty):  # tblgen looks in the current folder first
        json.dump(_import(units, job["tblgens"]), sys.stdout)


if __name__ == "__main__":
    main()
