"""The rules of the ops that convert between float formats."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.ir import Operation, Type
from mlir_lens.releases import TRUNK

dialect = Dialect("nvvm")

_EXPONENT = ir.FloatType("f8E8M0FNU")
_F8 = (ir.FloatType("f8E4M3FN"), ir.FloatType("f8E5M2"))
_F6 = (ir.FloatType("f6E2M3FN"), ir.FloatType("f6E3M2FN"))
_F4 = (ir.FloatType("f4E2M1FN"),)

_NARROW_FORMATS = {
    "nvvm.convert.bf16x2.to.f8x2": (_EXPONENT,),
    "nvvm.convert.f16x2.to.f8x2": _F8,
    "nvvm.convert.f32x2.to.f4x2": _F4,
    "nvvm.convert.f32x2.to.f6x2": _F6,
    "nvvm.convert.f32x4.to.f4x4": _F4,
    "nvvm.convert.f32x4.to.f6x4": _F6,
    "nvvm.convert.f32x4.to.f8x4": _F8,
    "nvvm.convert.f4x2.to.f16x2": _F4,
    "nvvm.convert.f6x2.to.f16x2": _F6,
    "nvvm.convert.f8x2.to.bf16x2": (_EXPONENT,),
    "nvvm.convert.f8x2.to.f16x2": _F8,
}
_STILL_UNDECLARED = ("nvvm.convert.f16x2.", "nvvm.convert.f32x")
"""From MLIR 23 on, the others' definitions list their formats."""


def _conversions(op: Operation) -> str:
    source, _, target = op.name.removeprefix("nvvm.convert.").split(".")
    return f"conversions from {source} to {target}"


@dialect.verifies(*_NARROW_FORMATS, since=22, until=22)
@dialect.verifies(*(name for name in _NARROW_FORMATS if name.startswith(_STILL_UNDECLARED)), since=23)
def narrow_format_is_supported(op: Operation) -> Faults:
    formats = _NARROW_FORMATS[op.name]
    if op.type_attr("dstTy" if "dstTy" in op.kind.inherent else "srcType", Type) not in formats:
        subject = "types are" if len(formats) > 1 else "type is"
        yield f"Only {' and '.join(map(repr, formats))} {subject} supported for {_conversions(op)}."


@dialect.verifies("nvvm.convert.bf16x2.to.f8x2", since=22, until=22)
def exponents_round_down_or_up(op: Operation) -> Faults:
    if op.enum("rnd") not in ("rz", "rp"):
        yield f"Only RZ and RP rounding modes are supported for {_conversions(op)}."


@dialect.verifies("nvvm.convert.bf16x2.to.f8x2", since=23)
@dialect.verifies("nvvm.convert.f32x2.to.f8x2", since=22)
def modes_suit_the_byte_format(op: Operation) -> Faults:
    format, rounding = op.type_attr("dstTy", Type), op.enum("rnd")
    source = op.name.split(".")[2]
    if format in _F8:
        conversions = f"conversions from {source} to {_F8[0]!r} and {_F8[1]!r} types"
        if op.kind.release >= TRUNK and rounding not in ("rn", "rz"):
            yield f"Only RN and RZ rounding modes are supported for {conversions}"
        if op.kind.release < TRUNK and rounding != "rn":
            yield f"Only RN rounding mode is supported for {conversions}"
        if op.enum("sat") != "satfinite":
            yield f"Only SATFINITE saturation mode is supported for {conversions}"
    elif format is _EXPONENT:
        if rounding not in ("rz", "rp"):
            yield f"Only RZ and RP rounding modes are supported for conversions from {source} to {format!r} type"
        if op.integer("relu"):
            yield f"relu not supported for conversions to {format!r} type"
    else:
        yield f"Only {ir.quoted(_F8)}, and {_EXPONENT!r} types are supported for {_conversions(op)}"


@dialect.verifies("nvvm.convert.f8x2.to.bf16x2", since=23)
def exponents_widen_plainly(op: Operation) -> Faults:
    if op.type_attr("srcType", Type) is not _EXPONENT:
        return
    conversions = f"conversions from {_EXPONENT!r} type"
    if op.enum("sat") != "none":
        yield f"Only NONE saturation mode is supported for {conversions}"
    if op.optional_operand("scaleFactor"):
        yield f"scaleFactor not supported for {conversions}"
    if op.integer("relu"):
        yield f"relu not supported for {conversions}"


@dialect.verifies("nvvm.convert.f32x2.to.f16x2", "nvvm.convert.f32x2.to.bf16x2")
def random_bits_go_with_stochastic_rounding(op: Operation) -> Faults:
    rounding, random_bits = op.enum("rnd"), op.optional_operand("random_bits")
    if rounding not in ("rn", "rz", "rs"):
        yield f"Only RN, RZ, and RS rounding modes are supported for {_conversions(op)}."
    if rounding == "rs" and not random_bits:
        yield "random_bits is required for RS rounding mode."
    if rounding != "rs" and random_bits:
        yield "random_bits not supported for RN and RZ rounding modes."


@dialect.verifies("nvvm.convert.float.to.tf32", "nvvm.cvt.float.to.tf32")
def rounds_to_nearest_or_zero(op: Operation) -> Faults:
    rounding, verb = op.enum("rnd"), op.name.split(".")[1]
    if rounding not in ("rn", "rz", "rna"):
        yield plain(f"Only {{rn,rz,rna}} rounding modes supported for {verb.title()}FloatToTF32Op.")
    if rounding != "rna" and op.enum("sat") != "none" and op.kind.release <= 20:
        yield plain("Saturation mode not supported with rn/rz rounding modes.")
    if rounding == "rna" and op.integer("relu"):
        yield plain("Relu not supported with rna rounding mode.")
