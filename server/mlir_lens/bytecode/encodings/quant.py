"""The quant dialect's types."""

from collections.abc import Iterable

from mlir_lens import ir
from mlir_lens.bytecode.fields import Fields, Piece, SpelledType
from mlir_lens.ir import Type


def read(f: Fields) -> Type | None:
    code = f.number()
    if code == 3:
        return SpelledType(("!quant.calibrated<", f.type(), f"<{_real(f)}:{_real(f)}>>"))
    if code not in (1, 2, 4, 5, 6):
        return None
    is_signed, storage = bool(f.number() & 1), f.type()
    expressed: tuple[Piece, ...] = () if code == 1 else (":", f.type())
    details = ""
    if code == 4:
        details = f", {_scale(_real(f), f.signed())}"
    axis = f.number() if code == 5 else 0
    stored = _storage(storage, f.signed(), f.signed(), is_signed=is_signed)
    if code == 5:
        details = f":{axis}, {_braced(map(_scale, f.many(lambda: _real(f)), f.sizes()))}"
    elif code == 6:
        details = _blocks(f)
    return SpelledType(("!quant.any<" if code < 3 else "!quant.uniform<", *stored, *expressed, f"{details}>"))


def _real(f: Fields) -> str:
    return ir.F64.format.spell(f.bits(64))


def _scale(scale: str, zero_point: int) -> str:
    return f"{scale}:{zero_point}" if zero_point else scale


def _braced(items: Iterable[str]) -> str:
    return f"{{{','.join(items)}}}"


def _storage(type: Type, least: int, most: int, *, is_signed: bool) -> tuple[Piece, ...]:
    bounds = f"<{least}:{most}>"
    if not isinstance(type, ir.IntegerType) or not 0 < type.width <= 64:
        return type, bounds
    whole = (-(2 ** (type.width - 1)), 2 ** (type.width - 1) - 1) if is_signed else (0, 2**type.width - 1)
    return f"{'i' if is_signed else 'u'}{type.width}", "" if (least, most) == whole else bounds


def _blocks(f: Fields) -> str:
    sizes = ", ".join(f"{axis}:{size}" for axis, size in zip(f.sizes(), f.sizes(), strict=False))
    scales, zeros = (f.expecting(ir.DenseElementsAttr, f.attribute()) for _ in range(2))
    element = f.expecting(ir.FloatType, scales.type.element)
    f.expecting(ir.IntegerType, zeros.type.element)
    f.source.budget.spend(50 * (scales.type.element_count * (scales.type.rank + 1) + zeros.type.element_count))
    texts = list(map(_scale, map(element.format.spell, scales.values), zeros.values))
    for size in reversed(scales.type.shape):
        texts = [_braced(texts[at : at + size]) for at in range(0, len(texts), size or 1)]
    return f":{{{sizes}}}, {''.join(texts)}"
