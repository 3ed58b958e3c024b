"""An `llvm.alloca` at the start of a region is a slot."""

from contextlib import suppress

from mlir_lens import ir
from mlir_lens.analysis.data_layout import MLIR_LAYOUT
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folds.constants import splat_of
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.mem2reg import punning
from mlir_lens.passes.transforms.mem2reg.slots import Held, Slot, SlotOf, Use, UseOf

dialect = Dialect("llvm")

_MARKERS = ("lifetime.start", "lifetime.end", "invariant.start", "invariant.end")
_SAME_ADDRESS = ("bitcast", "addrspacecast", "intr.launder.invariant.group", "intr.strip.invariant.group")

dialect.implements(UseOf, *(f"llvm.intr.{name}" for name in _MARKERS))(lambda op, slot: Use())
dialect.implements(UseOf, *(f"llvm.{name}" for name in _SAME_ADDRESS))(lambda op, slot: Use())


@dialect.implements(SlotOf, "llvm.alloca")
def first_element(op: Operation) -> Slot | None:
    assert op.block and op.block.region
    type = op.type_attr("elem_type", ir.Type)
    is_first = op.block is op.block.region.entry
    return Slot(op.result, type, lambda build: build.value("llvm.mlir.undef", type)) if is_first else None


@dialect.implements(UseOf, "llvm.getelementptr")
def same_address(op: Operation, slot: Slot) -> Use | None:
    return None if any(op.integers("rawConstantIndices")) else Use()


def _is_plain(op: Operation, slot: Slot, moved: Value) -> bool:
    is_direct = op.operand("addr") is slot.address and moved is not slot.address
    return is_direct and "volatile_" not in op.attributes and punning.fits(op, moved.type, slot.type)


@dialect.implements(UseOf, "llvm.load")
def load(op: Operation, slot: Slot) -> Use | None:
    def read(build: Rewriter, held: Held) -> None:
        build.replace_value(op.result, punning.extracted(op, build, held(), op.result.type))

    return Use(read=read) if _is_plain(op, slot, op.result) else None


@dialect.implements(UseOf, "llvm.store")
def store(op: Operation, slot: Slot) -> Use | None:
    is_partial = punning.bits_of(op, op.operand("value").type) != punning.bits_of(op, slot.type)

    def write(build: Rewriter, held: Held) -> Value:
        value = op.operand("value")
        return punning.inserted(op, build, value, held()) if is_partial else punning.cast(op, build, value, slot.type)

    return Use(write=write, is_partial=is_partial) if _is_plain(op, slot, op.operand("value")) else None


def _covers(op: Operation, slot: Slot) -> bool:
    """Whether the intrinsic takes exactly the slot's bytes, and may be left out."""
    stated = op.optional_attr("len", ir.IntegerAttr)
    length = stated.value if stated else splat_of(op.operand("len"))
    if bits := punning.bits_of(op, slot.type):
        return op.attributes["isVolatile"] is ir.FALSE and length == -(-bits // 8)
    with suppress(ir.Unknowable):
        return op.attributes["isVolatile"] is ir.FALSE and length == MLIR_LAYOUT.of(slot.type).size
    return False


@dialect.implements(UseOf, "llvm.intr.memset", "llvm.intr.memset.inline")
def fill(op: Operation, slot: Slot) -> Use | None:
    if not isinstance(type := slot.type, ir.IntegerType | ir.FloatType) or type.width % 8:
        return None
    bits = ir.IntegerType(type.width)

    def write(build: Rewriter, held: Held) -> Value:
        value, filled = op.operand("val"), 8
        if (byte := splat_of(value)) is not None:
            value = punning.integer(build, bits, int.from_bytes(bytes([byte & 0xFF]) * (bits.width // 8)))
        elif bits is not ir.I8:
            value = build.value("llvm.zext", bits, value)
            while filled < bits.width:
                shifted = build.like("llvm.shl", value, punning.integer(build, bits, filled))
                value, filled = build.like("llvm.or", value, shifted), 2 * filled
        return punning.cast(op, build, value, type)

    return Use(write=write) if op.operand("dst") is slot.address and _covers(op, slot) else None


@dialect.implements(UseOf, "llvm.intr.memcpy", "llvm.intr.memcpy.inline", "llvm.intr.memmove")
def copy(op: Operation, slot: Slot) -> Use | None:
    target, source = op.operand("dst"), op.operand("src")
    if target is source or not _covers(op, slot):
        return None
    if source is slot.address:
        return Use(read=lambda build, held: build.op("llvm.store", [held(), target]))
    return (
        Use(write=lambda build, held: build.value("llvm.load", slot.type, source)) if target is slot.address else None
    )


def _describe(op: Operation, build: Rewriter, value: Value) -> None:
    build.op("llvm.intr.dbg.value", [value], attributes=op.attributes).location = op.location


@dialect.implements(UseOf, "llvm.intr.dbg.declare")
def variable(op: Operation, slot: Slot) -> Use:
    return Use(report=lambda build, value: _describe(op, build, value))


@dialect.implements(UseOf, "llvm.intr.dbg.value")
def address_as_a_variable(op: Operation, slot: Slot) -> Use:
    return Use(replace=lambda build: _describe(op, build, build.value("llvm.mlir.undef", op.operands[0].type)))
