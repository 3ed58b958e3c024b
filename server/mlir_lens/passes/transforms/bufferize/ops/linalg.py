"""Bufferizes the linalg dialect."""

from collections.abc import Sequence

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.structured import Structure, structure_of
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.model import (
    Bufferizable,
    DestinationStyle,
    Use,
)

dialect = Dialect("linalg")


def _structure(op: Operation) -> Structure:
    structure = structure_of(op)
    assert structure
    return structure


class StructuredOp(DestinationStyle):
    def destinations(self, op: Operation) -> Sequence[int]:
        return range(len(op.operands) - len(op.results), len(op.operands))

    def reads(self, use: Use, flow: Flow) -> bool:
        structure = _structure(use.op)
        if structure.reads(use.at) or not self.writes(use, flow):
            return structure.reads(use.at)
        # The elements that the loops do not reach keep their contents.
        indices, sizes = structure.maps[use.at].results, structure.loop_sizes()
        is_covered = all(isinstance(each, Dim) for each in indices) and len(set(indices)) == len(indices)
        return not is_covered or any(size <= 0 for loop, size in enumerate(sizes) if Dim(loop) not in indices)

    def is_elementwise(self, read: Use, write: Use) -> bool:
        structure = _structure(read.op)
        return not structure.reductions and all(structure.maps[use.at].is_identity for use in (read, write))

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        if any(isinstance(type, MemRefType) for type in op.operand_types):
            raise PassError(op, "op does not have pure tensor semantics")
        super().bufferize(op, build)


class Copy(StructuredOp):
    def insertion(self, op: Operation) -> tuple[Use, Use] | None:
        return Use(op, 0), Use(op, 1)

    def is_inserted_part(self, op: Operation, value: Value) -> bool:
        return value is op.operands[1]


class Softmax(DestinationStyle):
    def destinations(self, op: Operation) -> Sequence[int]:
        return [1] if op.results else []

    def reads(self, use: Use, flow: Flow) -> bool:
        return use.at == 0


dialect.implements(Bufferizable, "LinalgOp")(StructuredOp())
dialect.implements(Bufferizable, "linalg.copy")(Copy())
dialect.implements(Bufferizable, "linalg.softmax")(Softmax())
