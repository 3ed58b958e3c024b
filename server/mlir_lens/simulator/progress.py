"""Tells how far a launch has come."""

import time
from math import prod

from mlir_lens.simulator.grid import HOST, Batch
from mlir_lens.simulator.options import ShowProgress

_SECONDS_BETWEEN_REPORTS = 0.1


class Progress:
    """The blocks of a batch end together, so they count by their steps, against those of the batch before."""

    def __init__(self, show: ShowProgress) -> None:
        self._show = show
        self._shown_at = time.monotonic()
        self._batch: Batch | None = None
        self._steps = self._expected_steps = 0

    def note(self, batch: Batch, steps: int) -> None:
        if batch.launch is HOST:
            return
        if batch is not self._batch:
            self._batch, self._expected_steps = batch, self._steps if batch.first_block else 0
        self._steps = steps
        if (now := time.monotonic()) - self._shown_at >= _SECONDS_BETWEEN_REPORTS:
            self._shown_at = now
            share = batch.block_count * steps // self._expected_steps if self._expected_steps else 0
            self._show(batch.first_block + min(share, batch.block_count - 1), prod(batch.launch.grid))
