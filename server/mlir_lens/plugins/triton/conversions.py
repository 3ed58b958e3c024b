"""What Triton generates for a `ttg.convert_layout`. `tools/triton_trial.py` compares this with its lowering."""

from enum import StrEnum
from typing import NamedTuple

from mlir_lens.api import Hint, Layout, Operation, SourceView
from mlir_lens.plugins.triton.layouts import known_layout
from mlir_lens.plugins.triton.layouts.tiles import Bases, Index
from mlir_lens.plugins.triton.notation import as_shaped

_MOST_TRADED_BITS = 1
"""Each bit that goes from a register to a lane, or back, doubles the rounds of shuffles."""


class Route(StrEnum):
    FREE = "free"
    THREAD = "within a thread"
    WARP = "within a warp"
    MEMORY = "through workgroup memory"


class Cost(NamedTuple):
    route: Route
    reason: str


def _steps(bases: Bases) -> list[Index]:
    return [basis for basis in bases if any(basis)]


def _common(first: Bases, second: Bases) -> int:
    return len(set(_steps(first)) & set(second))


def _keep_their_elements(before: Bases, after: Bases) -> bool:
    """Where two warps or workgroups held the same elements, each can pick its own from them."""
    return all(old == new or not any(old) for old, new in zip(before, after, strict=True))


def cost_of(before: Layout, after: Layout, *, forces_shuffles: bool = False) -> Cost | None:
    """None if the two are not for the same shape and the same threads."""
    sizes = [(each.shape, len(each.lane), len(each.warp), len(each.block), each.offset) for each in (before, after)]
    if sizes[0] != sizes[1] or before.offset is not None:
        return None
    if (before.lane, before.warp, before.block) == (after.lane, after.warp, after.block):
        if _steps(before.register) == _steps(after.register):
            return Cost(Route.FREE, "Each thread already holds the same elements in the same order.")
        return Cost(Route.THREAD, "Each thread keeps its elements, and only puts them in another order.")
    if not _keep_their_elements(before.block, after.block):
        return Cost(Route.MEMORY, "Elements move to other workgroups of the cluster, which all wait for each other.")
    if not _keep_their_elements(before.warp, after.warp):
        return Cost(Route.MEMORY, "Elements move to other warps, so all threads store, wait at a barrier, and load.")
    if _common(before.register, after.warp + after.block):
        return Cost(Route.MEMORY, "Each warp has its elements, but Triton cannot pick registers by the warp's number.")
    traded = max(_common(before.register, after.lane), _common(before.lane, after.register))
    if traded > _MOST_TRADED_BITS and not forces_shuffles:
        return Cost(
            Route.MEMORY,
            f"No element leaves its warp, but {traded} bits of the index move between registers and lanes. "
            f"Triton prefers memory to shuffles for more than {_MOST_TRADED_BITS}.",
        )
    return Cost(Route.WARP, "The lanes of each warp trade elements by shuffles, with no memory and no barrier.")


def hint(op: Operation, source: SourceView) -> Hint | None:
    types = [as_shaped(type) for type in (*source.operand_types(op), *source.result_types(op))]
    layouts = [layout for type in types if type and (layout := known_layout(type))]
    if not len(types) == len(layouts) == 2:
        return None
    cost = cost_of(*layouts, forces_shuffles=source.attribute(op, "force_warp_shuffle") is not None)
    return cost and Hint(cost.route.value, cost.reason)
