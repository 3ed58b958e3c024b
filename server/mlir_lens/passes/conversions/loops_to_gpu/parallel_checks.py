"""Whether a nest of `scf.parallel` loops can be launched as its mapping says. Nothing here changes the IR."""

from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.aliasing import may_alias
from mlir_lens.analysis.effects import is_free_of_effects, own_effects
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.interfaces.memory import READ, WRITE
from mlir_lens.ir import AffineMapAttr, Operation, Value
from mlir_lens.ir.affine import Constant
from mlir_lens.passes.captures import captured_by, is_defined_in
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.transforms.gpu_map_parallel_loops import LOOP, MAPPING, SEQUENTIAL


class Dimension(NamedTuple):
    processor: str
    index_map: AffineMapAttr
    count_map: AffineMapAttr
    counter: Value
    start: Value
    end: Value
    step: Value


def dimensions_of(loop: Operation) -> Iterator[Dimension]:
    mapping, counters = loop.optional_attr(MAPPING, ir.ArrayAttr), loop.regions[0].entry.arguments
    entries = [each for each in mapping or () if ir.is_dialect_attr(each, "gpu.loop_dim_map")]
    if len(entries) < len(counters):
        raise Refusal("each dimension of each loop needs a #gpu.loop_dim_map in its 'mapping'")
    bounds = map(loop.operand_group, ("lowerBound", "upperBound", "step"))
    for entry, counter, start, end, step in zip(entries, counters, *bounds, strict=False):
        yield Dimension(entry["processor"], entry["map"], entry["bound"], counter, start, end, step)


def is_known_on_host(value: Value, outermost: Operation) -> bool:
    return not is_defined_in(value, outermost) or made_by(value, "arith.constant") is not None


def static_limit(value: Value) -> int | None:
    """A number that it never exceeds."""
    if op := made_by(value, "affine.min"):
        return next((each.value for each in op.attr("map", AffineMapAttr).results if isinstance(each, Constant)), None)
    if op := made_by(value, "arith.minsi"):
        return next((limit for limit in map(static_limit, op.operands) if limit is not None), None)
    if op := made_by(value, "arith.muli"):
        left, right = map(static_limit, op.operands)
        return None if left is None or right is None or (left < 0) != (right < 0) else left * right
    return constant_integer(value)


class NestCheck:
    """Goes through the ops in the order in which a thread will run them."""

    def __init__(self, outermost: Operation, *, allows_output: bool) -> None:
        """mlir-opt launches no loop that writes to anything but a memref, as `gpu.printf` does."""
        self._outermost = outermost
        self._allows_output = allows_output
        self._processors: set[str] = set()
        self._written: list[Value | None] = []
        self._has_left_a_region = False

    def check(self, loop: Operation) -> None:
        dimensions = list(dimensions_of(loop))
        regions = [self._opens_a_region(dimension) for dimension in dimensions]
        for op in loop.regions[0].entry.ops[:-1]:
            if op.name == LOOP and not op.is_opaque:
                self._check_order(op)
                self.check(op)
            else:
                self._note_effects(op)
        if loop.results:
            is_on_threads = all(dimension.processor.startswith("thread") for dimension in dimensions)
            self._check_reduction(loop, is_whole_block=is_on_threads and not any(regions))
        if any(regions):
            self._has_left_a_region, self._written = True, []

    def _opens_a_region(self, dimension: Dimension) -> bool:
        """Whether it becomes an `scf.for`, or needs an `scf.if` for the threads beyond its end."""
        name = dimension.counter.name
        if dimension.processor == SEQUENTIAL:
            return True
        if not all(is_known_on_host(value, self._outermost) for value in (dimension.start, dimension.step)):
            raise Refusal(f"the start and step of {name} must be known before the launch")
        is_exact = is_known_on_host(dimension.end, self._outermost)
        if not is_exact and static_limit(dimension.end) is None:
            raise Refusal(f"the end of {name} is computed inside the loops and has no constant limit")
        if dimension.processor in self._processors:
            raise Refusal(f"{name} would run on {dimension.processor}, which another loop has taken")
        self._processors.add(dimension.processor)
        return not is_exact

    def _check_order(self, inner: Operation) -> None:
        touched = (access for op in inner.walk() for access in own_effects(op) or ())
        for buffer in {buffer for effect, buffer in touched if effect in (READ, WRITE)} if self._written else ():
            if any(may_alias(buffer, written) for written in self._written):
                raise Refusal("an inner loop uses memory that is written before it, with no barrier in between")

    def _note_effects(self, op: Operation) -> None:
        if self._has_left_a_region and (op.regions or not is_free_of_effects(op)):
            raise Refusal(f"'{op.name}' follows an inner loop, and threads would not wait for each other")
        written = [buffer for effect, buffer in own_effects(op) or () if effect == WRITE]
        if None in written and not self._allows_output:
            raise Refusal(f"it is not known what '{op.name}' writes")
        self._written += written

    def _check_reduction(self, loop: Operation, *, is_whole_block: bool) -> None:
        reduction = loop.regions[0].entry.terminator
        if len(loop.results) > 1:
            raise Refusal("a loop with several reductions cannot be launched")
        if not is_whole_block and loop.result.users:
            raise Refusal("a reduction needs a loop that runs on exactly the threads of one block")
        if loop is self._outermost and loop.result.users:
            raise Refusal("a launch cannot give the result of a reduction to the host")
        if not (ir.is_signless(type := loop.result.type) or isinstance(type, ir.FloatType)):
            raise Refusal(f"'gpu.all_reduce' cannot reduce {type!r}")
        if not is_defined_in(reduction.operands[0], self._outermost):
            raise Refusal("the reduced value must be computed inside the loops")
        if captured := captured_by(reduction):
            raise Refusal(f"the body of 'gpu.all_reduce' cannot use {captured[0].name}, which is defined outside it")
