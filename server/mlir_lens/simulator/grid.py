"""The threads of a launch, and the batches of whole blocks in which they run."""

from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

import numpy as np

from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.options import Triple


def coordinates(number: Any, sizes: Triple) -> tuple[Any, Any, Any]:
    """x varies fastest. `number` may be an array."""
    return number % sizes[0], number // sizes[0] % sizes[1], number // (sizes[0] * sizes[1])


@dataclass(frozen=True)
class Launch:
    """Each block fills up its last subgroup with lanes that never run. Lanes are numbered through the whole grid."""

    grid: Triple
    block: Triple
    subgroup_size: int
    shared_bytes: int = 0
    cluster: Triple = (1, 1, 1)

    @cached_property
    def subgroups_per_block(self) -> int:
        return -(-prod(self.block) // self.subgroup_size)

    @cached_property
    def lanes_per_block(self) -> int:
        return self.subgroups_per_block * self.subgroup_size

    @cached_property
    def blocks_together(self) -> int:
        """The fewest blocks in a row that make up whole clusters."""
        axis = max((at for at, size in enumerate(self.cluster) if size > 1), default=0)
        return prod(self.grid[:axis]) * self.cluster[axis]

    def describe(self, lane_number: int) -> str:
        block, thread = divmod(int(lane_number), self.lanes_per_block)
        return f"block {coordinates(block, self.grid)}, thread {coordinates(thread, self.block)}"


HOST = Launch((1, 1, 1), (1, 1, 1), 1)


class Batch:
    """Each array has an entry for each lane."""

    def __init__(self, launch: Launch, first_block: int = 0, block_count: int = 1) -> None:
        self.launch = launch
        self.first_block = first_block
        self.block_count = block_count
        self.size = block_count * launch.lanes_per_block
        self.positions = np.arange(self.size)
        self.numbers = (self.positions + first_block * launch.lanes_per_block).astype(np.int32)
        self.block, self.thread = np.divmod(self.positions, launch.lanes_per_block)
        self.lane = self.positions % launch.subgroup_size
        self.exists: Array = self.thread < prod(launch.block)
        self.is_last = first_block + block_count == prod(launch.grid)

    def flat_id(self, name: str, sizes: str) -> Array:
        """For each lane, one number for the three `ids` of that name, which run up to those called `sizes`."""
        x, y, z = (self.ids(name, axis) for axis in range(3))
        return np.asarray(x + self.ids(sizes, 0) * (y + self.ids(sizes, 1) * z))

    def in_cluster(self, rank: int) -> Array:
        """For each lane, the position of the same thread in the block that has this rank in its cluster."""
        launch = self.launch
        x, y, z = (own - self.ids("cluster_block_id", at) for at, own in enumerate(coordinates(rank, launch.cluster)))
        return np.asarray(self.positions + (x + launch.grid[0] * (y + launch.grid[1] * z)) * launch.lanes_per_block)

    def ids(self, name: str, axis: int) -> Any:
        """What the op of that name in the gpu dialect gives: an array, or one number for all lanes."""
        launch = self.launch
        match name:
            case "thread_id":
                return coordinates(self.thread, launch.block)[axis]
            case "block_id":
                return coordinates(self.block + self.first_block, launch.grid)[axis]
            case "global_id":
                return self.ids("block_id", axis) * launch.block[axis] + self.ids("thread_id", axis)
            case "cluster_id":
                return self.ids("block_id", axis) // launch.cluster[axis]
            case "cluster_block_id":
                return self.ids("block_id", axis) % launch.cluster[axis]
            case "subgroup_id":
                return self.thread // launch.subgroup_size
        return {
            "lane_id": self.lane,
            "block_dim": launch.block[axis],
            "grid_dim": launch.grid[axis],
            "cluster_dim": launch.grid[axis] // launch.cluster[axis],
            "cluster_dim_blocks": launch.cluster[axis],
            "subgroup_size": launch.subgroup_size,
            "num_subgroups": launch.subgroups_per_block,
        }[name]
