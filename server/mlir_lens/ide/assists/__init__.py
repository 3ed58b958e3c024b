"""Changes that the user may ask for. Each module has an `offer`, which is cheap: the edits come later."""

import importlib
from collections.abc import Iterator

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Document
from mlir_lens.ide.assists import ballot_type, cluster_size, group_scope, signed_lane, switch_form
from mlir_lens.ide.assists.site import Assist, Site
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.ide.lowerings import op_at
from mlir_lens.syntax.tree.items import OpItem

_OFFERS = (group_scope.offer, ballot_type.offer, signed_lane.offer, cluster_size.offer, switch_form.offer)
_TRANSFORMATIONS = ("map_loops", "outline_launch", "promote_argument", "expand_reduction", "make_async", "loops")
"""Modules that are imported on first use, since they bring the passes along."""


def _site_at(document: Document, offset: int, chips: ChipChoice) -> Site | None:
    op = op_at(document, offset)
    if op and op.kind.is_registered and isinstance(op.origin, OpItem):
        return Site(document, offset, document.chunk_at(offset), op.origin, chips)
    return None


def assists_at(document: Document, offset: int) -> Iterator[Assist]:
    if site := _site_at(document, offset, document.chips):
        yield from (assist for offer in _OFFERS for assist in offer(site))


def transformations_at(document: Document, offset: int, chips: ChipChoice) -> Iterator[Transformation]:
    if (site := _site_at(document, offset, chips)) and not site.op.is_opaque:
        ours = ("rewrite_linalg",) if site.op.kind.dialect == "linalg" else _TRANSFORMATIONS
        for name in ("plugin_lowerings", *ours) if document.context.plugins else ours:
            yield from importlib.import_module(f"{__name__}.{name}").offer(site)
