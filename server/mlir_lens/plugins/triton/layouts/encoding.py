"""What all of Triton's layout attributes have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from mlir_lens.plugins.triton.layouts.tiles import Bases, Index, Tile, without_steps_along


class Encoding(ABC):
    """A layout attribute, with its defaults filled in."""

    @property
    @abstractmethod
    def rank(self) -> int: ...

    @abstractmethod
    def over(self, shape: Index) -> Tile:
        """Repeated or cut, so that it covers that shape."""


class Shared(Encoding):
    """Says at which offset of workgroup memory each element is."""


class Distributed(Encoding):
    """Says which threads hold each element."""

    @abstractmethod
    def tile(self) -> Tile:
        """What it covers before it repeats. Only a linear layout has its workgroups in it."""


class Accumulator(Distributed):
    """The layout of a product's result, from which those of its operands follow."""

    cluster: Bases

    @abstractmethod
    def in_workgroup(self, part: Index) -> Tile:
        """The tile of one workgroup, repeated until it covers at least its part of the tensor."""

    @abstractmethod
    def operand_in_workgroup(self, part: Index, index: int, width: int) -> Tile:
        """The same for an operand, of which a thread holds `width` neighbours along K."""

    @abstractmethod
    def check_operand(self, index: int, width: int) -> None: ...

    def over(self, shape: Index) -> Tile:
        return over_cluster(shape, self.cluster, self.in_workgroup)

    def operand_over(self, shape: Index, index: int, width: int) -> Tile:
        k, _ = operand_axes(self.rank, index)
        cluster = without_steps_along(k, self.cluster)  # each workgroup needs all of K
        return over_cluster(shape, cluster, lambda part: self.operand_in_workgroup(part, index, width))

    def tile(self) -> Tile:
        return self.in_workgroup((1,) * self.rank)


def operand_axes(rank: int, index: int) -> tuple[int, int]:
    """The axis that a product sums over, K, and the operand's other one."""
    return (rank - 1, rank - 2) if index == 0 else (rank - 2, rank - 1)


def over_cluster(shape: Index, cluster: Bases, in_workgroup: Callable[[Index], Tile]) -> Tile:
    workgroups = Tile.spanning(len(shape), block=cluster)
    workgroups.cut(shape)
    part = tuple(size // count for size, count in zip(shape, workgroups.shape, strict=True))
    tile = in_workgroup(part)
    tile.cut(part)
    tile.arrange(workgroups)
    return tile
