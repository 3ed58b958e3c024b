"""A barrier is needless where no access before it conflicts with one after it."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from mlir_lens import ir
from mlir_lens.analysis.aliasing import may_alias
from mlir_lens.analysis.effects import ANY_EFFECTS, all_effects
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.interfaces.memory import ALLOCATE, FREE, READ, Effect
from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_rewrites import rewrite_until_settled
from mlir_lens.syntax.context import context_of

_BARRIER = "gpu.barrier"
_RUN_ONCE = ("scf.if", "memref.alloca_scope")
"""Only those that mlir-opt takes to, so that the same barriers stay."""
_Step = Callable[[Operation], Operation | None]

patterns = Patterns[Rewriter]()


@defines_pass("gpu-eliminate-barriers", anchor="func.func")
def eliminate_barriers(function: Operation, options: object) -> None:
    """Erase the barriers that separate no conflicting memory accesses."""
    rewrite_until_settled(function, patterns, Rewriter(context_of(function)))


def _up_to_a_barrier(op: Operation | None, step: _Step) -> Iterator[Effect]:
    while op and op.name != _BARRIER:
        yield from all_effects(op, ignoring=[_BARRIER])
        op = step(op)


def _is_boundary(op: Operation) -> bool:
    is_marked = "__parallel_region_boundary_for_test" in op.attributes
    return is_marked or op.name == "gpu.launch" or op.has_trait("FunctionOpInterface")


def _has_callers(function: Operation) -> bool:
    """Their accesses go on around it."""
    if function.name != "func.func" or is_kernel(function) or (table := function.parent) is None:
        return False
    name = ir.symbol(function.symbol_name or "")
    return table.name == "gpu.module" or any(op.attributes.get("callee") is name for op in table.walk())


def _effects_beside(op: Operation, *, are_earlier: bool) -> Iterator[Effect]:
    """Those that may run before or after `op` with no other barrier in between."""
    step: _Step = attrgetter("previous" if are_earlier else "next")
    while (block := op.block) and block.region and (owner := block.parent):
        if len(block.region.blocks) > 1:
            yield from ANY_EFFECTS
        yield from _up_to_a_barrier(step(op), step)
        if _is_boundary(owner):
            yield from ANY_EFFECTS if _has_callers(owner) else ()
            return
        if owner.name == "scf.for":
            yield from _up_to_a_barrier(block.last if are_earlier else block.first, step)
        elif owner.name not in _RUN_ONCE:
            yield from all_effects(owner, ignoring=[_BARRIER])
        op = owner


def _conflict(earlier: Effect, later: Effect) -> bool:
    """A buffer is not used before it is allocated or after it is freed."""
    if earlier.kind in (ALLOCATE, FREE) or later.kind == ALLOCATE or earlier.kind == later.kind == READ:
        return False
    return may_alias(earlier.buffer, later.buffer)


@patterns.lowers(_BARRIER)
def needless_barrier(op: Operation, build: Rewriter) -> None:
    before, after = (set(_effects_beside(op, are_earlier=side)) for side in (True, False))
    if any(_conflict(earlier, later) for earlier in before for later in after):
        raise Refusal
