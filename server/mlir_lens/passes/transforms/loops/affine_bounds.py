"""The bounds of an `affine.for`, and how often it runs."""

import math

from mlir_lens import ir
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.ir import AffineMapAttr, Operation
from mlir_lens.ir.affine import Constant, largest_divisor
from mlir_lens.passes.folds.affine.composition import Applied
from mlir_lens.passes.transforms.loops.nests import set_operand_groups

FOR = "affine.for"


def is_affine_loop(op: Operation) -> bool:
    return op.name == FOR and not op.is_opaque and op.integer("step") > 0


def bound_of(loop: Operation, side: str) -> Applied:
    return Applied.of(loop.attr(f"{side}BoundMap", AffineMapAttr), loop.operand_group(f"{side}BoundOperands"))


def set_bound(loop: Operation, side: str, bound: Applied) -> None:
    set_operand_groups(loop, {f"{side}BoundOperands": bound.operands})
    loop.set_attribute(f"{side}BoundMap", bound.map)


def set_step(loop: Operation, step: int) -> None:
    loop.set_attribute("step", ir.IntegerAttr(step, ir.INDEX))


def trip_counts(loop: Operation) -> Applied | None:
    """One for each upper bound. They are negative where the end lies before the start."""
    lower = bound_of(loop, "lower")
    if len(lower.results) != 1:
        return None
    both = bound_of(loop, "upper").joined(lower)
    *ends, start = both.results
    lengths = both._replace(results=tuple(end - start for end in ends)).composed(Scope(loop))
    return lengths._replace(results=tuple(each.ceildiv(loop.integer("step")) for each in lengths.results))


def constant_trips(loop: Operation) -> int | None:
    counts = trip_counts(loop)
    numbers = [each.value for each in counts.results if isinstance(each, Constant)] if counts else []
    return max(0, min(numbers)) if counts and len(numbers) == len(counts.results) else None


def runs_a_multiple_of(loop: Operation, factor: int) -> bool:
    counts = trip_counts(loop)
    return (math.gcd(*map(largest_divisor, counts.results)) if counts else 1) % factor == 0
