"""Draws which lane of a shuffle reads from which."""

from collections.abc import Callable
from typing import NamedTuple

from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.analysis.threads import SOURCE_LANE
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.ide.markdown import code_block, paragraphs
from mlir_lens.ir import Operation, Value
from mlir_lens.syntax.context import context_of
from mlir_lens.verifier import verify

_WARP = 32
_MOST_LANES = 128
_LANES_A_ROW = 16
_SPIRV_MODES = {f"spirv.GroupNonUniformShuffle{end}": end.lower() or "idx" for end in ("", "Up", "Down", "Xor")}


class _Pattern(NamedTuple):
    sources: dict[int, int | None]
    """For each lane that takes part: the one that it reads, or None where it has none."""
    otherwise: str
    """What such a lane gets."""
    assumption: str = ""


def draw_shuffle(op: Operation) -> str | None:
    """As Markdown. None for any other op, and for one whose offset is not constant."""
    find = _PATTERNS.get(op.name)
    if find is None or op.is_opaque or verify(op, context_of(op)) or not (pattern := find(op)) or not pattern.sources:
        return None
    lanes, width = list(pattern.sources), len(str(max(pattern.sources)))

    def row(label: str, cells: list[object]) -> str:
        return f"{label:<5}" + "".join(f" {'-' if cell is None else cell!s:>{width}}" for cell in cells)

    tables = [
        "\n".join((row("lane", [*part]), row("", ["↑"] * len(part)), row("from", [*map(pattern.sources.get, part)])))
        for part in (lanes[at : at + _LANES_A_ROW] for at in range(0, len(lanes), _LANES_A_ROW))
    ]
    legend = f"A lane with `-` {pattern.otherwise}." if None in pattern.sources.values() else ""
    return paragraphs(code_block("\n\n".join(tables), "text"), f"{legend} {pattern.assumption}".strip())


def _bits(value: Value) -> int | None:
    number = constant_integer(value)
    return None if number is None else number % 2**32


def _within(width: int, mode: str | None, offset: int) -> dict[int, int | None]:
    sources = {lane: SOURCE_LANE[mode](lane, offset) for lane in range(width if width <= _MOST_LANES else 0)}
    return {lane: source if 0 <= source < width else None for lane, source in sources.items()}


def _subgroup_size(op: Operation) -> int:
    return next((chip.subgroup_size for chip in targets_at(op, ChipChoice()).chips), _WARP)


def _gpu_shuffle(op: Operation) -> _Pattern | None:
    if (offset := _bits(op.operand("offset"))) is None:
        return None
    width = _bits(op.operand("width"))
    size = _subgroup_size(op) if width is None else width
    assumption = f"The width is not constant: this is for {size}." if width is None else ""
    return _Pattern(_within(size, op.enum("mode"), offset), "gets an unspecified value and `false`", assumption)


def _spirv_shuffle(op: Operation) -> _Pattern | None:
    if (offset := _bits(op.operands[1])) is None:
        return None
    size = _subgroup_size(op)
    sources = _within(size, _SPIRV_MODES[op.name], offset)
    return _Pattern(sources, "gets an undefined value", f"This is for a group of {size}.")


def _nvvm_shuffle(op: Operation) -> _Pattern | None:
    """Bits 8 to 12 of the last operand divide the warp into segments, and its lowest five bound a lane in each."""
    offset, packed, members = (_bits(op.operand(name)) for name in ("offset", "mask_and_clamp", "thread_mask"))
    if offset is None or packed is None:
        return None
    kind, offset, segment_mask = op.enum("kind"), offset % _WARP, (packed >> 8) % _WARP
    lanes = [lane for lane in range(_WARP) if members is None or members >> lane & 1]

    def source(lane: int) -> int | None:
        first = lane & segment_mask
        bound = first | (packed % _WARP & ~segment_mask)
        index = first | (offset & ~segment_mask)
        wanted = index if kind == "idx" else SOURCE_LANE["xor" if kind == "bfly" else kind](lane, offset)
        return wanted if (wanted >= bound if kind == "up" else wanted <= bound) else None

    sources = {lane: source(lane) for lane in lanes}
    reads_outsiders = not {*sources.values()} <= {*lanes, None}
    remark = "What is read from a lane outside the thread mask is undefined." if reads_outsiders else ""
    return _Pattern(sources, "keeps its own value", remark)


_PATTERNS: dict[str, Callable[[Operation], _Pattern | None]] = {
    "gpu.shuffle": _gpu_shuffle,
    "nvvm.shfl.sync": _nvvm_shuffle,
    **dict.fromkeys(_SPIRV_MODES, _spirv_shuffle),
}
