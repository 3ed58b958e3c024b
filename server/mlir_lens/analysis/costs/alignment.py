"""Finds addresses that are not aligned as an op says, whatever the arguments and sizes that the text leaves open."""

from collections.abc import Mapping
from math import gcd, prod
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.accesses.events import Touch
from mlir_lens.analysis.accesses.inputs import Guess, Inputs, Setup, Triple
from mlir_lens.analysis.accesses.plans import Plan
from mlir_lens.analysis.accesses.running import Budget
from mlir_lens.analysis.accesses.setups import completed, sizes_given, usage_of
from mlir_lens.analysis.accesses.threads import coordinates, in_thread, members
from mlir_lens.analysis.accesses.tracing import Trace
from mlir_lens.analysis.accesses.values import Buffer, View
from mlir_lens.analysis.costs.buffers import alignment_of
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.analysis.program import Program
from mlir_lens.interfaces.threads import Id
from mlir_lens.ir import Operation, Value
from mlir_lens.targets import MOST_THREADS

_GUESSES = Guess(256, 256), Guess(257, 257, spread=2)
"""An address counts only if it is the same under both."""
_WORK = 1_500
"""No edit can come between, so it must be done in some milliseconds."""


class Misalignment(NamedTuple):
    buffer: Buffer
    offset: int
    thread: Triple = (0, 0, 0)


def _start_of(plan: Plan, value: Value, guess: Guess) -> Misalignment | None:
    view = Inputs(plan, guess)[value]
    if not isinstance(view, View) or not isinstance(view.start, int) or not isinstance(view.offset, int):
        return None
    element = value.typed(ir.MemRefType).element
    is_packed = isinstance(element, ir.IntegerType | ir.FloatType) and element.width % 8
    is_sized = not is_packed and element is not ir.INDEX
    return Misalignment(view.buffer, view.start + view.offset * DEFAULT_LAYOUT.size_of(element)) if is_sized else None


def misaligned_view(program: Program, home: Operation, view: Value, alignment: int) -> Misalignment | None:
    plan = Plan(program, home)
    one, other = (_start_of(plan, view, guess) for guess in _GUESSES)
    is_fixed = one and other and one.offset == other.offset
    return one if one and is_fixed and one.offset % gcd(alignment, alignment_of(one.buffer)) else None


def _first_misaligned(trace: Trace, claims: Mapping[Operation, int]) -> dict[Operation, Misalignment]:
    found: dict[Operation, Misalignment] = {}
    seen = set()
    for touch in trace.events():
        if not isinstance(touch, Touch) or touch.op not in claims or touch.op in found or touch.first_element:
            continue
        if (offset := touch.offset) is None or not touch.buffer or not touch.is_certain or touch.is_outside:
            continue
        alignment = gcd(claims[touch.op], alignment_of(touch.buffer))
        shape = touch.op, touch.threads, in_thread(offset, 0) % alignment, isinstance(offset, int) or offset.pattern
        threads = () if shape in seen or alignment == 1 else members(touch.threads)
        seen.add(shape)
        if (thread := next((each for each in threads if in_thread(offset, each) % alignment), None)) is not None:
            where = coordinates(thread, trace.setup.block)
            found[touch.op] = Misalignment(touch.buffer, in_thread(offset, thread), where)
    return found


def misaligned_accesses(
    program: Program, kernel: Operation, claims: Mapping[Operation, int], subgroup_size: int
) -> dict[Operation, Misalignment]:
    """In the first block. An axis of unknown size whose id the kernel reads is taken to have a second thread."""
    plan, found = Plan(program, kernel), list[dict[Operation, Misalignment]]()
    usage = usage_of(plan)
    for guess, size in zip(_GUESSES, (2, 3), strict=True):
        block = completed(sizes_given(plan, "block"), [size if is_read else 1 for is_read in usage.axes(Id.THREAD)])
        grid = completed(sizes_given(plan, "grid"), [size] * 3)
        if min(*block, *grid) < 1 or prod(block) > MOST_THREADS:
            return {}
        found.append(_first_misaligned(Trace(plan, Setup(block, grid, subgroup_size, guess), Budget(_WORK)), claims))
        if not found[-1]:
            return {}
    return {op: first for op, first in found[0].items() if op in found[1] and found[1][op][1:] == first[1:]}
