"""LLVM has no type for a scalable number of rows, so a transpose that gives one is written column by column."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.vector.types import extents, minor_identity
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.conversions.vector_to_llvm.building import extract, require_unmasked
from mlir_lens.passes.conversions.vector_to_scf.control import bounds_for, counted_loop, scaled
from mlir_lens.passes.conversions.vector_to_scf.rows import Transfer, element_at
from mlir_lens.passes.folds.constants import made_by, maker
from mlir_lens.passes.patterns import Refusal


def _mask_sizes(build: Builder, mask: Value) -> Sequence[Value]:
    if created := made_by(mask, "vector.create_mask"):
        return created.operands
    row_count, column_count = maker(mask, "vector.constant_mask").integers("mask_dim_sizes")
    return scaled(build, index_constant(build, row_count)), index_constant(build, column_count)


def transposed_write(op: Operation, build: Builder) -> Sequence[Value]:
    require_unmasked(op)
    transfer, transpose = Transfer.of(op), maker(op.operands[0], "vector.transpose")
    type = transfer.type
    if (type.rank, type.scalable) != (2, (0,)) or transpose.integers("permutation") != (1, 0):
        raise Refusal
    if transfer.map is not minor_identity(2, 2) or not all(transfer.in_bounds):
        raise Refusal
    columns = [extract(build, transpose.operands[0], at) for at in range(type.shape[1])]
    (start, end, step), mask = bounds_for(build, extents(type)[0]), None
    if transfer.mask:
        end, width = _mask_sizes(build, transfer.mask)
        mask = build.value("vector.create_mask", VectorType(type.shape[1:], ir.I1), width)

    def body(index: Value, tensors: Sequence[Value]) -> Sequence[Value]:
        row = transfer.onto(tensors).row(build, index)._replace(mask=mask)
        elements = [element_at(build, column, index) for column in columns]
        return row.write(build, build.value("vector.from_elements", row.type, *elements))

    return counted_loop(build, (start, end, step), transfer.tensors, body)
