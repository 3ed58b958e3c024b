"""Quick tests of whether a place may have costs to show. The analyses are imported only where it does."""

from mlir_lens.analysis.kernels import is_device_code
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.analysis.program import is_home
from mlir_lens.document import Document
from mlir_lens.document.walking import chunks_meeting, items_meeting
from mlir_lens.interfaces.memory import MemoryAccess, PartialAccess
from mlir_lens.ir import MemRefType, Operation
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.edits import Span


def _is_an_access(op: Operation) -> bool:
    return not op.is_opaque and bool(MemoryAccess.of(op.kind) or PartialAccess.of(op.kind))


def has_accesses_by_threads(document: Document, span: Span) -> bool:
    items = (
        item for chunk, part in chunks_meeting(document, span) for item, _ in items_meeting(chunk.source.root, part)
    )
    accesses = (item.op for item in items if isinstance(item, OpItem) and _is_an_access(item.op))
    homes = (next(filter(is_home, op.ancestors()), None) for op in accesses)
    return any(home and not home.is_opaque and is_device_code(home) for home in homes)


def may_be_padded(document: Document, offset: int) -> bool:
    from mlir_lens.ide.lowerings import op_at  # it brings the passes, and start-up time counts

    op = op_at(document, offset)
    types = op.operand_types if op and _is_an_access(op) else ()
    return any(isinstance(type, MemRefType) and space_of(type) is MemorySpace.WORKGROUP for type in types)
