"""The rules of pack and unpack."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.ir import DYNAMIC, Operation, Value

dialect = Dialect("linalg")


def _unpacked_and_packed(op: Operation) -> tuple[ir.ShapedType, ir.ShapedType]:
    source, destination = (op.operand(name).typed(ir.ShapedType) for name in ("source", "dest"))
    if not (source.has_rank and destination.has_rank):
        raise ir.Unknowable
    return (source, destination) if op.name.endswith(".pack") else (destination, source)


def _outer_order(op: Operation) -> tuple[int, ...]:
    return op.integers("outer_dims_perm") if "outer_dims_perm" in op.attributes else ()


def _constant_tiles(op: Operation) -> list[int | None]:
    tiles = mixed(op.integers("static_inner_tiles"), op.operand_group("inner_tiles"))
    return [constant_integer(tile) if isinstance(tile, Value) else tile for tile in tiles]


def packed_shape(shape: Sequence[int], tiles: dict[int, int], outer_order: Sequence[int]) -> list[int]:
    """`tiles` holds the size of a tile along each tiled dimension."""
    outer = [
        DYNAMIC if DYNAMIC in (size, tiles.get(at)) else -(-size // tiles.get(at, 1)) for at, size in enumerate(shape)
    ]
    return [*(outer[at] for at in outer_order or range(len(outer))), *tiles.values()]


@dialect.verifies("linalg.pack", "linalg.unpack")
def tiles_give_the_packed_shape(op: Operation) -> Faults:
    unpacked, packed = _unpacked_and_packed(op)
    tiles, positions, order = op.integers("static_inner_tiles"), op.integers("inner_dims_pos"), _outer_order(op)
    if 0 in tiles:
        yield plain("invalid zero tile factor")
    for name, listed in (("inner_dims_pos", positions), ("outer_dims_perm", order)):
        if len(set(listed)) != len(listed) or not set(listed) <= set(range(unpacked.rank)):
            yield plain(f"invalid {name} vector")
    if order and len(order) != unpacked.rank:
        yield plain("outer_dims_perm must be a permutation or empty")
    if len(tiles) > unpacked.rank:
        yield plain("tiling factors must be less than or equal to the input rank for pack or output rank for unpack")
    if len(tiles) != len(positions):
        yield plain("tiling factors must equal the number of dimensions to tile")
    if packed.rank != (rank := unpacked.rank + len(tiles)):
        if op.kind.release == 19:
            yield plain("packed rank must equal unpacked rank + tiling factors")
        yield plain(f"packed rank != (unpacked rank + num tiling factors), got {packed.rank} != {rank}")
    shape = packed_shape(unpacked.shape, dict(zip(positions, tiles, strict=True)), order)
    wanted = ir.TensorType(tuple(shape), unpacked.element)
    is_too_small = any(DYNAMIC < size < least for least, size in zip(shape, packed.shape, strict=True))
    if is_too_small and op.kind.release <= 21:
        sizes = f"Expected at least {wanted!r}, got {packed!r}"
        yield plain(f"the shape of output is not large enough to hold the packed data. {sizes}")
    if not _has_its_tiles(op, packed.shape[unpacked.rank :]):
        yield plain("mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type")
    if op.kind.release >= 22 and not ir.have_compatible_shapes([wanted, packed]):
        yield plain(f"expected {wanted!r} for the packed domain value, got {packed!r}")


def _has_its_tiles(op: Operation, sizes: tuple[int, ...]) -> bool:
    if op.kind.release == 19:
        return all(size in (tile, DYNAMIC) for size, tile in zip(sizes, _constant_tiles(op), strict=True))
    return sizes == op.integers("static_inner_tiles")


@dialect.verifies("linalg.pack", "linalg.unpack", until=22)
def no_tile_is_a_constant_zero(op: Operation) -> Faults:
    if 0 in _constant_tiles(op):
        yield plain("invalid zero tile factor")


@dialect.verifies("linalg.pack")
def pads_partial_tiles(op: Operation) -> Faults:
    source, packed = _unpacked_and_packed(op)
    if padding := op.optional_operand("padding_value"):
        if padding.type is not source.element:
            yield f"expected padding_value has {source.element!r} but got: {padding.type!r}"
        return
    tile_counts = dict(zip(_outer_order(op) or range(source.rank), packed.shape, strict=False))
    for position, tile in zip(op.integers("inner_dims_pos"), _constant_tiles(op), strict=True):
        size, divisor = source.shape[position], tile or tile_counts[position]
        if DYNAMIC not in (size, divisor) and divisor and size % divisor:
            yield (
                "invalid tile factor or output size provided."
                " Only full tiles are supported when padding_value is not set"
            )
