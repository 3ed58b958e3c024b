"""Products by four warps together, of matrices that stay in shared memory."""

from collections.abc import Callable
from functools import cache, partial
from itertools import chain

from mlir_lens import ir
from mlir_lens.analysis.kernels import known_sizes
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvgpu.types import matrix_of, tensor_map_of
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.nvgpu_to_nvvm.tensor_maps import long_constant
from mlir_lens.passes.conversions.nvgpu_to_nvvm.types import WARPGROUP_ROWS
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, element_pointer
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_DESCRIPTOR_UNIT = 16
"""A descriptor counts addresses and distances in this many bytes."""
_SWIZZLES = {"swizzle_128b": (1, 128), "swizzle_64b": (2, 64), "swizzle_32b": (3, 32), "none": (0, 1)}
"""Each one's code, and the bytes in a row of its pattern."""
_GENERATE = "nvgpu.warpgroup.generate.descriptor"
_ROW_BYTES = 128
"""Of the only swizzle that this op accepts."""
_WARPGROUP_SIZE = 128
_SWIZZLE_BIT, _BASE_OFFSET_BIT, _STRIDE_BIT, _LEADING_BIT = 62, 49, 32, 16
_ADDRESS_BITS = 18
_FACTORS = {
    "tf32": ("tf32", 8),
    "f32": ("tf32", 8),
    "f16": ("f16", 16),
    "bf16": ("bf16", 16),
    "f8E4M3FN": ("e4m3", 32),
    "f8E5M2": ("e5m2", 32),
    "i8": ("s8", 32),
    "si8": ("s8", 32),
    "ui8": ("u8", 32),
    "i1": ("b1", 256),
}
"""By element: PTX's name for it, and how deep one instruction goes."""
_WARP_SIZE, _WARP_ROWS, _TILE_SIZE, _LANES_PER_ROW = 32, 16, 8, 4


@patterns.lowers(_GENERATE)
def descriptor(op: Operation, build: LlvmConverter) -> Value:
    def shifted(name: str, value: Value, distance: int) -> Value:
        return build.like(name, value, build.constant(ir.I64, distance), hint="start")

    map = tensor_map_of(op.operand("tensorMap"))
    code, row_bytes = _SWIZZLES[map.swizzle]
    stride, leading = (rows * row_bytes // _DESCRIPTOR_UNIT for rows in (_TILE_SIZE, map.tile.shape[0]))
    number = partial(build.constant, ir.I64)
    distances = [] if build.policy.is_for_reading else [number(stride), number(leading)]
    address = build.value("llvm.ptrtoint", ir.I64, element_pointer(build, op.operand("tensor"), ()), hint="address")
    unused = ir.I64.width - _ADDRESS_BITS
    start = shifted("llvm.lshr", shifted("llvm.shl", address, unused), unused + _DESCRIPTOR_UNIT.bit_length() - 1)
    if not distances:
        layout = ir.IntegerAttr(code << _SWIZZLE_BIT | stride << _STRIDE_BIT | leading << _LEADING_BIT)
        return build.like("llvm.or", number(layout, hint="layout"), start)
    whole, bits = number(0), (_SWIZZLE_BIT, _BASE_OFFSET_BIT, _STRIDE_BIT, _LEADING_BIT, 0)
    for field, bit in zip(chain((number(each) for each in (code, 0)), distances, [start]), bits, strict=True):
        whole = build.like("llvm.or", whole, shifted("llvm.shl", field, bit))
    return whole


@patterns.lowers("nvgpu.warpgroup.mma.init.accumulator")
def zeros(op: Operation, build: LlvmConverter) -> Value:
    type = build.result_type(op)
    if build.policy.is_for_reading:
        return build.zero(type)
    zero = build.constant(matrix_of(op.result).element, 0)
    whole, bands = build.poison(type), []
    for at, band_type in enumerate(llvm.members_of(type)):
        band = build.extract_value(whole, at)
        for position in range(len(llvm.members_of(band_type))):
            band = build.insert_value(band, zero, position)
        bands.append(band)
    return _with_bands(build, whole, bands)


def _with_bands(build: LlvmConverter, whole: Value, bands: list[Value]) -> Value:
    for at, band in enumerate(bands):
        whole = build.insert_value(whole, band, at)
    return whole


def _factor(element: Type) -> tuple[str, int]:
    if (known := _FACTORS.get(str(element))) is None:
        raise Refusal(f"a warpgroup cannot multiply elements of type {element!r}")
    return known


def _tile_rows(descriptor: Value, otherwise: int) -> int:
    """Of the tiles that the matrix was loaded in. Only the op that made the descriptor tells."""
    maker = descriptor.owner
    if isinstance(maker, Operation) and maker.name == _GENERATE:
        return tensor_map_of(maker.operand("tensorMap")).tile.shape[0]
    return otherwise


def _advanced(build: LlvmConverter, descriptor: Value, row: int, column: int, row_count: int) -> Value:
    """To that place of the matrix as it lies in memory. `descriptor` is a value of the source program."""
    tile, byte = divmod(column * ir.bit_width(matrix_of(descriptor).element) // 8, _ROW_BYTES)
    distance = ((tile * _tile_rows(descriptor, row_count) + row) * _ROW_BYTES + byte) // _DESCRIPTOR_UNIT
    start = build.converted(descriptor)
    return build.like("llvm.add", start, long_constant(build, distance), hint="tile") if distance else start


def _tile(build: LlvmConverter, op: Operation, name: str, outer: int, inner: int) -> Value:
    """`outer` counts along M or N, and `inner` along K, which is along a row of memory unless it is transposed."""
    descriptor = op.operand(f"descriptor{name}")
    extent, depth = matrix_of(descriptor).shape[:: 1 if name == "A" else -1]
    if f"transpose{name}" in op.attributes:
        return _advanced(build, descriptor, inner, outer, depth)
    return _advanced(build, descriptor, outer, inner, extent)


@patterns.lowers("nvgpu.warpgroup.mma")
def product(op: Operation, build: LlvmConverter) -> Value:
    left, right, sums = op.operands
    (rows, depth), (_, columns), sum_element = matrix_of(left).shape, matrix_of(right).shape, matrix_of(sums).element
    (left_type, step), (right_type, _) = _factor(matrix_of(left).element), _factor(matrix_of(right).element)
    if rows % WARPGROUP_ROWS or depth % step:
        raise Refusal(f"a {rows}x{depth} matrix does not divide into tiles of {WARPGROUP_ROWS}x{step}")
    attributes = {
        "shape": build.context.make("#nvvm.shape", (WARPGROUP_ROWS, columns, step)),
        "typeA": left_type,
        "typeB": right_type,
        "typeD": "s32" if sum_element is ir.I32 else str(sum_element),
        **dict.fromkeys(("scaleD", "scaleA", "scaleB"), "one"),
        "layoutA": "col" if "transposeA" in op.attributes else "row",
        "layoutB": "row" if "transposeB" in op.attributes else "col",
        "satfinite": "wrapped",
    }
    build.op("nvvm.wgmma.fence.aligned")
    whole, bands = build.converted(sums), []
    empty = build.poison(whole.type)
    for at, row in enumerate(range(0, rows, WARPGROUP_ROWS)):
        band = build.extract_value(whole, at, hint="sums")
        for inner in range(0, depth, step):
            tiles = _tile(build, op, "A", row, inner), _tile(build, op, "B", 0, inner)
            band = build.value("nvvm.wgmma.mma_async", band.type, band, *tiles, hint="sums", attributes=attributes)
        bands.append(band)
    result = _with_bands(build, empty, bands)
    build.op("nvvm.wgmma.commit.group.sync.aligned")
    build.op("nvvm.wgmma.wait.group.sync.aligned", group=op.integer("waitGroup") if "waitGroup" in op.attributes else 1)
    return result


def _may_have_several_warpgroups(op: Operation) -> bool:
    """Outside device code, the op gets mlir-opt's code."""
    sizes = known_sizes(op, "block")
    return sizes[0] > _WARPGROUP_SIZE if sizes else bool(op.enclosing("gpu.module") or op.enclosing("gpu.launch"))


def _first_place(op: Operation, build: LlvmConverter, shared: Callable[[int], Value]) -> tuple[Value, Value]:
    """The row and column of a thread's first element in a band."""

    def by(name: str, value: Value, number: int, hint: str) -> Value:
        return build.like(name, value, shared(number), hint=hint)

    thread = build.value("nvvm.read.ptx.sreg.tid.x", ir.I32, hint="thread")
    if _may_have_several_warpgroups(op):
        thread = by("llvm.urem", thread, _WARPGROUP_SIZE, "thread")
    lane, warp = by("llvm.urem", thread, _WARP_SIZE, "lane"), by("llvm.udiv", thread, _WARP_SIZE, "warp")
    row, pair = by("llvm.udiv", lane, _LANES_PER_ROW, "row"), by("llvm.urem", lane, _LANES_PER_ROW, "pair")
    column = by("llvm.mul", pair, 2, "column")
    return build.like("llvm.add", row, by("llvm.mul", warp, _WARP_ROWS, "warp_row"), hint="row"), column


def _store_band(op: Operation, build: LlvmConverter, band: Value, top: int) -> None:
    """A thread holds two neighbours in each 8x8 tile: first of an upper tile, then of the one below it."""

    def index(value: Value) -> Value:
        return build.value("arith.index_cast", ir.INDEX, value, hint="index")

    def moved(value: Value, tiles: int, hint: str) -> Value:
        if build.policy.is_for_reading:
            return build.like("llvm.add", value, build.i32(tiles * _TILE_SIZE), hint=hint) if tiles else value
        return build.like("llvm.add", value, build.like("llvm.mul", build.i32(tiles), shared(_TILE_SIZE)))

    shared = cache(build.i32)
    build.leave_unused(lambda: [shared(2**power) for power in range(6)])
    target, (first_row, first_column) = op.operand("dstMemref"), _first_place(op, build, shared)
    if top:
        first_row = build.like("llvm.add", first_row, build.i32(top), hint="row")
    for half in range(2):
        row = moved(first_row, half, "row")
        row_index = partial(index, row)
        row_index_of_tile = cache(row_index) if build.policy.is_for_reading else row_index
        for tile, at in enumerate(range(2 * half, len(llvm.members_of(band.type)), 4)):
            column, place = moved(first_column, tile, "column"), row_index_of_tile()
            columns = index(column), index(build.like("llvm.add", column, shared(1), hint="column"))
            pair = [build.extract_value(band, at + offset, hint="sum") for offset in range(2)]
            for element, each in zip(pair, columns, strict=True):
                build.op("memref.store", (element, target, place, each))


@patterns.lowers("nvgpu.warpgroup.mma.store")
def store(op: Operation, build: LlvmConverter) -> None:
    whole = build.operand(op, "matrixD")
    for at in range(len(llvm.members_of(whole.type))):
        _store_band(op, build, build.extract_value(whole, at, hint="sums"), at * WARPGROUP_ROWS)
