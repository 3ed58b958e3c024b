"""`tensor.pack` and `tensor.unpack`, which MLIR 21 moved to linalg."""

from mlir_lens.dialects.common.destination_style import Destinations
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.linalg import packing

dialect = Dialect("tensor", until=20)

_BOTH = ("tensor.pack", "tensor.unpack")

dialect.names_results(*_BOTH)(lambda op: [op.name.removeprefix("tensor.")])
dialect.implements(Destinations, *_BOTH)(lambda op: [1])
dialect.verifies(*_BOTH)(packing.tiles_give_the_packed_shape)
dialect.verifies(*_BOTH)(packing.no_tile_is_a_constant_zero)
dialect.verifies("tensor.pack")(packing.pads_partial_tiles)
