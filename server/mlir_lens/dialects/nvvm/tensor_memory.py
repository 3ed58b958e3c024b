"""The rules of the `nvvm.tcgen05` ops."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.llvm.types import is_pointer
from mlir_lens.ir import Operation, Type

dialect = Dialect("nvvm")

_LEAST_REGISTERS = {"shape_16x128b": 2, "shape_16x256b": 4}
_SPLIT_SHAPE = "shape_16x32bx2"


@dialect.verifies("nvvm.tcgen05.cp")
def multicast_suits_the_shape(op: Operation) -> Faults:
    shape, multicast = op.enum("shape"), op.enum("multicast")
    if shape == "shape_64x128b":
        if multicast not in ("warpx2_01_23", "warpx2_02_13"):
            yield plain("Shape 64x128b requires multicast warpx2_01_23 or warpx2_02_13 for tcgen05.cp Op")
    elif shape == "shape_32x128b":
        if multicast != "warpx4":
            yield plain("Shape 32x128b requires multicast warpx4 for tcgen05.cp Op")
    elif multicast != "none":
        yield plain("Invalid multicast type for tcgen05.cp Op")


@dialect.verifies("nvvm.tcgen05.ld", "nvvm.tcgen05.st")
def split_shape_has_an_offset(op: Operation) -> Faults:
    if op.enum("shape") == _SPLIT_SHAPE and not op.optional_operand("offset"):
        yield plain("shape 16x32bx2 requires offset argument")


def _fills_the_shape(op: Operation, what: str, type: Type) -> Faults:
    shape, length = op.enum("shape") or "", type.element_count if isinstance(type, ir.VectorType) else 1
    if length < _LEAST_REGISTERS.get(shape, 1):
        yield plain(f"invalid {what} length {length} for shape {shape} in {op.name.removeprefix('nvvm.')} Op")


@dialect.verifies("nvvm.tcgen05.ld")
def load_suits_the_shape(op: Operation) -> Faults:
    if op.enum("shape") != _SPLIT_SHAPE and op.optional_operand("offset") and op.kind.release >= 22:
        yield plain("offset argument is only supported for shape 16x32bx2")
    yield from _fills_the_shape(op, "result type", op.result.type)


@dialect.verifies("nvvm.tcgen05.st")
def store_suits_the_shape(op: Operation) -> Faults:
    yield from _fills_the_shape(op, "input", op.operand("val").type)


@dialect.verifies("nvvm.tcgen05.mma", "nvvm.tcgen05.mma.sp")
def lane_mask_and_shift_are_possible(op: Operation) -> Faults:
    if mask := op.optional_operand("disableOutputLane"):
        length = mask.typed(ir.VectorType).element_count
        if length != (4 if op.enum("ctaGroup") == "cta_1" else 8):
            yield plain(f"Disable Output Lane of length {length} is incompatible with CtaGroupAttr")
    if "aShift" in op.attributes:
        if not is_pointer(op.operand("matrixA").type):
            yield plain("A-shift can be applied only when matrix A is in tensor memory")
        if op.enum("collectorOp") in ("fill", "use"):
            yield plain("Cannot use collector buffer operation fill or use with ashift")


@dialect.verifies("nvvm.tcgen05.mma.block_scale", "nvvm.tcgen05.mma.sp.block_scale")
def block_size_suits_the_kind(op: Operation) -> Faults:
    kind, block = op.enum("kind"), op.enum("blockScale")
    if kind == "mxf4nvf4" and block == "default":
        yield plain("mxf4nvf4 requires block scale attribute")
    if kind != "mxf4nvf4" and block == "block16":
        yield plain(f"{kind} kind does not support block16 attribute")
