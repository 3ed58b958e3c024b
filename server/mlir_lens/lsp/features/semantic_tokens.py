"""textDocument/semanticTokens/full, full/delta and range"""

import itertools
import re
from array import array
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, get_args
from weakref import WeakKeyDictionary

from lsprotocol import types

from mlir_lens.ide.semantic_tokens import Kind, Run, runs
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.positions import Positions
from mlir_lens.lsp.server import Server
from mlir_lens.text.edits import Span

_LEGEND = types.SemanticTokensLegend(list(get_args(Kind)), [types.SemanticTokenModifiers.Declaration.value])
_NUMBERS = {kind: number for number, kind in enumerate(get_args(Kind))}
_LINE_END = re.compile(r"\r\n?|\n")
_LONGEST_WHOLE_TEXT = 500_000
"""All the tokens of a longer one would hold the server up. Without them, editors ask for those in view."""


class _Step(NamedTuple):
    """A move through the text, as the protocol counts one: columns start again on each line."""

    lines: int
    columns: int

    def then(self, other: "_Step") -> "_Step":
        return other._replace(lines=self.lines + other.lines) if other.lines else _Step(self[0], self[1] + other[1])


class _Encoded(NamedTuple):
    """The tokens of a run, wherever it may lie."""

    first: _Step
    """From its start to its first token."""
    data: "array[int]"
    """Without that step."""
    rest: _Step
    """From the start of its last token to its end."""


_Piece = tuple[_Step, "array[int]"]


@dataclass
class _Answer:
    id: str = ""
    runs: dict[Hashable, _Encoded] = field(default_factory=dict)
    pieces: list[_Piece] = field(default_factory=list)


def _encode(run: Run, positions: Positions, has_literals: bool) -> _Encoded:
    text, (previous, end) = run.chunk.text, run.span
    is_ascii, units = text[previous:end].isascii(), positions.units
    line_starts = iter([*(found.end() for found in _LINE_END.finditer(text, previous, end)), end + 1])
    next_line, data = next(line_starts), list[int]()
    for start, stop, kind, is_definition in (*run.tokens(has_literals=has_literals), (end, end, "comment", False)):
        lines = 0
        while start >= next_line:
            lines, previous, next_line = lines + 1, next_line, next(line_starts)
        if is_ascii:
            data += lines, start - previous, stop - start, _NUMBERS[kind], is_definition
        else:
            data += lines, units(text[previous:start]), units(text[start:stop]), _NUMBERS[kind], is_definition
        previous = start
    return _Encoded(_Step(*data[:2]), array("I", data[2:-5]), _Step(*data[-5:-3]))


def _pieces(encoded: Iterable[_Encoded], step: _Step) -> list[_Piece]:
    """`step` leads to the start of the first."""
    pieces = []
    for first, data, rest in encoded:
        if data:
            pieces.append((step.then(first), data))
        step = rest if data else step.then(rest)
    return pieces


def _joined(pieces: Iterable[_Piece]) -> list[int]:
    joined: list[int] = []
    for step, data in pieces:
        joined += step
        joined += data
    return joined


def _edits(old: list[_Piece], new: list[_Piece]) -> list[types.SemanticTokensEdit]:
    shared = min(len(old), len(new))
    head = next((at for at in range(shared) if old[at] != new[at]), shared)
    tail = next((at for at in range(shared - head) if old[~at] != new[~at]), shared - head)
    start, removed = (sum(len(data) + 2 for _, data in part) for part in (old[:head], old[head : len(old) - tail]))
    added = _joined(new[head : len(new) - tail])
    return [types.SemanticTokensEdit(start, removed, added)] if removed or added else []


def register(server: Server) -> None:
    answers: WeakKeyDictionary[ClientFile, _Answer] = WeakKeyDictionary()
    ids = map(str, itertools.count())

    def encoded(file: ClientFile, span: Span) -> tuple[dict[Hashable, _Encoded], list[_Piece]]:
        # Where the client has a grammar, a token on a comment would hide the FileCheck lines that it colours.
        has_literals = not server.client_supports("text_document.semantic_tokens.augments_syntax_tokens")
        is_coloured = file.given and file.given.has_escapes
        known, found = answers.get(file, _Answer()).runs, [] if is_coloured else list(runs(file.document, span))
        keys = [run.key for run in found]
        in_order = [
            known.get(key) or _encode(run, file.positions, has_literals) for key, run in zip(keys, found, strict=True)
        ]
        start = file.positions.position(found[0].chunk.start + found[0].span.start if found else 0)
        return dict(zip(keys, in_order, strict=True)), _pieces(in_order, _Step(start.line, start.character))

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, _LEGEND)
    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA, _LEGEND)
    def whole(
        params: types.SemanticTokensParams | types.SemanticTokensDeltaParams,
    ) -> types.SemanticTokens | types.SemanticTokensDelta | None:
        if (file := server.file(params.text_document.uri)).document.buffer.length > _LONGEST_WHOLE_TEXT:
            return None
        old = answers.get(file)
        new = answers[file] = _Answer(next(ids), *encoded(file, Span(0, file.document.buffer.length)))
        if old and isinstance(params, types.SemanticTokensDeltaParams) and old.id == params.previous_result_id:
            return types.SemanticTokensDelta(_edits(old.pieces, new.pieces), new.id)
        return types.SemanticTokens(_joined(new.pieces), new.id)

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, _LEGEND)
    def in_range(params: types.SemanticTokensRangeParams) -> types.SemanticTokens:
        """The protocol allows tokens beyond the range."""
        file = server.file(params.text_document.uri)
        return types.SemanticTokens(_joined(encoded(file, file.positions.span(params.range))[1]))
