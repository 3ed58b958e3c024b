"""The hover text and the inlay hints of plug-ins."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mlir_lens.document import Chunk, Document
from mlir_lens.document.plugins.answering import answers, plugins_about, plugins_for
from mlir_lens.document.plugins.source_view import SourceView, answers_in
from mlir_lens.document.walking import chunks_meeting, items_meeting
from mlir_lens.ide.markdown import paragraphs
from mlir_lens.ir import Attribute, Operation, Type
from mlir_lens.ir.hooks import Hook
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.edits import Span


class Hint(NamedTuple):
    label: str
    tooltip: str = ""
    """Markdown."""


OpHelp: Hook[Callable[[Operation, SourceView], str | None]] = Hook()
TypeHelp: Hook[Callable[[Type], str | None]] = Hook()
AttributeHelp: Hook[Callable[[Attribute], str | None]] = Hook()
OpHint: Hook[Callable[[Operation, SourceView], Hint | None]] = Hook()


def help_on_op(chunk: Chunk, op: Operation) -> str:
    view = SourceView(chunk.source)
    return "" if chunk.has_error(op) else paragraphs(*(each(op, view) for each in answers_in(view, OpHelp, op.name)))


def help_on(value: Type | Attribute, context: Context) -> str:
    plugins = plugins_about(value, context)
    if isinstance(value, Type):
        return paragraphs(*(each(value) for each in answers(plugins, TypeHelp)))
    return paragraphs(*(each(value) for each in answers(plugins, AttributeHelp)))


def plugin_hints(document: Document, span: Span) -> Iterator[tuple[int, Hint]]:
    """Each with its offset, which is the end of its op's name."""
    for chunk, part in chunks_meeting(document, span):
        if not plugins_for(chunk.context, chunk.source.foreign):
            continue
        view = SourceView(chunk.source)
        for item, _ in items_meeting(chunk.source.root, part):
            if not (isinstance(item, OpItem) and (hinters := answers_in(view, OpHint, item.op.name))):
                continue
            if part.touches(end := item.name_span.end) and not chunk.has_error(item.op):
                hints = filter(None, (hinter(item.op, view) for hinter in hinters))
                yield from ((chunk.start + end, hint) for hint in hints)
