"""Which values may be the dimensions and symbols of a map.

A symbol is fixed throughout the affine scope. A dimension may also vary with the affine loops inside that scope.
"""

import math
from collections.abc import Callable, Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.dialect import Faults
from mlir_lens.ir import Block, Operation, Region, Unknowable, Value

_INDEX_ARITHMETIC = {"affine.apply": 19, "affine.delinearize_index": 21, "affine.linearize_index": 21}
"""Each with the release since which it makes dimensions of dimensions."""
_SIZE_OPERANDS = {"memref.alloc": "dynamicSizes", "memref.subview": "sizes", "memref.view": "sizes"}
UNSAFE_DIVISORS = {
    **dict.fromkeys(("arith.divui", "arith.ceildivui", "arith.remui"), (0,)),
    **dict.fromkeys(("arith.divsi", "arith.ceildivsi", "arith.remsi"), (0, -1)),
}

Needs = Sequence[Value] | None
"""The values that must be valid for another to be; None where nothing can make it so."""


def _is_scope(op: Operation | None) -> bool:
    if op and not op.kind.is_registered:
        raise Unknowable  # another project's op may be a scope
    return op is not None and op.has_trait("AffineScope")


def _region_of(place: Operation | Value) -> Region | None:
    return place.block.region if place.block else None


class Scope:
    """The affine scope around an op."""

    def __init__(self, op: Operation) -> None:
        self._release = op.kind.release
        self._regions: list[Region | None] = []
        """The scope's own region, and those outside it whose values it sees."""
        inner = op
        while (block := inner.block) and (region := block.region) and (above := region.raw_parent):
            if "AffineScope" in above.kind.traits or not above.kind.is_registered:
                break
            inner = above  # as with `enclosing`, these reads need no record
        for outer in inner.ancestors():
            if self._regions or _is_scope(outer):
                self._regions.append(_region_of(inner))
                if outer.has_trait("IsIsolatedFromAbove"):
                    break
            inner = outer

    def is_symbol(self, value: Value) -> bool:
        return _holds_throughout(value, self._symbol_needs)

    def is_dimension(self, value: Value) -> bool:
        return _holds_throughout(value, self._dimension_needs)

    def _symbol_needs(self, value: Value) -> Needs:
        if _region_of(value) in self._regions:
            return ()
        if (op := value.defining_op) is None:
            return None
        if op.has_trait("ConstantLike"):
            return ()
        if op.has_trait("ShapedDimOpInterface"):
            return _size_needs(op)
        if not op.kind.is_registered:
            raise Unknowable  # it may be a constant
        if self._release == 19:
            return op.operands if op.name == "affine.apply" else None
        has_only_indices = all(type in (ir.INDEX, ir.UNKNOWN) for type in op.operand_types)
        return op.operands if has_only_indices and _is_pure(op) else None

    def _dimension_needs(self, value: Value) -> Needs:
        owner = value.owner
        if isinstance(owner, Block):
            loop, may_count = owner.parent, value.index == 0 or self._release <= 20
            if loop and (loop.name == "affine.parallel" or (loop.name == "affine.for" and may_count)):
                return ()
        elif _INDEX_ARITHMETIC.get(owner.name, math.inf) <= self._release and _region_of(owner) not in self._regions:
            return owner.operands
        return () if self.is_symbol(value) else None


def _holds_throughout(value: Value, needs: Callable[[Value], Needs]) -> bool:
    """Without recursion, since chains of index arithmetic are long and share their parts."""
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        if value.type is ir.UNKNOWN:
            raise Unknowable
        if value.type is not ir.INDEX or (needed := needs(value)) is None:
            return False
        pending += [each for each in needed if each not in seen]
        seen.update(needed)
    return True


def _is_pure(op: Operation) -> bool:
    if not op.has_trait("ConditionallySpeculatable"):
        return False
    if op.has_trait("AlwaysSpeculatableImplTrait") and op.has_trait("NoMemoryEffect"):
        return True
    if op.name in UNSAFE_DIVISORS and len(op.operands) == 2:
        return constant_integer(op.operands[1]) not in (None, *UNSAFE_DIVISORS[op.name])
    raise Unknowable  # it depends on the op's regions or its own code


def _size_needs(dim: Operation) -> Needs:
    """For an op such as `memref.dim`."""
    if len(dim.operands) != 2:
        raise Unknowable
    shaped, position = dim.operands
    if shaped.block and _is_scope(shaped.block.parent):
        return ()
    source, at = shaped.defining_op, constant_integer(position)
    casts = set()
    while source and source.name == "memref.cast" and source.operands and source not in casts:
        casts.add(source)
        source = source.operands[0].defining_op if source.operands[0].typed(ir.MemRefType).has_rank else None
    if source is None or at is None or source.name not in _SIZE_OPERANDS or not source.results:
        return None
    shape = source.result.typed(ir.MemRefType).dimensions or ()
    if not 0 <= at < len(shape):
        return None
    if shape[at] != ir.DYNAMIC:
        return ()
    earlier = shape[:at].count(ir.DYNAMIC)
    return source.operand_group(_SIZE_OPERANDS[source.name])[earlier : earlier + 1]


def dimensions_then_symbols(op: Operation, operands: Sequence[Value], dimension_count: int) -> Faults:
    if not operands:
        return
    scope = Scope(op)
    if not all(map(scope.is_dimension, operands[:dimension_count])):
        yield "operand cannot be used as a dimension id"
    if not all(map(scope.is_symbol, operands[dimension_count:])):
        yield "operand cannot be used as a symbol"
