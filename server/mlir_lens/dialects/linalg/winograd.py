"""The rules of the Winograd transforms. F(m, r) gives m outputs of an r-tap filter from a tile of m + r - 1 inputs."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.linalg.structured import shape_of
from mlir_lens.ir import DYNAMIC, Operation

dialect = Dialect("linalg")


def _outputs_and_taps(op: Operation) -> tuple[int, int]:
    if op.kind.release <= 20:
        return op.integer("m"), op.integer("r")
    _, outputs, taps = str(op.enum("fmr")).split("_")
    return int(outputs), int(taps)


def _has_output_shape(op: Operation, *shape: int) -> Faults:
    output = op.operand("output").typed(ir.TensorType)
    if not ir.have_compatible_shapes([output, output.with_shape(shape)]):
        yield "the output shape is not expected"


@dialect.verifies("linalg.winograd_filter_transform")
def filter_has_r_taps(op: Operation) -> Faults:
    m, r = _outputs_and_taps(op)
    filters, height, width, channels = shape_of(op.operand("filter").type)
    for what, size in (("height", height), ("width", width)):
        if size not in (r, 1):
            yield f"expect filter {what} either equals to r or 1"
    if height == width == 1:
        yield "expect either filter height or width equals to r"
    yield from _has_output_shape(op, *(m + r - 1 if size == r else 1 for size in (height, width)), channels, filters)


@dialect.verifies("linalg.winograd_input_transform")
def input_is_cut_into_tiles(op: Operation) -> Faults:
    m, r = _outputs_and_taps(op)
    batch, *sizes, channels = shape_of(op.operand("input").type)
    tiles, counts = [], []
    for size, tile in zip(sizes, shape_of(op.operand("output").type), strict=False):
        is_transformed = tile != 1
        tiles.append(m + r - 1 if is_transformed or size == DYNAMIC else 1)
        counts.append((size - r + 1) // m if is_transformed and size != DYNAMIC else size)
    yield from _has_output_shape(op, *tiles, *counts, batch, channels)


@dialect.verifies("linalg.winograd_output_transform")
def tiles_are_joined(op: Operation) -> Faults:
    m, r = _outputs_and_taps(op)
    height, width, rows, columns, batch, filters = shape_of(op.operand("value").type)
    sizes = []
    for what, tile, count in (("height", height, rows), ("width", width, columns)):
        if tile not in (DYNAMIC, 1, m + r - 1) and count != DYNAMIC:
            yield f"expect input {what} equals to input tile size"
        sizes.append(DYNAMIC if DYNAMIC in (tile, count) else count * (1 if tile == 1 else m))
    yield from _has_output_shape(op, batch, *sizes, filters)
