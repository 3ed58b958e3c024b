"""The output formats of `check`."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from mlir_lens.cli.reporting import FileError
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span
from mlir_lens.text.excerpts import as_text

_GITHUB_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "notice"}
_GITHUB_DATA = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_GITHUB_PROPERTY = {**_GITHUB_DATA, ord(":"): "%3A", ord(","): "%2C"}

Record = dict[str, Any]


class Format(NamedTuple):
    diagnostic: Callable[[str, Buffer, Diagnostic], str]
    failure: Callable[[str, FileError], str]
    opening: str = ""
    separator: str = ""
    ending: str = "\n"
    """What follows each entry."""
    closing: str = ""


def _range(start: tuple[int, int] | None, end: tuple[int, int] | None) -> Record:
    keys = ("line", "column", "end_line", "end_column")
    return dict(zip(keys, (*(start or (None, None)), *(end or (None, None))), strict=True))


def _place(buffer: Buffer, span: Span) -> Record:
    (line, column), (end_line, end_column) = map(buffer.position, span)
    return _range((line + 1, column + 1), (end_line + 1, end_column + 1))


def _record(name: str, buffer: Buffer, diagnostic: Diagnostic) -> Record:
    return {
        "file": name,
        **_place(buffer, diagnostic.span),
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "notes": [{**_place(buffer, span), "message": message} for span, message in diagnostic.notes],
        "fixes": [
            {
                "title": fix.title,
                "certain": fix.is_certain,
                "edits": [{**_place(buffer, Span(start, end)), "text": text} for start, end, text in fix.edits],
            }
            for fix in diagnostic.fixes
        ],
    }


def _failure_record(name: str, error: FileError) -> Record:
    place = _range(error.position, error.position)
    return {"file": name, **place, "severity": "error", "code": None, "message": error.reason, "notes": [], "fixes": []}


def _workflow_command(record: Record) -> str:
    """GitHub takes columns only for a range within one line."""
    properties = {"file": record["file"], "line": record["line"], "endLine": record["end_line"]}
    if record["line"] == record["end_line"]:
        properties |= {"col": record["column"], "endColumn": record["end_column"]}
    properties["title"] = record["code"]
    listed = ",".join(f"{key}={str(value).translate(_GITHUB_PROPERTY)}" for key, value in properties.items() if value)
    message = "\n".join([record["message"], *(f"line {note['line']}: {note['message']}" for note in record["notes"])])
    return f"::{_GITHUB_LEVELS[record['severity']]} {listed}::{message.translate(_GITHUB_DATA)}"


def _of_records(render: Callable[[Record], str]) -> Format:
    return Format(lambda *about: render(_record(*about)), lambda *about: render(_failure_record(*about)))


FORMATS = {
    "text": Format(as_text, lambda name, error: str(error)),
    "json": _of_records(lambda record: f"\n  {json.dumps(record)}")._replace(
        opening="[", separator=",", ending="", closing="\n]\n"
    ),
    "github": _of_records(_workflow_command),
}
