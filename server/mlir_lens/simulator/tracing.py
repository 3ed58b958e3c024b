"""Keeps what each lane of one subgroup last held for each value."""

import numpy as np

from mlir_lens.ir import Value
from mlir_lens.passes.builder import HINT
from mlir_lens.simulator import numbers
from mlir_lens.simulator.grid import HOST, Batch
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.options import Watch
from mlir_lens.simulator.values import Datum, Lanes, merged, rearranged

UNDEFINED = "undefined"


class Trace:
    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        self._held: dict[Value, tuple[Lanes, Array, int]] = {}

    def lanes_in(self, batch: Batch) -> slice | None:
        launch, (x, y, z) = batch.launch, self.watch.block
        if (
            launch is HOST
            or self.watch.subgroup >= launch.subgroups_per_block
            or x >= launch.grid[0]
            or y >= launch.grid[1]
        ):
            return None
        block = x + launch.grid[0] * (y + launch.grid[1] * z) - batch.first_block
        start = block * launch.lanes_per_block + self.watch.subgroup * launch.subgroup_size
        return slice(start, start + launch.subgroup_size) if 0 <= block < batch.block_count else None

    def note(self, value: Value, datum: Datum, lanes: slice, active: Array) -> None:
        if not isinstance(datum, Lanes) or value.name.startswith(HINT) or not (ran := active[lanes]).any():
            return
        own = rearranged(lambda data: data[lanes].copy() if len(data) > 1 else np.repeat(data, len(ran), axis=0), datum)
        earlier, had_run, count = self._held.get(value, (own, ran, 0))
        self._held[value] = merged(ran, own, earlier), ran | had_run, count + 1

    def spelled(self) -> dict[Value, tuple[list[str | None], int]]:
        """The text for each lane, or None where it never got there; and how often the subgroup did."""
        spelled = {}
        for value, (held, ran, count) in self._held.items():
            rows = zip(numbers.readable(held.data, value.type), held.causes, ran, strict=True)
            texts = [
                (UNDEFINED if causes.any() else numbers.spell(np.asarray(row))) if has_run else None
                for row, causes, has_run in rows
            ]
            spelled[value] = texts, count
        return spelled
