"""Layouts that are wrong in themselves, for their tensor's rank, or for the threads that run their op."""

from collections.abc import Iterator, Sequence

from mlir_lens.api import Finding, Operation, Refusal, Region, SourceView, Type
from mlir_lens.plugins.triton.layouts import encoding_of, layout_of_shaped
from mlir_lens.plugins.triton.layouts.parameters import Mistake
from mlir_lens.plugins.triton.mistakes.threads import Threads, threads_in
from mlir_lens.plugins.triton.notation import ShapedType, as_shaped, descriptor_encodings, innermost_layout


class TypeCheck:
    """It reports each mistake at its first op, since one alias serves hundreds, also as the parent of others."""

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

    def mistakes(self, types: Sequence[ShapedType | None], threads: Threads | None) -> Iterator[Finding]:
        """`threads` is None where Triton only reads the types."""
        for type in types:
            if type and type.encoding and (type, threads) not in self._checked:
                self._checked.add((type, threads))
                if finding := _mistake_in(type, threads):
                    yield from self._if_new(type.encoding, finding)

    def mistakes_in_descriptors(self, text: str) -> Iterator[Finding]:
        """Triton only reads the layout of a `!tt.tensordesc`."""
        for encoding in descriptor_encodings(text):
            try:
                encoding_of(encoding)
            except Refusal as refusal:
                if isinstance(refusal, Mistake) and not refusal.needs_use:
                    yield from self._if_new(encoding, Finding(refusal.code, refusal.reason))

    def _if_new(self, encoding: str, finding: Finding) -> Iterator[Finding]:
        if (key := (innermost_layout(encoding), finding)) not in self._reported:
            self._reported.add(key)
            yield finding

    def threads_at(self, op: Operation, source: SourceView) -> Threads:
        region, parent = op.block.region if op.block else None, op.parent
        if region is None or parent is None:
            return Threads()
        if region not in self._threads:
            self._threads[region] = threads_in(region, parent, self.threads_at(parent, source), source)
        return self._threads[region]


def _mistake_in(type: ShapedType, threads: Threads | None) -> Finding | None:
    try:
        layout = layout_of_shaped(type)
    except Mistake as mistake:
        return None if mistake.needs_use and threads is None else Finding(mistake.code, mistake.reason)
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
