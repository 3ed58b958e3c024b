"""Ops that stand for a nest of loops over their operands, as linalg's do."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from mlir_lens.ir import DYNAMIC, AffineMapAttr, Block, Operation, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.ir.hooks import Hook, Interface


class IteratorKind(StrEnum):
    PARALLEL = "parallel"
    REDUCTION = "reduction"


class Structure(NamedTuple):
    """At each point of the loops, the body takes an element of each operand and yields one of each init."""

    inputs: tuple[Value, ...]
    inits: tuple[Value, ...]
    """A memref is written in place. A tensor gives a result its first contents."""
    maps: tuple[AffineMapAttr, ...]
    """From the loops to the indices of each operand. That of a scalar or a vector has no results."""
    shapes: tuple[tuple[int, ...], ...]
    """The dimensions of each operand that its map indexes."""
    iterators: tuple[IteratorKind, ...]
    body: Block
    """A named op has one too, though its custom form does not show it."""
    loop_names: tuple[str, ...] = ()
    """Such as m, n and k, where the op's name implies them."""

    @property
    def operands(self) -> tuple[Value, ...]:
        return self.inputs + self.inits

    @property
    def init_maps(self) -> tuple[AffineMapAttr, ...]:
        return self.maps[len(self.inputs) :]

    @property
    def reductions(self) -> list[int]:
        return [loop for loop, kind in enumerate(self.iterators) if kind is IteratorKind.REDUCTION]

    def dimensions_of(self, loop: int) -> list[tuple[int, int]]:
        """Each operand's position and dimension that the loop alone indexes. MLIR takes its size from the first."""
        return [
            (operand, dimension)
            for operand, map in enumerate(self.maps)
            for dimension, expr in enumerate(map.results)
            if expr == Dim(loop)
        ]

    def loop_sizes(self, shapes: Sequence[Sequence[int]] | None = None) -> list[int]:
        """The first size of each that is not `DYNAMIC`, if there is one. `shapes` replaces those of the types."""
        sizes = [DYNAMIC] * len(self.iterators)
        for map, shape in zip(self.maps, shapes or self.shapes, strict=True):
            for expr, size in zip(map.results, shape, strict=True):
                if isinstance(expr, Dim) and sizes[expr.position] == DYNAMIC:
                    sizes[expr.position] = size
        return sizes

    def reads(self, operand: int) -> bool:
        """Whether the body uses the element of the operand at this position."""
        return operand < len(self.body.arguments) and self.body.arguments[operand].is_used


Structured: Hook[Callable[[Operation], Structure]] = Interface()
"""Ask only of an op that verifies."""
LoopIndex: Hook[Callable[[Operation], int]] = Interface()
"""Its result is the index of this loop of the structured op around it."""


def structure_of(op: Operation) -> Structure | None:
    return structure(op) if (structure := Structured.of(op.kind)) else None


def loop_read_by(op: Operation) -> int | None:
    return loop(op) if (loop := LoopIndex.of(op.kind)) else None
