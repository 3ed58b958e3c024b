"""affine-loop-unroll"""

from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.ir import AffineMapAttr, Operation, Value
from mlir_lens.ir.affine import Constant, Dim
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.loops.affine_bounds import (
    FOR,
    bound_of,
    constant_trips,
    is_affine_loop,
    runs_a_multiple_of,
    set_bound,
    set_step,
    trip_counts,
)
from mlir_lens.passes.transforms.loops.nests import (
    body_of,
    continuation,
    counter_of,
    inline_iteration,
    repeat_body,
)
from mlir_lens.syntax.context import context_of

_FULLY = -1


@dataclass(frozen=True)
class Options:
    unroll_factor: int = 4
    unroll_up_to_factor: bool = False
    unroll_num_reps: int = 1
    unroll_full_threshold: int = -1
    """Negative where it is not given."""
    cleanup_unroll: bool = False


@defines_pass("affine-loop-unroll", anchor="FunctionOpInterface", options=Options)
def unroll_loops(function: Operation, options: Options) -> None:
    """Unroll each innermost affine.for."""
    if options.unroll_factor <= 0 and options.unroll_factor != _FULLY:
        raise PassError(function, "Invalid option: 'unroll-factor' should be greater than 0 or equal to -1")
    build = Rewriter(context_of(function))
    if options.unroll_factor == _FULLY and options.unroll_full_threshold >= 0:
        counted = [(loop, constant_trips(loop)) for loop in filter(is_affine_loop, inside_out(function))]
        for loop, trips in counted:
            if trips is not None and trips <= options.unroll_full_threshold:
                _unroll_fully(loop, build)
        return
    for _ in range(options.unroll_num_reps):
        loops = list(filter(is_affine_loop, inside_out(function)))
        outer = {loop.enclosing(FOR) for loop in loops}
        changes = [_unroll_as_asked(loop, options, build) for loop in loops if loop not in outer]
        if not any(changes):
            break


def _unroll_as_asked(loop: Operation, options: Options, build: Rewriter) -> bool:
    factor, trips = options.unroll_factor, constant_trips(loop)
    if factor == _FULLY or (options.unroll_up_to_factor and trips is not None and trips < factor):
        return _unroll_fully(loop, build)
    if options.cleanup_unroll and not runs_a_multiple_of(loop, factor):
        return _unroll_fully(loop, build)
    return unroll(loop, factor, build)


def _unroll_fully(loop: Operation, build: Rewriter) -> bool:
    trips = constant_trips(loop)
    return unroll(loop, trips, build) if trips else False


def unroll(loop: Operation, factor: int, build: Rewriter) -> bool:
    """Whether it could be done. A second loop runs the iterations that are left over."""
    build.start(loop)
    if factor == 1:
        return _inline_if_single(loop, build)
    trips, step, counter = constant_trips(loop), loop.integer("step"), counter_of(loop)
    if body_of(loop).first is body_of(loop).terminator or (trips is not None and trips < factor):
        return False
    if not runs_a_multiple_of(loop, factor) and not _split_off_the_rest(loop, factor, build):
        return False

    def advanced(number: int) -> Value:
        map = AffineMapAttr(1, 0, (Dim(0) + number * step,))
        return build.value("affine.apply", ir.INDEX, counter, map=map)

    set_step(loop, step * factor)
    repeat_body(loop, counter, factor, advanced, build)
    _inline_if_single(loop, build)
    return True


def _split_off_the_rest(loop: Operation, factor: int, build: Rewriter) -> bool:
    counts, lower, scope = trip_counts(loop), bound_of(loop, "lower"), Scope(loop)
    if counts is None or len(counts.results) != 1:
        return False
    both = lower.joined(counts)
    start, count = both.results
    middle = both._replace(results=(start + (count - count % factor) * loop.integer("step"),))
    middle = middle.composed(scope).canonical(scope)
    rest = continuation(loop, build)
    # mlir-opt's second loop runs, though it must not, if the end lies before the start.
    is_clamped = build.policy.mends_upstream and not isinstance(count, Constant)
    set_bound(rest, "lower", middle.joined(lower).canonical(scope) if is_clamped else middle)
    set_bound(loop, "upper", middle)
    _inline_if_single(rest, build)
    return True


def _inline_if_single(loop: Operation, build: Rewriter) -> bool:
    if constant_trips(loop) != 1:
        return False
    lower, count = bound_of(loop, "lower"), counter_of(loop)
    build.move_before(loop)
    if count.is_used and isinstance(start := lower.results[0], Constant):
        if not build.policy.is_for_reading and (function := loop.enclosing("FunctionOpInterface")):
            build.move_to_start(function.regions[0].entry)
        count = index_constant(build, start.value)
    elif count.is_used and lower.map is AffineMapAttr.identity(1):
        count = lower.dims[0]
    elif count.is_used:
        count = build.value("affine.apply", ir.INDEX, *lower.operands, map=lower.map)
    inline_iteration(loop, count, build)
    return True
