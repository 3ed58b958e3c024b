"""The hover text of Triton's ops, types and attributes."""

import operator
import tomllib
from contextlib import suppress
from functools import cache
from importlib.resources import files
from math import prod

from mlir_lens.api import Attribute, Layout, Operation, Refusal, SourceView, Type, as_code
from mlir_lens.plugins.triton import conversions
from mlir_lens.plugins.triton.layouts import encoding_of, layout_of_shaped
from mlir_lens.plugins.triton.layouts.encoding import Distributed
from mlir_lens.plugins.triton.layouts.shared import Padded
from mlir_lens.plugins.triton.layouts.tiles import Bases, Index
from mlir_lens.plugins.triton.notation import ShapedType, as_shaped, bits_of, name_of, pointee_of

_REGISTER_BITS = 32


@cache
def _docs() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("docs.toml").read_text(encoding="utf-8"))


def _paragraphs(*parts: str | None) -> str | None:
    return "\n\n".join(filter(None, parts)) or None


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _sizes(shape: Index | list[int]) -> str:
    return "x".join(map(str, shape))


def describe_op(op: Operation, source: SourceView) -> str | None:
    hint = conversions.hint(op, source) if op.name == "ttg.convert_layout" else None
    return _paragraphs(_docs()["ops"].get(op.name), hint and f"**Cost: {hint.label}.** {hint.tooltip}")


def describe_attribute(attribute: Attribute) -> str | None:
    doc = _docs()["attributes"].get(name_of(text := str(attribute)))
    with suppress(Refusal):
        if doc and isinstance(encoding := encoding_of(text), Distributed):
            return _paragraphs(doc, f"Its tile is {_tile(encoding)}.")
    return doc


def _tile(encoding: Distributed) -> str:
    tile = encoding.tile()
    warps, lanes = 1 << len(tile.bases["warp"]), 1 << len(tile.bases["lane"])
    return f"{_sizes(tile.shape)}, over {_counted(warps, 'warp')} of {_counted(lanes, 'lane')}"


def describe_type(type: Type) -> str | None:
    doc, shaped = _docs()["types"].get(name_of(str(type))), as_shaped(type)
    if not shaped or not shaped.encoding.startswith("#ttg."):
        return doc
    try:
        layout = layout_of_shaped(shaped)
    except Refusal as refusal:
        return _paragraphs(doc, f"The layout is not shown: {as_code(refusal.reason)}")
    facts = _in_registers(shaped, layout) if shaped.is_tensor else _in_memory(shaped, layout)
    return _paragraphs(doc, "\n".join(f"- **{title}:** {fact}" for title, fact in facts.items()))


def _in_registers(type: ShapedType, layout: Layout) -> dict[str, str]:
    encoding = encoding_of(type.encoding)
    assert isinstance(encoding, Distributed)
    tile = _tile(encoding)
    if layout.block:
        tile += f", in a cluster of {1 << len(layout.block)} workgroups"
    elements, bits = 1 << sum(map(any, layout.register)), bits_of(type.element) or 0
    held = _counted(elements, "element")
    if bits > 1:  # booleans are kept as predicates
        held += f", in {_counted(-(-elements * bits // _REGISTER_BITS), 'register')} of {_REGISTER_BITS} bits"
    return {
        "Tile": tile,
        "Each thread": held,
        "Replication": _replication(layout),
        "Widest contiguous access": _run(layout.register, bits_of(pointee_of(type.element) or type.element)),
    }


def _replication(layout: Layout) -> str:
    places = {"lane": layout.lane, "warp": layout.warp, "workgroup": layout.block}
    copies = {noun: 1 << sum(not any(basis) for basis in bases) for noun, bases in places.items()}
    if prod(copies.values()) == 1:
        return "none, so each element is in one thread"
    among = " in each of ".join(_counted(count, noun) for noun, count in copies.items() if count > 1)
    return f"each element is in {prod(copies.values()):,} threads ({among})"


def _run(bases: Bases, bits: int | None) -> str:
    """How many neighbours the bases reach, along the first axis in which they reach any."""
    first = next((basis for basis in bases if sum(basis) == 1), None)
    length = 1
    while first and tuple(length * step for step in first) in bases:
        length *= 2
    along = f" along axis {first.index(1)}" if first else ""
    return f"{_counted(length, 'element')}{along}" + (f" ({_counted(length * bits, 'bit')})" if bits else "")


def _in_memory(type: ShapedType, layout: Layout) -> dict[str, str]:
    offsets, bits = layout.offset or (), bits_of(type.element)
    size = _sizes(layout.shape)
    if bits and bits >= 8:
        size += (
            f", which takes {_counted((bits << len(offsets)) // 8, 'byte')}{' in each workgroup' * bool(layout.block)}"
        )
    facts, run = {"Each buffer": size}, _unswizzled(offsets)
    if isinstance(encoding := encoding_of(type.encoding), Padded) and encoding.gaps:
        gaps = (f"{_counted(length, 'element')} after every {interval:,}" for interval, length in encoding.gaps)
        facts["Gaps on top of that"] = ", and ".join(gaps)
        run = run[: min(interval for interval, _ in encoding.gaps).bit_length() - 1]
    return facts | {"Widest contiguous access": _run(run, bits)}


def _unswizzled(offsets: Bases) -> Bases:
    """The first steps, as far as they go along a row and keep their order in every row."""
    for bit, basis in enumerate(offsets):
        is_along_row = basis == tuple(step << bit for step in offsets[0])
        if not is_along_row or any(any(map(operator.and_, basis, later)) for later in offsets[bit + 1 :]):
            return offsets[:bit]
    return offsets
