"""Bufferizes the vector ops that read and write tensors."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, TensorType
from mlir_lens.passes.folds.memref import are_all
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.model import (
    Bufferizable,
    DestinationStyle,
    Model,
    Use,
    is_tensor,
    parent_of,
)
from mlir_lens.passes.transforms.bufferize.ops.scf import Choice, Yield

dialect = Dialect("vector")


class TransferWrite(DestinationStyle):
    def reads(self, use: Use, flow: Flow) -> bool:
        op, tensor = use.op, use.value.typed(TensorType)
        vector = op.operands[0].typed(ir.VectorType)
        if op.optional_operand("mask") or flow.model(parent_of(op)).holds_one_op or not tensor.has_static_shape:
            return True
        if vector.rank != tensor.rank or not op.attr("permutation_map", ir.AffineMapAttr).is_identity:
            return True
        is_smaller = any(written < size for written, size in zip(vector.shape, tensor.shape, strict=True))
        return is_smaller or not are_all(op.operand_group("indices"), 0)


class Scatter(DestinationStyle):
    def destinations(self, op: Operation) -> Sequence[int]:
        return [0] if op.results else []


class Mask(Choice):
    holds_one_op = True

    def repeats(self, op: Operation) -> bool:
        return False

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        """It no longer gives the tensors, whose buffers are defined outside."""
        terminator = op.regions[0].entry.terminator
        pairs = list(zip(op.results, terminator.operands, strict=True))
        for result, buffer in pairs:
            if is_tensor(result):
                build.replace_value(result, build.tensor_of(buffer, result.type))
        op.set_results(result for result, _ in pairs if not is_tensor(result))
        terminator.set_operands(yielded for result, yielded in pairs if not is_tensor(result))


dialect.implements(Bufferizable, "vector.transfer_read", "vector.gather")(Model())
dialect.implements(Bufferizable, "vector.transfer_write")(TransferWrite())
dialect.implements(Bufferizable, "vector.scatter")(Scatter())
dialect.implements(Bufferizable, "vector.mask")(Mask())
dialect.implements(Bufferizable, "vector.yield")(Yield())
