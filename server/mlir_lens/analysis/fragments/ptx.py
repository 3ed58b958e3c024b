"""The fragments of PTX's `mma`, `mma.sp`, `ldmatrix` and `stmatrix`, which the nvgpu and nvvm dialects share.

A warp is eight groups of four lanes. A group holds a row of A or C, or a column of B.
"""

from functools import cache

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment, Place
from mlir_lens.dialects.nvvm.types import Shape
from mlir_lens.ir import Type

WARP = 32
_GROUPS, _GROUP_SIZE = 8, 4
_REGISTER_BITS = 32
_INDEX = ir.IntegerType(2, "u")


def _per_register(element: Type) -> int:
    return max(_REGISTER_BITS // ir.bit_width(element), 1)


def has_product(shape: Shape, element: Type, *, is_sparse: bool = False) -> bool:
    """Whether there is an instruction in which the whole warp makes one product of such factors."""
    depth = _GROUP_SIZE * _per_register(element)
    if is_sparse:
        return shape in ((16, 8, 2 * depth), (16, 8, 4 * depth))
    if shape == (8, 8, depth):
        return element is ir.F64 or isinstance(element, ir.IntegerType)
    return shape in ((16, 8, depth), (16, 8, 2 * depth)) or (element is ir.F64 and shape == (16, 8, 16))


def _along_rows(lane: int, at: int, run: int, rows: int) -> tuple[int, int]:
    """A lane holds runs of a row. The runs go down the matrix first, eight rows at a time."""
    right, down = divmod(at // run, rows // _GROUPS)
    return lane // _GROUP_SIZE + _GROUPS * down, (right * _GROUP_SIZE + lane % _GROUP_SIZE) * run + at % run


@cache
def left_factor(rows: int, depth: int, element: Type, name: str = "A") -> Fragment:
    run = _per_register(element)
    return Fragment(
        name, (rows, depth), element, WARP, rows * depth // WARP, lambda lane, at: _along_rows(lane, at, run, rows)
    )


@cache
def right_factor(depth: int, element: Type) -> Fragment:
    run = _per_register(element)
    return Fragment(
        "B", (depth, 8), element, WARP, depth * 8 // WARP, lambda lane, at: _along_rows(lane, at, run, 8)[::-1]
    )


@cache
def accumulator(name: str, rows: int, element: Type) -> Fragment:
    return Fragment(name, (rows, 8), element, WARP, rows * 8 // WARP, lambda lane, at: _along_rows(lane, at, 2, rows))


def product(shape: Shape, a: Type, b: Type, c: Type, d: Type, *, is_sparse: bool = False) -> list[Fragment]:
    """A, B, C and D. A sparse A has only the half of each row that is kept."""
    return [
        left_factor(shape.m, shape.k // 2, a, "A, compressed") if is_sparse else left_factor(shape.m, shape.k, a),
        right_factor(shape.k, b),
        accumulator("C", shape.m, c),
        accumulator("D", shape.m, d),
    ]


def sparse_unit(element: Type) -> int:
    """The bits of A that one index of the metadata places."""
    return 16 if ir.bit_width(element) >= 16 else 8


@cache
def sparse_indices(depth: int, element: Type, selector: int) -> Fragment | None:
    """For each unit of the compressed A, its place among four. None where the selector is too great."""
    count, positions = depth // 2 * ir.bit_width(element) // sparse_unit(element), _REGISTER_BITS // _INDEX.width
    givers = 2 * count // positions
    if not 0 <= selector < _GROUP_SIZE // givers:
        return None

    def place_of(lane: int, at: int) -> Place | None:
        group, (chosen, giver) = lane // _GROUP_SIZE, divmod(lane % _GROUP_SIZE, givers)
        if chosen != selector:
            return None
        if sparse_unit(element) == 16:
            return group + _GROUPS * (at // 8), 8 * giver + at % 8
        return group + _GROUPS * (giver % 2), positions * (giver // 2) + at

    return Fragment("Metadata", (16, count), _INDEX, WARP, positions, place_of)


@cache
def quarter_product(name: str, element: Type, *, is_row_major: bool = True) -> Fragment:
    """Of `m8n8k4` on `f16`, where a warp makes four products. Lanes 4n to 4n + 3 and those 16 above make the nth."""

    def place_of(lane: int, at: int) -> Place:
        number, own, half = lane // 4 % 4, lane % 4, 4 * (lane // 16)
        if name == "A":
            return (number, own + half, at) if is_row_major else (number, at + half, own)
        if name == "B":
            return (number, own, at + half) if is_row_major else (number, at, own + half)
        if element is ir.F16:
            return number, own + half, at
        return number, (lane & 1) + (at & 2) + half, (at & 4) + (lane & 2) + (at & 1)

    shape = {"A": (4, 8, 4), "B": (4, 4, 8)}.get(name, (4, 8, 8))
    return Fragment(name, shape, element, WARP, 4 if name in "AB" else 8, place_of)


@cache
def tiles(count: int, element: Type, *, is_transposed: bool) -> Fragment:
    """Of `ldmatrix` and `stmatrix`, as they lie in memory. Lane 8n + r has the address of row r of tile n."""
    run = _per_register(element)

    def place_of(lane: int, at: int) -> Place:
        row, column = _along_rows(lane, at % run, run, 8)
        return (at // run, column, row) if is_transposed else (at // run, row, column)

    return Fragment("Tiles", (count, 8, _GROUP_SIZE * run), element, WARP, count * run, place_of)
