"""`mlir-lens layout`"""

import argparse
import json
import os
import shutil
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from mlir_lens.cli.opening import add_release, add_trust, open_file, workspace_for
from mlir_lens.cli.reporting import STDIN, FileError, InputError
from mlir_lens.cli.streams import print_coloured, unguarded, wants_colour
from mlir_lens.document import Chunk
from mlir_lens.ide.layouts.asking import layout_of
from mlir_lens.ide.layouts.describing import Shown, as_json
from mlir_lens.ir import Attribute, Type
from mlir_lens.passes.patterns import Refusal
from mlir_lens.syntax.grammars.builtin_reader import BuiltinReader
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span
from mlir_lens.text.excerpts import as_text
from mlir_lens.text.suggestions import closest
from mlir_lens.workspace import File

_NAME = "<type>"
_NARROWEST = 30


def _options(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> argparse.Namespace:
    parser.add_argument("type", metavar="TENSOR-TYPE", help="with its layout; 'FROM -> TO' is a conversion")
    parser.add_argument("result", metavar="TO", nargs="?", help="the type that it is converted to")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--file", help="the file that defines its aliases, such as #blocked, or - for standard input")
    parser.add_argument(
        "--line", type=int, metavar="N", help="if the file has several programs, a line of the one meant"
    )
    parser.add_argument("--all", action="store_true", help="draw each element in a cell of its own, with its register")
    add_release(parser)
    add_trust(parser)
    given = parser.parse_intermixed_args(arguments)
    if given.line is not None and given.file is None:
        parser.error("--line needs --file")
    return given


class _MissingAlias(InputError):
    pass


class _TypeReader(BuiltinReader):
    """Reads an argument with the aliases of one program."""

    def __init__(self, text: str, chunk: Chunk, file_name: str | None, names: Collection[str]) -> None:
        """`names` are those of the whole file's aliases."""
        super().__init__(text, chunk.context)
        self._source, self._file_name, self._names = chunk.source, file_name, names
        self._missing: ParseError | None = None
        """The syntax of an unknown dialect passes over such an error."""

    def alias(self, name: str, span: Span) -> Type | Attribute:
        if (found := self._source.alias_named(name)) and found.value is not None:
            return found.value
        if found:
            reason = f"the definition of '{name}' in {self._file_name} has an error"
        elif name in self._names:
            reason = f"no program of {self._file_name} defines '{name}' together with the other aliases"
        elif self._file_name:
            similar = closest(name, self._names)
            reason = f"{self._file_name} does not define '{name}'" + f"; did you mean '{similar}'?" * bool(similar)
        else:
            reason = f"'{name}' is an alias; name the file that defines it with --file"
        self._missing = self.plain_error(reason, span)
        raise self._missing

    def _shown(self) -> Shown:
        start = self.pos
        type = self.type()
        try:
            return Shown(" ".join(self.text[start : self.last_end].split()), layout_of(type, self._source.context))
        except Refusal as refusal:
            raise self._missing or self.plain_error(str(refusal), Span(start, self.last_end)) from None

    def layouts(self) -> list[Shown]:
        """Raises `InputError`."""
        try:
            found = [self._shown()]
            found += [self._shown()] if self.accept("->") else []
            if self.pos < len(self.text):
                raise self.plain_error("expected nothing after the type")
        except ParseError as error:
            fault = error.diagnostic or Diagnostic(Span(0, len(self.text)), "mlir-lens cannot read this type")
            kind = _MissingAlias if error is self._missing else InputError
            raise kind(as_text(_NAME, Buffer(self.text), fault)) from None
        return found


def _programs(file: File, line: int | None) -> list[Chunk]:
    document = file.document
    if line is None:
        return document.chunks
    if not 1 <= line <= document.buffer.line_of(document.buffer.length) + 1:
        raise FileError(file.name, f"it has no line {line}", status=2)
    return [document.chunk_at(document.buffer.line_span(line - 1).start)]


def _layouts(file: File, given: argparse.Namespace) -> list[Shown]:
    """Each program of a file has its own aliases. Those that define the ones in use must agree."""
    found: dict[tuple[Shown, ...], int] = {}
    errors: list[InputError] = []
    texts = [given.type] if given.result is None else [given.type, given.result]
    programs = _programs(file, given.line)
    names = dict.fromkeys(name for chunk in programs for name in chunk.source.aliases)
    for chunk in programs:
        try:
            readers = (_TypeReader(text, chunk, given.file and file.name, names) for text in texts)
            shown = (each for reader in readers for each in reader.layouts())
            found.setdefault(tuple(shown), file.document.buffer.line_of(chunk.start + len(chunk.text) // 2) + 1)
        except InputError as error:
            errors.append(error)
        if len(found) > 1:
            lines = " or ".join(f"--line {line}" for line in found.values())
            raise FileError(
                file.name, f"its programs give this type different layouts; choose one, as with {lines}", status=2
            )
    if not found:
        raise min(errors, key=lambda error: isinstance(error, _MissingAlias))
    return list(next(iter(found)))


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    given = _options(parser, arguments)
    workspace = workspace_for(given)
    file = workspace.open(Path(STDIN), _NAME, "") if given.file is None else open_file(workspace, given.file)
    shown = _layouts(file, given)
    if len(shown) > 2:
        parser.error("a conversion has two types")
    if len({each.layout.shape for each in shown}) > 1:
        raise InputError(f"error: a conversion keeps the shape, but {shown[0].type} and {shown[1].type} differ in it")
    if given.format == "json":
        print(json.dumps(as_json(shown[0]) if len(shown) == 1 else [*map(as_json, shown)]))
        return 0
    from mlir_lens.ide.layouts.drawing import DEFAULT_WIDTH, drawing  # start-up time counts

    is_sized = unguarded(sys.stdout).isatty() or "COLUMNS" in os.environ
    width = max(shutil.get_terminal_size((DEFAULT_WIDTH, 0)).columns, _NARROWEST) if is_sized else DEFAULT_WIDTH
    print_coloured(drawing(shown, width, has_colour=wants_colour(), is_full=given.all))
    return 0
