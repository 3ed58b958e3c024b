"""Reduces TableGen files to the catalog's facts."""

import json
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from mlir_lens import process
from mlir_lens.catalog.importer.attrs_and_types import attr_or_type_facts
from mlir_lens.catalog.importer.ops import op_facts
from mlir_lens.catalog.importer.records import Dump, Names, Record
from mlir_lens.catalog.importer.tables import Tables
from mlir_lens.catalog.schema import DialectFacts, empty_dialect

_TBLGEN_SECONDS = 120

Guard = Callable[[Record], AbstractContextManager[object]]
"""Surrounds the reduction of one record, and may let the rest go on where that fails."""


def dump_of(file: Path, includes: Sequence[Path], tblgen: str) -> Dump:
    command = [tblgen, "--dump-json", *(f"-I{folder}" for folder in includes), str(file.absolute())]
    return Dump(json.loads(process.run(command, seconds=_TBLGEN_SECONDS)))


def import_files(files: Iterable[Path], includes: Sequence[Path], tblgen: str) -> dict[str, DialectFacts]:
    with ThreadPoolExecutor(2) as pool:
        return import_dumps(list(pool.map(lambda file: dump_of(file, [*includes, file.parent], tblgen), files)))


def import_dumps(dumps: Sequence[Dump], guard: Guard = nullcontext) -> dict[str, DialectFacts]:
    """Every dialect that the files define or include. Of two definitions of one name, the first counts."""
    dialects: dict[str, DialectFacts] = {}
    names = Names(dumps)
    for dump in dumps:
        _absorb(dump, names, dialects, guard)
    return {name: facts for name, facts in dialects.items() if facts["ops"] or facts["types"] or facts["attributes"]}


def _absorb(dump: Dump, names: Names, dialects: dict[str, DialectFacts], guard: Guard) -> None:
    tables: dict[str, Tables] = {}

    def tables_of(dialect: str) -> Tables:
        if dialect not in tables:
            tables[dialect] = Tables(names, dialects.setdefault(dialect, empty_dialect()))
        return tables[dialect]

    for op in dump.all("Op"):
        table = tables_of(op["opDialect"]["name"])
        if op["opName"] not in table.facts["ops"]:
            with guard(op):
                table.facts["ops"][op["opName"]] = op_facts(op, table)
    for definition in dump.all("AttrOrTypeDef"):
        if definition["mnemonic"] and definition["dialect"]["name"] != "builtin":
            table = tables_of(definition["dialect"]["name"])
            known = table.facts["types"] if definition.is_a("TypeDef") else table.facts["attributes"]
            if definition["mnemonic"] not in known:
                with guard(definition):
                    known[definition["mnemonic"]] = attr_or_type_facts(definition, table)
