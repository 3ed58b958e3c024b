"""Tells, from one item alone, whether an earlier release accepts what the text's own does not."""

from collections.abc import Iterator

from mlir_lens import releases
from mlir_lens.document.acceptance import accepts
from mlir_lens.document.chunk import Chunk
from mlir_lens.ir import OpaqueType
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.trail import Borrowed, Foreign
from mlir_lens.syntax.tree.items import AliasItem, Item, LabelItem, OpItem, Reading
from mlir_lens.syntax.tree.marking import Rereader
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span


def earlier(goal: Context) -> Iterator[Context]:
    """The nearest first."""
    return map(goal.under, range(goal.number - 1, releases.ALL.start - 1, -1))


def _reads_on_to(end: int, item: Item, chunk: Chunk, release: Context) -> bool:
    """How far a broken op reaches is a guess, so the next item is in sight too."""
    start, following = item.start, item.body.after(item)
    origin = chunk.source.pieces.whole_lines(start, start).start
    sight = following.span.end if following and not following.bodies else end
    reader = Rereader(chunk.source, item, Span(origin, max(sight, end)), release)
    reader.heeds_doubts = True
    reader.advance(start - origin)
    read = reader.item(is_top_level=item.body is chunk.source.root)
    is_skipped = isinstance(read, OpItem) and read.form.reading is Reading.TOLERANT
    unread = {each.text[1:].partition(".")[0] for _, each, _ in reader.marks or () if isinstance(each, OpaqueType)}
    is_skipped |= any(release.has_dialect(each) and not chunk.context.has_dialect(each) for each in unread)
    is_broken = any(isinstance(trace, Diagnostic) for trace in read.traces)
    return not is_skipped and not is_broken and origin + reader.last_end >= end


def outdated_item(chunk: Chunk, blamed: Item) -> Item | None:
    """The item itself, or the op before it, if that was taken to stop early."""
    if not isinstance(blamed, OpItem | AliasItem | LabelItem):
        return None
    others = list(earlier(chunk.context))
    if foreign := {trace.dialect for trace in blamed.traces if isinstance(trace, Foreign)}:
        others = [each for each in others if foreign & each.dialect_names] or others * (blamed in chunk.source.broken)
    if (foreign and others) or any(isinstance(trace, Diagnostic | Borrowed) for trace in blamed.traces):
        is_remnant = isinstance(blamed, OpItem) and not blamed.form.name_length
        item = (blamed.body.before(blamed) if is_remnant else None) or blamed
        return item if any(_reads_on_to(blamed.span.end, item, chunk, each) for each in others) else None
    if not isinstance(blamed, OpItem) or not chunk.verdicts.has_error(blamed.op):
        return None
    return blamed if any(accepts(each, chunk.source, blamed.op) for each in earlier(chunk.context)) else None
