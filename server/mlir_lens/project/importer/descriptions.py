"""What records say in words, and where they are."""

import inspect
import re
from collections.abc import Container, Iterator, Sequence
from functools import cache
from pathlib import Path

from mlir_lens.catalog.importer.records import Dump, Record
from mlir_lens.catalog.schema import Description


@cache
def _lines(file: Path) -> list[str]:
    return file.read_text("utf-8", "replace").split("\n")


def _named_records(dump: Dump) -> Iterator[tuple[str, Record]]:
    yield from ((dialect["name"], dialect) for dialect in dump.all("Dialect"))
    yield from ((f"{op['opDialect']['name']}.{op['opName']}", op) for op in dump.all("Op"))
    for definition in (each for each in dump.all("AttrOrTypeDef") if each["mnemonic"]):
        sigil = "!" if definition.is_a("TypeDef") else "#"
        yield f"{sigil}{definition['dialect']['name']}.{definition['mnemonic']}", definition
    yield from ((f"{enum['cppNamespace']}::{enum['className']}", enum) for enum in dump.all("EnumInfo"))


def _place(record: Record, files: Sequence[Path]) -> tuple[Path, int, int]:
    """tblgen gives a file's name without its folder, and before LLVM 18 not even that."""
    name, _, number = (record["!locs"] or [":0"])[-1].rpartition(":")
    row = int(number) - 1
    namesakes = [file for file in files if file.name == Path(name).name and row < len(_lines(file))]
    lines = (
        [(file, row, _lines(file)[row]) for file in namesakes]
        if name
        else ((file, at, line) for file in files for at, line in enumerate(_lines(file)) if record.name in line)
    )
    definition = re.compile(rf"\bdef\s+({re.escape(record.name)})\b")
    for file, at, line in lines:
        if found := definition.search(line):
            return file, at, found.start(1)
    made_by_a_loop = (file for file in namesakes if "def" in _lines(file)[row])
    return (next(made_by_a_loop, namesakes[0]), row, 0) if namesakes else (files[0], 0, 0)


def descriptions_in(dump: Dump, files: Sequence[Path], but: Container[str]) -> Iterator[tuple[str, Description]]:
    """`files` are those that the dump was made from."""
    for name, record in _named_records(dump):
        if name not in but:
            file, line, column = _place(record, files)
            summary = " ".join((record["summary"] or "").split())
            details = inspect.cleandoc(record["description"] or "").strip()
            yield name, Description(summary=summary, details=details, file=str(file), line=line, column=column)
