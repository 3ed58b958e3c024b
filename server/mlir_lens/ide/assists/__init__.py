"""Changes to one op that the user may ask for. Each module has an `offer`, which is cheap: the edits come later."""

from collections.abc import Iterator

from mlir_lens.document import Document
from mlir_lens.ide.assists import ballot_type, cluster_size, group_scope, signed_lane, switch_form
from mlir_lens.ide.assists.site import Assist, Site
from mlir_lens.ide.lowerings import op_at
from mlir_lens.syntax.tree import OpItem

_OFFERS = (group_scope.offer, ballot_type.offer, signed_lane.offer, cluster_size.offer, switch_form.offer)


def assists_at(document: Document, offset: int) -> Iterator[Assist]:
    op = op_at(document, offset)
    if op and op.kind.is_registered and isinstance(op.origin, OpItem):
        site = Site(document, document.chunk_at(offset), op.origin)
        yield from (assist for offer in _OFFERS for assist in offer(site))
