"""The ops that move values between the lanes of a wave."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.ir import Operation

dialect = Dialect("amdgpu")

_ROW_SHIFTS = ("row_shl", "row_shr", "row_ror")


@dialect.verifies("amdgpu.dpp", until=22)
def moves_at_most_64_bits(op: Operation) -> Faults:
    if isinstance(type := op.operand("src").type, ir.IntegerType | ir.FloatType) and type.width > 64:
        yield "integer and floating point types larger than 64 bits are not supported"


@dialect.verifies("amdgpu.dpp")
def argument_suits_the_permutation(op: Operation) -> Faults:
    kind, argument = op.enum("kind"), op.attributes.get("permArgument")
    if kind == "quad_perm":
        if not isinstance(argument, ir.ArrayAttr) or len(argument.items) != 4:
            yield "quad_perm attribute must have exactly 4 elements"
        elif any(isinstance(lane, ir.IntegerAttr) and not 0 <= lane.value <= 3 for lane in argument):
            yield "Each element of quad_perm must be in the range [0, 3]"
    elif kind in _ROW_SHIFTS:
        if argument is None:
            yield f"Attribute '{kind}' value not specified"
        if isinstance(argument, ir.IntegerAttr) and not 1 <= argument.value <= 15:
            yield "Attribute value must be between 1 and 15"
    elif argument not in (None, ir.UNIT):
        yield "Expected unit attribute for permArgument, but found non-trivial argument"


@dialect.verifies("amdgpu.permlane_swap")
def swaps_rows_or_halves(op: Operation) -> Faults:
    if op.integer("row_length") not in (16, 32):
        yield "row_length attribute must either be 16 or 32."
