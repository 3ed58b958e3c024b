"""The matrix ops of a warpgroup."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.nvgpu.copies import tensor_map_faults
from mlir_lens.dialects.nvgpu.types import matrix_of, tensor_map_of
from mlir_lens.ir import Operation, Type, Unknowable

dialect = Dialect("nvgpu")

_ROWS = 64
_TF32 = ir.FloatType("tf32")
_BYTE_FLOATS = (ir.FloatType("f8E5M2"), ir.FloatType("f8E4M3FN"))
_FLOAT_COLUMNS = range(8, 257, 8)
_INTEGER_COLUMNS = (8, 24, *range(16, 257, 16))


def _integer_width(type: Type) -> int | None:
    return type.width if isinstance(type, ir.IntegerType) else None


def _can_accumulate(sum: Type, a: Type, b: Type) -> bool:
    if (a is b and a in (ir.F16, ir.BF16)) or (a in _BYTE_FLOATS and b in _BYTE_FLOATS):
        return sum in (ir.F16, ir.F32)
    if a is b is _TF32:
        return sum is ir.F32
    return tuple(map(_integer_width, (sum, a, b))) in ((32, 16, 16), (32, 1, 1))


def _allows_columns(count: int, element: Type) -> bool:
    if element in (ir.F16, ir.BF16, ir.F32, _TF32, *_BYTE_FLOATS):
        return count in _FLOAT_COLUMNS
    return _integer_width(element) in (1, 8) and count in _INTEGER_COLUMNS


def _rows_and_columns(matrix: ir.ShapedType) -> tuple[int, ...]:
    if matrix.rank < 2:
        raise Unknowable  # mlir-opt reads past the end
    return matrix.shape[:2]


@dialect.verifies("nvgpu.warpgroup.generate.descriptor")
def map_is_fully_swizzled(op: Operation) -> Faults:
    map = tensor_map_of(op.operand("tensorMap"))
    yield from tensor_map_faults(map, op.kind.release)
    if map.swizzle != "swizzle_128b":
        yield plain("supports only swizzle_128b is supported for the time being")


@dialect.verifies("nvgpu.warpgroup.mma")
def shapes_make_a_product(op: Operation) -> Faults:
    if "transposeA" in op.attributes and "transposeB" not in op.attributes:
        yield "supports non-transpose A (Row Major) and transpose B (Column Major) for the time being "
    a, b, c = map(matrix_of, op.operands)
    if c is not matrix_of(op.result):
        yield "type of matrix C and matrix D must be the same"
    if any(matrix.rank != 2 for matrix in (a, b, c)):
        yield "has matrices A, B, C and D, they must be 2 dimensional"
    if a.shape[1] != b.shape[0]:
        yield f"2nd dim matrix-A ({a.shape[1]})!= 1st dim matrix-B ({b.shape[0]} )"
    if a.shape[0] != c.shape[0]:
        yield f"1st dim matrix-A ( {a.shape[0]} )!= 1st dim matrix-C ( {c.shape[0]} )"
    if b.shape[1] != c.shape[1]:
        yield f"2nd dim matrix-B ( {b.shape[1]} ) != 2nd dim matrix-C ( {c.shape[1]} )"


@dialect.verifies("nvgpu.warpgroup.mma")
def has_an_instruction(op: Operation) -> Faults:
    a, b, c = map(matrix_of, op.operands)
    product = f"{c.element!r} += {a.element!r} * {b.element!r}"
    if not _can_accumulate(c.element, a.element, b.element):
        yield f"{product}, it is not supported."
    if not _allows_columns(b.shape[1], a.element):
        yield f"has input type {b!r} n is set to {b.shape[1]}, it is not supported"
    if c.element is not ir.F32 and a.element not in (ir.F16, ir.BF16):
        yield f"hit a limitation: {product}, it is not supported yet"


@dialect.verifies("nvgpu.warpgroup.mma.store")
def stores_the_whole_accumulator(op: Operation) -> Faults:
    matrix = matrix_of(op.operand("matrixD"))
    if matrix.element is not ir.F32:
        yield "hit a limitation: only f32 results for the time being"
    rows, columns = _rows_and_columns(op.operand("dstMemref").typed(ir.MemRefType))
    if _rows_and_columns(matrix) != (rows, columns):
        destination = f"destination memref[{rows}][{columns}]  does not have same size as results"
        yield f"results [{matrix!r}][{matrix.shape[1]}] values. However, {destination}"


@dialect.verifies("nvgpu.warpgroup.mma.init.accumulator")
def accumulator_fits_an_instruction(op: Operation) -> Faults:
    matrix = matrix_of(op.result)
    rows, columns = _rows_and_columns(matrix)
    if rows % _ROWS or not _allows_columns(columns, matrix.element):
        instruction = "warp-group level (wgmma) matrix multiplication instruction (or not supported yet)"
        yield f"has type {matrix!r}. It does not fit into {instruction}"
