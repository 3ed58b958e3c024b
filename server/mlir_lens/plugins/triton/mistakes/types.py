"""Layouts that are wrong in themselves, for their tensor's rank, or for the threads that run their op."""

from collections.abc import Iterator, Sequence

from mlir_lens.api import Finding, Operation, Refusal, Region, SourceView, Type
from mlir_lens.plugins.triton.layouts import layout_of_shaped
from mlir_lens.plugins.triton.layouts.parameters import Mistake
from mlir_lens.plugins.triton.mistakes.threads import Threads, threads_in
from mlir_lens.plugins.triton.notation import ShapedType, as_shaped

_CHECKING_DIALECTS = ("tt.", "ttg.", "ttng.")
"""Triton compares a layout with its tensor and its module only where an op of these has it."""


class TypeCheck:
    """It reports each mistake at its first op, since one alias serves hundreds."""

    def __init__(self) -> None:
        self._shaped: dict[Type | None, ShapedType | None] = {}
        self._threads: dict[Region, Threads] = {}
        self._checked: set[tuple[ShapedType, Threads | None]] = set()
        self._reported: set[tuple[str, Finding]] = set()

    def shaped(self, types: Sequence[Type | None]) -> list[ShapedType | None]:
        for type in types:
            if type not in self._shaped:
                self._shaped[type] = as_shaped(type)
        return [self._shaped[type] for type in types]

    def mistakes(
        self,
        op: Operation,
        source: SourceView,
        used: Sequence[ShapedType | None],
        declared: Sequence[ShapedType | None],
    ) -> Iterator[Finding]:
        threads = self._threads_at(op, source) if op.name.startswith(_CHECKING_DIALECTS) else None
        for type, against in [*((type, threads) for type in used), *((type, None) for type in declared)]:
            if type and type.encoding and (type, against) not in self._checked:
                self._checked.add((type, against))
                if (finding := _mistake_in(type, against)) and (type.encoding, finding) not in self._reported:
                    self._reported.add((type.encoding, finding))
                    yield finding

    def _threads_at(self, op: Operation, source: SourceView) -> Threads:
        region, parent = op.block.region if op.block else None, op.parent
        if region is None or parent is None:
            return Threads()
        if region not in self._threads:
            self._threads[region] = threads_in(region, parent, self._threads_at(parent, source), source)
        return self._threads[region]


def _mistake_in(type: ShapedType, threads: Threads | None) -> Finding | None:
    try:
        layout = layout_of_shaped(type)
    except Mistake as mistake:
        is_rejected = mistake.code == "invalid-layout" or threads is not None or not type.is_tensor
        return Finding(mistake.code, mistake.reason) if is_rejected else None
    except Refusal:
        return None
    if threads is None:
        return None
    compared = [("lanes in a warp", layout.lane, threads.lanes), ("warps", layout.warp, threads.warps)] * type.is_tensor
    for noun, bases, count in [*compared, ("workgroups in a cluster", layout.block, threads.workgroups)]:
        if count and count.number != 1 << len(bases):
            message = (
                f"the number of {noun} is {1 << len(bases)} in the layout, but {count.number} in the {count.owner}"
            )
            return Finding(
                "layout-threads", message, notes=((count.stated_by, f"the {count.owner} has {count.number}"),)
            )
    return None
