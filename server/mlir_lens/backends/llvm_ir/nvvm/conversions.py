"""Conversions between floats, and products of packed integers."""

from mlir_lens import ir
from mlir_lens.backends.llvm_ir.nvvm.templates import arguments, export_calls, intrinsic_name, part
from mlir_lens.backends.llvm_ir.writer import Export, Writer, under
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value

dialect = Dialect("nvvm")
export_calls(
    dialect,
    {
        "convert.float.to.tf32": "f2tf32.{rnd}.{relu}.{sat}",
        "convert.f32x2.to.f16x2": "ff2f16x2.{rnd}.{relu}.{sat}",
        "convert.f32x2.to.bf16x2": "ff2bf16x2.{rnd}.{relu}.{sat}",
        **{f"convert.f32x4.to.f{width}x4": "f32x4.to.{dstTy}x4.rs.{relu}.satfinite" for width in (4, 6, 8)},
    },
)
_NARROWINGS = {
    "nvvm.convert.f32x2.to.f4x2": "ff.to.{dstTy}x2.rn.{relu}.satfinite",
    "nvvm.convert.f32x2.to.f6x2": "ff.to.{dstTy}x2.rn.{relu}.satfinite",
    "nvvm.convert.f32x2.to.f8x2": "ff.to.{dstTy}x2.{rnd}.{relu}.{sat}",
    "nvvm.convert.f16x2.to.f8x2": "f16x2.to.{dstTy}x2.rn.{relu}",
    "nvvm.convert.bf16x2.to.f8x2": "bf16x2.to.{dstTy}x2.{rnd}.{sat}",
}


@dialect.implements(Export, *_NARROWINGS)
def narrowing(op: Operation, w: Writer) -> None:
    """The other 8-bit floats always saturate, so the names of their intrinsics do not say so."""
    saturation = part(op, "dstTy") == "ue8m0" and part(op, "sat")
    pair = w.call_step("i16", intrinsic_name(op, _NARROWINGS[op.name], sat=saturation), w.operands())
    w.finish("trunc" if op.result.type is ir.I8 else "bitcast", pair, "to", w.result_type)


def _as_integer(value: Value, type: str, w: Writer) -> str:
    return w.step(type, f"{'zext' if value.type is ir.I8 else 'bitcast'} {w.operand(value)} to {type}")


@dialect.implements(Export, *under("nvvm.convert", "f4x2.to.f16x2 f6x2.to.f16x2 f8x2.to.f16x2 f8x2.to.bf16x2"))
def widening(op: Operation, w: Writer) -> None:
    name = "{srcType}x2.to.bf16x2" if op.name.endswith("bf16x2") else "{srcType}x2.to.f16x2.rn.{relu}"
    w.call(intrinsic_name(op, name), [_as_integer(op.operands[0], "i16", w)])


@dialect.implements(Export, "nvvm.dot.accumulate.2way", "nvvm.dot.accumulate.4way")
def dot_product(op: Operation, w: Writer) -> None:
    ways, rest = (2, "b_hi c") if op.name.endswith("2way") else (4, "c")
    packed = [_as_integer(op.operand(name), "i32", w) for name in "ab"]
    w.call(intrinsic_name(op, "idp{ways}a.{a_type}.{b_type}", ways=ways), [*packed, *arguments(op, w, rest)])
