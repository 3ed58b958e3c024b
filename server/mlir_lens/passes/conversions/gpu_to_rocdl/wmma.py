"""The `gpu.subgroup_mma` ops, as the WMMA instructions of gfx11 and gfx12."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.dialects.gpu.types import matrix_of
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.conversions.gpu_common import matrix_elements
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter
from mlir_lens.passes.conversions.gpu_to_rocdl.fragments import SIZE, Share, is_gfx11, share_of
from mlir_lens.passes.conversions.gpu_to_rocdl.threads import own_lane, wave_barrier
from mlir_lens.passes.conversions.to_llvm import element_pointer
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[RocdlConverter]()


class _Place(NamedTuple):
    """Where a lane's share is in memory."""

    first: Value
    stride: int
    """In elements."""
    type: VectorType

    def address(self, build: RocdlConverter, at: int) -> Value:
        distance = build.index_constant(at * self.stride) if at else None
        return build.gep(self.first, self.type.element, distance) if distance else self.first

    @property
    def alignment(self) -> int:
        return DEFAULT_LAYOUT.size_of(self.type.element)


def _lane_offset(build: RocdlConverter, share: Share, across: int, along: int) -> Value:
    """`across` is the distance between lines in memory, and `along` that between the elements of one."""
    lane = build.resize(own_lane(build), build.types.index, is_signed=False, hint="lane")

    def field(shift: int, mask: int, distance: int, hint: str) -> Value:
        bits = build.like("llvm.lshr", lane, build.index_constant(shift), hint=hint) if shift else lane
        bits = build.like("llvm.and", bits, build.index_constant(mask), hint=hint)
        return bits if distance == 1 else build.like("llvm.mul", bits, build.index_constant(distance), hint=hint)

    offset = field(0, SIZE - 1, across, "line")
    for bit, start in enumerate(share.starts, SIZE.bit_length() - 1):
        offset = build.like("llvm.add", offset, field(bit, 1, start * along, "group"), hint="offset")
    return offset


def _place(op: Operation, build: RocdlConverter, memref: str, held: Value) -> _Place:
    matrix, lead = matrix_of(held), op.integer("leadDimension")
    share, is_line_in_order = share_of(matrix, build.target), (matrix.role == "AOp") != ("transpose" in op.attributes)
    across, along = (lead, 1) if is_line_in_order else (1, lead)
    corner = element_pointer(build, op.operand(memref), op.operand_group("indices"))
    first = build.gep(corner, share.type.element, _lane_offset(build, share, across, along), hint="first")
    return _Place(first, share.step * along, share.type)


@patterns.lowers("gpu.subgroup_mma_load_matrix")
def load(op: Operation, build: RocdlConverter) -> Value:
    place = _place(op, build, "srcMemref", op.result)
    if place.stride == 1:
        return build.load(place.type, place.first, alignment=place.alignment)
    positions = range(place.type.element_count)
    return build.vector_of(
        place.type, [build.load(place.type.element, place.address(build, at), hint="element") for at in positions]
    )


@patterns.lowers("gpu.subgroup_mma_store_matrix")
def store(op: Operation, build: RocdlConverter) -> None:
    """A matrix that is loaded before or after may have these elements in other lanes."""
    place, held = _place(op, build, "dstMemref", op.operand("src")), build.operand(op, "src")
    wave_barrier(build)
    if place.stride == 1:
        build.store(held, place.first, alignment=place.alignment)
    else:
        for at in range(place.type.element_count):
            build.store(build.extract_element(held, build.i32(at), hint="element"), place.address(build, at))
    wave_barrier(build)


def _picked(build: RocdlConverter, vector: Value, positions: Sequence[int], hint: str = "") -> Value:
    type = VectorType((len(positions),), ir.element_of(vector.type))
    return build.value("llvm.shufflevector", type, vector, vector, mask=positions, hint=hint)


def _as_words(build: RocdlConverter, bytes: Value) -> Value:
    count = bytes.typed(VectorType).element_count // 4
    return build.bitcast(bytes, VectorType((count,), ir.I32) if count > 1 else ir.I32, hint="words")


@patterns.lowers("gpu.subgroup_mma_compute")
def multiply(op: Operation, build: RocdlConverter) -> Value:
    """`a_transpose` and `b_transpose` only repeat what the loads have done."""
    left, right, sum = (matrix_of(each).element for each in op.operands)
    a, b, c = build.all_converted(op.operands)
    if isinstance(left, ir.IntegerType) and isinstance(right, ir.IntegerType) and isinstance(sum, ir.IntegerType):
        signs = {"signA": left.sign != "u", "signB": right.sign != "u"}
        flags = {name: ir.IntegerAttr(flag, ir.I1) for name, flag in signs.items()}
        factors = _as_words(build, a), _as_words(build, b)
        return build.value("rocdl.wmma.i32.16x16x16.iu8", c.type, *factors, c, attributes=flags)
    if not left is right is ir.F16 or isinstance(sum, ir.IntegerType):
        raise Refusal(f"AMD's WMMA has no product of {left!r} and {right!r} that adds to {sum!r}")
    name = f"rocdl.wmma.{sum}.16x16x16.f16"
    if sum is ir.F32 or not is_gfx11(build.target):
        return build.value(name, c.type, a, b, c)
    # gfx11 keeps each element of the sum in the low half of a register.
    halves = range(2 * c.typed(VectorType).element_count)
    wide = _picked(build, c, [at // 2 for at in halves], hint="wide")
    return _picked(build, build.value(name, wide.type, a, b, wide, hint="wide"), halves[::2])


@patterns.lowers("gpu.subgroup_mma_constant_matrix")
def splat(op: Operation, build: RocdlConverter) -> Value:
    type = share_of(matrix_of(op.result), build.target).type
    first = build.vector_of(type, build.all_converted(op.operands), hint="first")
    return _picked(build, first, [0] * type.element_count)


@patterns.lowers("gpu.subgroup_mma_elementwise")
def elementwise(op: Operation, build: RocdlConverter) -> Value:
    type, operands = build.result_type(op), build.all_converted(op.operands)
    if op.enum("opType") != "extf":
        if any(each is not op.result.type for each in op.operand_types):
            raise Refusal("the lanes hold other elements of one type of matrix than of another")
        return matrix_elements.computed(build, matrix_elements.checked_kind(op), *operands)
    roles = [(matrix_of(each).role, matrix_of(each).element) for each in (*op.operands, op.result)]
    if roles != [("COp", ir.F16), ("COp", ir.F32)]:
        raise Refusal("""'extf' takes one "COp" matrix of 'f16', and gives one of 'f32'""")
    return build.value("llvm.fpext", type, *operands)
