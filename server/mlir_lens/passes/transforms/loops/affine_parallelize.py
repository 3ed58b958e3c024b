"""affine-parallelize"""

from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.analysis.dependences import CARRIED
from mlir_lens.analysis.effects import accesses_of, effects_of
from mlir_lens.dialects.affine.parallel import group_sizes, reduction_list
from mlir_lens.interfaces.memory import ALLOCATE
from mlir_lens.interfaces.threads import is_group_op
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.loops.affine_bounds import FOR, bound_of, is_affine_loop
from mlir_lens.passes.transforms.loops.nests import body_of, has_dependence, initial_values
from mlir_lens.syntax.context import context_of

_PARALLEL = "affine.parallel"
_REDUCTIONS = {
    f"arith.{kind}": kind for kind in ("addf", "mulf", "minimumf", "maximumf", "addi", "muli", "andi", "ori")
}
"""The others are not valid in an `affine.parallel` on the types that arith has."""


@dataclass(frozen=True)
class Options:
    max_nested: int = 2**32 - 1
    parallel_reductions: bool = False


@defines_pass("affine-parallelize", anchor="func.func", options=Options)
def parallelize(function: Operation, options: Options) -> None:
    """Turn each affine.for whose iterations are independent into an affine.parallel."""
    build = Rewriter(context_of(function))
    for loop in [op for op in function.walk() if is_affine_loop(op) and _is_parallel(op, options)]:
        if sum(outer.name == _PARALLEL for outer in loop.ancestors()) < options.max_nested:
            _make_parallel(loop, build)


def _is_understood(op: Operation) -> bool:
    """mlir-opt analyses only affine loops, conditions and accesses."""
    if op.is_opaque or is_group_op(op):
        return False
    if op.name in (FOR, "affine.if") or any(access.map for access in accesses_of(op)):
        return True
    return effects_of(op) in (frozenset(), {ALLOCATE})


def _reduces(carried: Value, yielded: Value) -> bool:
    """Whether its only use is to be combined into what the next iteration gets."""
    combiner = yielded.defining_op
    if combiner is None or combiner.name not in _REDUCTIONS or combiner.block is not carried.block:
        return False
    is_scalar = isinstance(carried.type, ir.IntegerType | ir.FloatType)
    return is_scalar and carried.users == [combiner] and combiner.operands.count(carried) == len(yielded.users) == 1


def _is_parallel(loop: Operation, options: Options) -> bool:
    body = body_of(loop)
    if loop.results and not (
        options.parallel_reductions and all(map(_reduces, body.arguments[1:], body.terminator.operands))
    ):
        return False
    return all(map(_is_understood, loop.walk())) and not has_dependence([loop], CARRIED)


def _make_parallel(loop: Operation, build: Rewriter) -> None:
    """The op that combined a carried value moves behind the loop, where it adds the initial one."""
    body, lower, upper = body_of(loop), bound_of(loop, "lower"), bound_of(loop, "upper")
    counter, *carried = body.arguments
    combiners = [each.users[0] for each in carried]
    body.terminator.set_operands(op.operands[op.operands[0] is own] for op, own in zip(combiners, carried, strict=True))
    build.start(loop)
    parallel = build.op(
        _PARALLEL,
        [*lower.operands, *upper.operands],
        loop.result_types,
        regions=build.take_regions(loop),
        reductions=reduction_list(build.context, [_REDUCTIONS[op.name] for op in combiners]),
        lowerBoundsMap=lower.map,
        lowerBoundsGroups=group_sizes([len(lower.results)]),
        upperBoundsMap=upper.map,
        upperBoundsGroups=group_sizes([len(upper.results)]),
        steps=ir.ArrayAttr((ir.IntegerAttr(loop.integer("step")),)),
    )
    for combiner, initial, result in zip(combiners, initial_values(loop), parallel.results, strict=True):
        combiner.set_operands([initial, result])
        build.insert(combiner)
    body.set_arguments([counter])
    build.replace(loop, [combiner.result for combiner in combiners])
