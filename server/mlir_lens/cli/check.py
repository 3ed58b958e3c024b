"""`mlir-lens check`"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from mlir_lens import dialects
from mlir_lens.cli.reporting import InputError, as_text, read_text, shown_name
from mlir_lens.document import Document
from mlir_lens.text.diagnostics import Severity


def _files(paths: Sequence[str]) -> Iterator[str]:
    for path in paths:
        yield from map(str, sorted(Path(path).rglob("*.mlir"))) if Path(path).is_dir() else [path]


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder of .mlir files, or - for stdin")
    status = 0
    for path in _files(parser.parse_args(arguments).paths):
        try:
            document = Document(read_text(path), dialects.upstream())
        except InputError as error:
            print(error)
            status = max(status, error.status)
            continue
        for diagnostic in document.diagnostics():
            print(as_text(shown_name(path), document.buffer, diagnostic))
            status = max(status, diagnostic.severity is Severity.ERROR)
    return int(status)
