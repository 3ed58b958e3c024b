"""Show Layout: the layouts at a place, with their types spelt as the file spells them."""

import re

from mlir_lens import ir
from mlir_lens.document import Chunk, Document
from mlir_lens.ide.layouts.asking import layout_of, types_at
from mlir_lens.ide.layouts.describing import Shown, why_not_drawn
from mlir_lens.ide.plugin_help import plugin_hints
from mlir_lens.passes.patterns import Refusal
from mlir_lens.syntax.tree.items import OpItem


def _with_aliases(type: ir.Type, chunk: Chunk) -> str:
    """By its text, since a type whose syntax we do not know has no other parts."""
    aliases = filter(None, map(chunk.source.alias_named, chunk.source.aliases))
    named = [(str(each.value), each.name) for each in aliases if isinstance(each.value, ir.OpaqueAttr | ir.DialectAttr)]
    text = str(type)
    for spelt, name in sorted(named, key=lambda pair: -len(pair[0])):
        if spelt in text:
            text = name.join(re.split(rf"{re.escape(spelt)}(?![\w.<])", text))
    return text


def shown_at(document: Document, offset: int) -> list[Shown]:
    """One, or the two of a conversion. Raises `Refusal`."""
    types, chunk = types_at(document, offset), document.chunk_at(offset)
    shown = [Shown(_with_aliases(type, chunk), layout_of(type, chunk.context)) for type in types]
    for each in shown:
        if reason := why_not_drawn(each.layout):
            raise Refusal(reason)
    return shown


def cost_at(document: Document, offset: int) -> str | None:
    """What the inlay hint says of the conversion there, which knows more than its two layouts do."""
    chunk = document.chunk_at(offset)
    item = chunk.source.root.item_at(offset - chunk.start)
    if not isinstance(item, OpItem):
        return None
    hint = next((hint for _, hint in plugin_hints(document, item.name_span.shifted(chunk.start))), None)
    return hint and f"{hint.label[:1].upper()}{hint.label[1:]}. {hint.tooltip}".strip()
