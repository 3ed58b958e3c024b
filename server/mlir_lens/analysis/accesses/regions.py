"""Runs the regions of structured ifs and loops."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.accesses import arithmetic
from mlir_lens.analysis.accesses.events import Skip, Unfollowed
from mlir_lens.analysis.accesses.running import Impossible, Reach, Rounds, Runner, Running
from mlir_lens.analysis.accesses.threads import Number, Threads, extremes_among, where
from mlir_lens.analysis.accesses.values import Computed, Known, Loaded, as_number, merged
from mlir_lens.interfaces import loops
from mlir_lens.interfaces.loops import AffineBound, Counting
from mlir_lens.ir import Operation, Value

Arrival = tuple[Threads, Sequence[Known]]
"""Some threads, with the values that they bring."""


def joined(arrivals: Sequence[Arrival], count: int) -> list[Known]:
    if len(arrivals) == 1:
        return list(arrivals[0][1])
    length = min((len(values) for _, values in arrivals), default=0)
    return [merged([(threads, values[at]) for threads, values in arrivals], count) for at in range(length)]


def _holds(runner: Runner, op: Operation, condition: Value | ir.IntegerSetAttr) -> Number | None:
    if isinstance(condition, Value):
        return as_number(runner.values[condition])
    operands = [runner.values[each] for each in op.operands]
    holds: Number | None = 1
    for expr, is_equality in condition.constraints:
        number = arithmetic.evaluated(expr, operands, condition.dims)
        holds = arithmetic.combined("and", 1, holds, arithmetic.compared("eq" if is_equality else "sge", 64, number, 0))
    return holds


def ways_taken(runner: Runner, op: Operation, threads: Threads) -> list[Threads] | None:
    """For each region or successor, the threads that go there. None where that is not known."""
    if (condition := loops.condition_of(op)) is not None:
        holds = _holds(runner, op, condition)
        return None if holds is None else [where(holds, threads), threads & ~where(holds, threads)]
    if not (cases := loops.Cases.of(op.kind)) or (selector := as_number(runner.values[op.operands[0]])) is None:
        return None
    taken = []
    for case in cases(op):
        taken.append(where(arithmetic.compared("eq", 64, selector, case) or 0, threads))
        threads &= ~taken[-1]
    return [threads, *taken]


def run_regions(runner: Runner, op: Operation, running: loops.Running | None, reach: Reach) -> Running[list[Known]]:
    if running is loops.Running.WHILE:
        return (yield from _run_while(runner, op, reach))
    if running is loops.Running.ONCE:
        return (yield from runner.run_region(op.regions[0], (), reach))
    ways = ways_taken(runner, op, reach.threads) if running else None
    arrivals = []
    for region, threads in zip(op.regions, ways or [reach.threads] * len(op.regions), strict=False):  # `else` may lack
        if threads:
            inner = Reach(threads, reach.is_certain and ways is not None)
            arrivals.append((threads, (yield from runner.run_region(region, (), inner))))
    return joined(arrivals, runner.count) if running else []


def _run_while(runner: Runner, op: Operation, reach: Reach) -> Running[list[Known]]:
    before, after = op.regions
    carried, threads = [runner.values[each] for each in op.operands], reach.threads
    left: list[Arrival] = []
    with Rounds(runner) as rounds:
        while not rounds.are_enough:
            condition, *passed = (yield from runner.run_region(before, carried, Reach(threads, reach.is_certain))) or [
                None
            ]
            if (goes_on := as_number(condition)) is None:
                yield from runner.run_region(after, passed, Reach(threads, False))
                yield Unfollowed(op)
                return []
            if leaving := threads & ~where(goes_on, threads):
                left.append((leaving, passed))
            if not (threads := threads & ~leaving):
                return joined(left, runner.count)
            carried = yield from runner.run_region(after, passed, Reach(threads, reach.is_certain))
            rounds.done += 1
    yield Skip(op, runner.plan.may_order([op]))
    return []


def _bound(runner: Runner, bound: Value | AffineBound | int, extreme: str = "signed min") -> Number | None:
    if isinstance(bound, AffineBound):
        return arithmetic.extreme(extreme, bound.map, [runner.values[each] for each in bound.operands])
    return bound if isinstance(bound, int) else as_number(runner.values[bound])


def _after_skipping(carried: Sequence[Known]) -> list[Known]:
    """Numbers and addresses are lost. Data stays, since it only serves to tell the values of two threads apart."""
    return [each if isinstance(each, Computed | Loaded) else None for each in carried]


def run_counted_loop(runner: Runner, op: Operation, counting: Counting, reach: Reach) -> Running[list[Known]]:
    body = op.regions[0]
    first, end = _bound(runner, counting.first, "signed max"), _bound(runner, counting.end)
    step = _bound(runner, counting.step)
    if step is not None and reach.is_certain and extremes_among(step, reach.threads)[0] <= 0:
        raise Impossible
    trips = arithmetic.ceil_divided(arithmetic.minus(end, first), step)
    ends = (extremes_among(each, reach.threads)[0] for each in (first, end) if each is not None)
    if trips is None or (counting.is_unsigned and min(ends) < 0):
        yield from runner.run_region(body, (), Reach(reach.threads, False))
        yield Skip(op, runner.plan.may_order([op]))
        return []
    carried = [runner.values[each] for each in op.operands[len(op.operands) - len(op.results) :]]
    threads, last = reach.threads, extremes_among(trips, reach.threads)[1] - 1
    left: list[Arrival] = []
    with Rounds(runner) as rounds:
        while rounds.done <= last:
            if rounds.are_enough and rounds.done < last:
                rounds.done, carried = last, _after_skipping(carried)
                yield Skip(op, runner.plan.may_order([op]))
            if leaving := where(arithmetic.compared("sle", 64, trips, rounds.done) or 0, threads):
                left.append((leaving, carried))
                threads &= ~leaving
            counter = arithmetic.plus(first, arithmetic.times(step, rounds.done))
            carried = yield from runner.run_region(body, [counter, *carried], Reach(threads, reach.is_certain))
            rounds.done += 1
    return joined([*left, (threads, carried)], runner.count)
