"""The inlay hints on costly accesses, as plain data that a worker can give."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mlir_lens.analysis.costs.counting import Conflict, Cost, Traffic, words_at
from mlir_lens.analysis.costs.kernels import WHILE_TYPING
from mlir_lens.analysis.targets import spirv_target_at
from mlir_lens.document import Document
from mlir_lens.document.walking import chunks_meeting
from mlir_lens.ide.costs.kernels import Kernel, Measured, kernels_in
from mlir_lens.ide.costs.wording import cost_in_words
from mlir_lens.ide.markdown import code_block, counted, escaped, paragraphs
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.targets import Chip
from mlir_lens.targets.banks import SECTOR_BYTES, WORD_BYTES
from mlir_lens.text.edits import Span

_MOST_KERNELS = 24
_LANES_IN_A_ROW = 16


class CostHint(NamedTuple):
    span: Span
    """Of the op's name."""
    label: str
    markdown: str


def _is_costly(cost: Cost) -> bool:
    """A run of elements that starts inside a sector takes one more, which is hardly worth a word."""
    return cost.ways > 1 if isinstance(cost, Conflict) else cost.sectors > cost.ideal_sectors + 1


def _by_lane(title: str, cells: dict[int, int]) -> str:
    lanes, width = list(cells), max(len(str(number)) for cell in cells.items() for number in cell)
    rows = []
    for first in range(0, len(lanes), _LANES_IN_A_ROW):
        some = lanes[first : first + _LANES_IN_A_ROW]
        for name, numbers in (("lane", some), (title, [cells[lane] for lane in some])):
            rows.append(f"{name:{len(title)}} {' '.join(f'{number:{width}}' for number in numbers)}")
        rows.append("")
    return code_block("\n".join(rows), "text")


def _ranges(lanes: Sequence[int]) -> str:
    firsts, lasts = ([lane for lane in lanes if lane + step not in lanes] for step in (-1, 1))
    return ", ".join(
        f"{first}-{last}" if first < last else str(first) for first, last in zip(firsts, lasts, strict=True)
    )


def _describe_conflict(cost: Conflict) -> Iterator[str]:
    width, offsets = cost.piece
    served = {lane: at for lane in sorted(cost.lanes) if lane < len(offsets) and (at := offsets[lane]) is not None}
    words, lanes = defaultdict[int, set[int]](set), defaultdict[int, list[int]](list)
    for lane, offset in served.items():
        for word in words_at(offset, width):
            words[word % cost.banks].add(word)
            lanes[word % cost.banks].append(lane)
    bank = max(words, key=lambda each: len(words[each]))
    yield (
        f"Lanes {_ranges(lanes[bank])} want {cost.ways} different words of bank {bank}, so they take {cost.ways} turns."
        f" There are {cost.banks} banks of {WORD_BYTES} bytes."
    )
    yield _by_lane("bank", {lane: offset // WORD_BYTES % cost.banks for lane, offset in served.items()})
    if len(cost.lanes) < len(offsets) or width > WORD_BYTES:
        reach = f"takes {width // WORD_BYTES} banks from that one on" if width > WORD_BYTES else "takes one bank"
        yield f"These lanes are served together, and each {reach}."


def _describe_traffic(cost: Traffic) -> Iterator[str]:
    yield (
        f"A subgroup touches {counted(cost.sectors, 'sector')} of {SECTOR_BYTES} bytes,"
        f" and {cost.ideal_sectors} would hold its data. Neighbouring lanes should access neighbouring elements."
    )
    sectors = {lane: offset // SECTOR_BYTES for lane, offset in enumerate(cost.piece.offsets) if offset is not None}
    yield _by_lane("sector", {lane: sector - min(sectors.values()) for lane, sector in sectors.items()})


def _markdown(cost: Cost, chip: Chip, caveat: str | None) -> str:
    details = _describe_conflict(cost) if isinstance(cost, Conflict) else _describe_traffic(cost)
    return paragraphs(f"**{cost_in_words(cost)}** on {escaped(chip.name)}, in the worst subgroup", *details, caveat)


def _is_shown(kernel: Kernel, span: Span) -> bool:
    """Vulkan's code may run on any chip, so one must be named."""
    if not kernel.targets.are_named and (spirv_target_at(kernel.op) or "spirv.entry_point_abi" in kernel.op.attributes):
        return False
    spans = (each.origin.span for each in kernel.plan.functions() if isinstance(each.origin, OpItem))
    return any(start <= span.end and span.start <= end for start, end in spans)


def kernels_shown(document: Document, span: Span) -> list[Kernel]:
    """The first few that run some of that text."""
    parts = chunks_meeting(document, span)
    found = (each for chunk, part in parts for each in kernels_in(chunk, document.chips) if _is_shown(each, part))
    return [kernel for kernel, _ in zip(found, range(_MOST_KERNELS), strict=False)]


def cost_hints(document: Document, span: Span, measured: Mapping[str, Measured]) -> list[CostHint]:
    """An access in a function that several kernels call gets the worst of their costs."""
    found: dict[tuple[Span, str], tuple[Cost, str]] = {}
    for kernel in kernels_shown(document, span):
        unsized = None if kernel.block else "The size of the block is not stated, so a row is taken to fill a subgroup."
        for (op, space), cost, doubt, _ in kernel.costs(
            WHILE_TYPING, measured.get(kernel.chip.name) if kernel.chip else None
        ):
            key = kernel.span_of(op), space
            if cost and kernel.chip and _is_costly(cost) and (key not in found or cost.badness > found[key][0].badness):
                found[key] = cost, _markdown(cost, kernel.chip, "This is from the last run." if doubt else unsized)
    return [CostHint(place, cost_in_words(cost), markdown) for (place, _), (cost, markdown) in found.items()]
