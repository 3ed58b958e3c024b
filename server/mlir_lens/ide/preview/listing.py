"""The text of a rewritten draft, and which lines of the source each of its lines comes from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens.document import Chunk
from mlir_lens.document.rewriting.comments import after_comment
from mlir_lens.document.rewriting.draft import Draft
from mlir_lens.document.walking import own_spans
from mlir_lens.ir import Block, Operation
from mlir_lens.syntax.tree.items import LabelItem, OpItem
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, Span, apply_edits

_LEADING_COMMENTS = re.compile(r"\A(?:[ \t]*+(?://.*)?\n)*+")


class Lines(NamedTuple):
    """Both are included, and count from zero."""

    first: int
    last: int


class Listing(NamedTuple):
    text: str
    origins: list[Lines | None]
    """For each line of the text. Comments and closing braces have none."""


def excerpt(draft: Draft, edits: Sequence[Edit]) -> str:
    """The chunk's text after the edits, without the file's opening comments and the ops that were not copied."""
    text = draft.chunk.text
    cuts = []
    for item in (item for op in draft.walk() if (item := _left_out(draft, op))):
        start, end = item.span
        previous_end = start - item.lead
        cuts.append(Edit(previous_end and after_comment(text, previous_end), after_comment(text, end), ""))
    kept = [edit for edit in edits if not any(cut.start < edit.start < cut.end for cut in cuts)]
    shown = re.sub(r"\r\n?", "\n", apply_edits(text, [*kept, *cuts]))
    return _LEADING_COMMENTS.sub("", shown).rstrip() + "\n"


def _left_out(draft: Draft, op: Operation) -> OpItem | None:
    return draft.text_of(op) if draft.is_header(op) and draft.is_in_its_place(op) else None


def listing_of(draft: Draft, edits: Sequence[Edit], source: Buffer) -> Listing:
    """Reading the text back gives ops in the order of the draft's, which know where they came from."""
    text = excerpt(draft, edits)
    reread, buffer = Chunk(text, draft.chunk.context), Buffer(text)
    origins: list[Lines | None] = [None] * (buffer.line_count - 1)
    # The renderer writes out a module that has come to launch kernels.
    top = reread.program if draft.becomes_a_container(draft.root) else reread.module
    for made, read in _counterparts(draft, draft.root, top, []):
        if isinstance(made.origin, OpItem | LabelItem) and isinstance(read.origin, OpItem | LabelItem):
            origin = _lines(source, next(own_spans(made.origin)).shifted(draft.chunk.start))
            first, last = _lines(buffer, next(own_spans(read.origin)))
            origins[first : last + 1] = [origin] * (last + 1 - first)
    return Listing(text, origins)


_Pair = tuple[Operation, Operation] | tuple[Block, Block]


def _counterparts(draft: Draft, made: Operation, read: Operation, found: list[_Pair]) -> list[_Pair]:
    """They are added to `found`, since a generator would hand each one up through all the levels of a nest."""
    for regions in zip(made.regions, read.regions, strict=False):
        for block, read_block in zip(*(region.blocks for region in regions), strict=False):
            found.append((block, read_block))
            shown = (op for op in block.ops if not _left_out(draft, op))
            for op, read_op in zip(shown, read_block.ops, strict=False):
                found.append((op, read_op))
                _counterparts(draft, op, read_op, found)
    return found


def _lines(buffer: Buffer, span: Span) -> Lines:
    return Lines(buffer.line_of(span.start), buffer.line_of(span.end))
