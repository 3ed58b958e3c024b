"""A transfer as plain data, from which those of its rows are derived."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.dialects.vector.types import extents, loop_positions, vector_of
from mlir_lens.ir import AffineMapAttr, Operation, Value, VectorType
from mlir_lens.ir.affine import Dim, Expr
from mlir_lens.passes.arithmetic import compare
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.conversions.vector_to_llvm.building import size_along
from mlir_lens.passes.folds.affine.composition import Applied
from mlir_lens.passes.folds.vector.memory import in_bounds, moved_vector


def element_at(build: Builder, vector: Value, index: Value) -> Value:
    return build.value("vector.extract", ir.element_of(vector.type), vector, index, static_position=[ir.DYNAMIC])


class Transfer(NamedTuple):
    base: Value
    indices: Sequence[Value]
    type: VectorType
    along: tuple[Expr, ...]
    """For each dimension of the vector: that of the base, or 0 where it is broadcast."""
    in_bounds: Sequence[bool]
    mask: Value | None
    padding: Value | None
    """None for a write."""

    @staticmethod
    def of(op: Operation) -> Transfer:
        return Transfer(
            op.operand("base"),
            op.operand_group("indices"),
            moved_vector(op).typed(VectorType),
            op.attr("permutation_map", AffineMapAttr).results,
            in_bounds(op),
            op.optional_operand("mask"),
            op.operand("padding") if "padding" in op.kind.operands.index else None,
        )

    @property
    def map(self) -> AffineMapAttr:
        return AffineMapAttr(len(self.indices), 0, self.along)

    @property
    def moves_scalars(self) -> bool:
        return ir.element_of(self.base.type) is self.type.element

    @property
    def is_in_memory_order(self) -> bool:
        """A mask always is."""
        return (positions := loop_positions(self.map)) == sorted(positions)

    @property
    def leading(self) -> int | None:
        """The base's dimension that the rows follow each other in. None where they are all the same."""
        return first.position if isinstance(first := self.along[0], Dim) else None

    @property
    def has_mask_rows(self) -> bool:
        return self.mask is not None and self.leading is not None and self.mask.typed(VectorType).rank > 1

    @property
    def tensors(self) -> list[Value]:
        """The base, if a write gives a new one."""
        return [self.base] if not self.padding and isinstance(self.base.type, ir.TensorType) else []

    def onto(self, tensors: Sequence[Value]) -> Transfer:
        return self._replace(base=tensors[0]) if tensors else self

    def is_split_further(self, target_rank: int) -> bool:
        return self.type.rank > target_rank and 0 not in self.type.scalable

    def with_dimensions(self, order: Sequence[int]) -> Transfer:
        """Only these of the vector's, in this order."""
        sizes = extents(self.type)
        return self._replace(
            type=vector_of((sizes[at] for at in order), self.type.element),
            along=tuple(self.along[at] for at in order),
            in_bounds=[self.in_bounds[at] for at in order],
        )

    def indices_of_row(self, build: Builder, row: Value) -> list[Value]:
        indices = list(self.indices)
        if (at := self.leading) is not None:
            assert build.source
            total = Applied((Dim(0) + Dim(1),), (indices[at], row), ()).composed(Scope(build.source))
            indices[at] = build.value("affine.apply", ir.INDEX, *total.operands, map=total.map)
        return indices

    def row(self, build: Builder, row: Value) -> Transfer:
        """Where the mask has rows, the caller picks one."""
        rest = self.with_dimensions(range(1, self.type.rank))
        return rest._replace(indices=self.indices_of_row(build, row), mask=self.mask if self.leading is None else None)

    def is_row_moved(self, build: Builder, row: Value) -> Value | None:
        """None where each is."""
        if (at := self.leading) is None:
            return None
        is_inside = None
        if not self.in_bounds[0]:
            is_inside = compare(build, "sgt", size_along(build, self.base, at), self.indices_of_row(build, row)[at])
        if self.mask is None or self.has_mask_rows:
            return is_inside
        flag = element_at(build, self.mask, row)
        return build.like("arith.andi", is_inside, flag) if is_inside else flag

    def _op(self, build: Builder, name: str, results: Sequence[ir.Type], **operands: Value | None) -> Operation:
        flags = ir.ArrayAttr(tuple(ir.IntegerAttr(flag, ir.I1) for flag in self.in_bounds))
        named = {"base": self.base, "indices": self.indices, "mask": self.mask, **operands}
        return build.op(name, named, results, permutation_map=self.map, in_bounds=flags)

    def read(self, build: Builder) -> Value:
        return self._op(build, "vector.transfer_read", [self.type], padding=self.padding).result

    def write(self, build: Builder, vector: Value) -> Sequence[Value]:
        types = [tensor.type for tensor in self.tensors]
        return self._op(build, "vector.transfer_write", types, valueToStore=vector).results
