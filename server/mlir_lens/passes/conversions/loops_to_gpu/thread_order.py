"""Every thread runs what stands beside an inner `scf.parallel`, where the program runs it once and in order."""

from mlir_lens.analysis.aliasing import may_alias
from mlir_lens.analysis.effects import accesses_of, all_effects
from mlir_lens.interfaces.memory import ALLOCATE, READ, Effect
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.loops_to_gpu.parallel_checks import dimensions_of
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_map_parallel_loops import LOOP, SEQUENTIAL


def _processors(op: Operation) -> set[str]:
    """The ids that the loops in it run on, with itself."""
    loops = (each for each in op.walk() if each.name == LOOP and not each.is_opaque)
    return {each.processor for loop in loops for each in dimensions_of(loop)} - {SEQUENTIAL}


def _effects(op: Operation) -> list[Effect]:
    return [each for each in all_effects(op, ignoring=[LOOP, "scf.reduce"]) if each.kind != ALLOCATE]


def _require_harmless_repeats(body: list[Operation], mapped: list[Operation]) -> None:
    """Storing a reduction's result many times does no harm."""
    results = {result for inner in mapped for result in inner.results}
    allocated = [op.results[0] for op in body if op.has_trait(ALLOCATE) and op.results]
    for op in body:
        written = [buffer for effect, buffer in _effects(op) if effect != READ]
        stores_result = any(access.stored in results for access in accesses_of(op))
        if written and mapped != [op] and not stores_result:
            raise PassError(op, f"'{op.name}' stands beside the inner loop, so every thread would run it")
        for buffer in filter(None, written):
            if any(may_alias(each, buffer) for each in allocated):
                raise PassError(
                    op, f"{buffer.name} is allocated beside the inner loop, so each thread would get its own"
                )


def order_threads(loop: Operation, build: Rewriter, *, is_whole_block: bool = True) -> None:
    """Puts a barrier between ops of which one may write what another thread uses in the other, or else refuses."""
    body = loop.regions[0].entry.ops[:-1]
    inner_loops = [op for op in body if op.name == LOOP and not op.is_opaque]
    is_whole_block &= not any(each.processor.startswith("thread") for each in dimensions_of(loop))
    if mapped := [op for op in inner_loops if _processors(op)]:
        _require_harmless_repeats(body, mapped)
        can_wait = is_whole_block and all(each.startswith("thread") for op in mapped for each in _processors(op))
        earlier: list[Effect] = []
        for op in body:
            own = _effects(op)
            pairs = ((one, other) for one in earlier for other in own if not one.kind == other.kind == READ)
            if any(may_alias(one.buffer, other.buffer, within=loop) for one, other in pairs):
                if not can_wait:
                    raise PassError(op, f"'{op.name}' may use memory of other threads, and no barrier can join them")
                build.move_before(op)
                build.source = None
                build.op("gpu.barrier")
                earlier = []
            earlier += own
    for inner in inner_loops:
        order_threads(inner, build, is_whole_block=is_whole_block)
