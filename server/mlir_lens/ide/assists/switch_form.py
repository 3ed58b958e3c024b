"""Switches an op between its custom and its generic form."""

from collections.abc import Iterator

from mlir_lens.document.rewriting.draft import Draft
from mlir_lens.document.rewriting.rereading import require_faithful
from mlir_lens.ide.assists.reprinting import reprinted
from mlir_lens.ide.assists.site import Assist, Site
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.tree.items import Reading
from mlir_lens.text.edits import Edit


def offer(site: Site) -> Iterator[Assist]:
    op, item = site.op, site.item
    if op.is_opaque or not all(body.is_closed for body in item.bodies):
        return
    if item.bodies and any(item.span.touches(each.start) for each in site.chunk.source.broken):
        return  # how far a broken op reaches depends on the text around it
    to_generic = item.form.reading is Reading.CUSTOM
    # A custom form takes the op's rules for granted, and may have no way to say what breaks them.
    if to_generic or (isinstance(op.kind, OpDefinition) and op.kind.printer and site.error is None):
        title = f"Write {op.name} in {'generic' if to_generic else 'custom'} form"
        yield site.assist(title, lambda: _switched(site, to_generic))


def _switched(site: Site, to_generic: bool) -> list[Edit]:
    edits = reprinted(site.chunk, site.item, site.op, is_generic=to_generic)
    require_faithful(Draft(site.chunk, [site.op]), edits)
    return edits
