"""Compares the costs in `mlir-lens report` with those counted from the simulator's addresses, on generated kernels.

Run it as `python -m tools.cost_trial [COUNT [FIRST_SEED]]`.
For NVIDIA, the counting here shares no code with the report.
"""

import random
import sys
from collections import Counter, defaultdict

from mlir_lens import dialects
from mlir_lens.analysis.costs.counting import Conflict, Cost
from mlir_lens.analysis.costs.kernels import THOROUGH
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Document
from mlir_lens.ide.costs.kernels import kernels_in
from mlir_lens.ide.running.programs import program_named
from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Fault
from mlir_lens.simulator.metering import Meter
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.options import Options
from mlir_lens.simulator.running import Simulation
from mlir_lens.targets import Chip, Vendor, chip_named
from tools.kernel_generator import generated
from tools.kernel_writer import any_style, written

Figures = tuple[int, ...] | None
"""The ways; or the sectors and the ideal."""

_NVIDIA, _AMD = ["sm_80"], ["gfx942", "gfx950", "gfx1100"]


def _figures(cost: Cost | None) -> Figures:
    return None if cost is None else (cost.ways,) if isinstance(cost, Conflict) else cost[:2]


class _ByteCounter(Meter):
    """Goes through each byte of each warp. The generator's vectors are aligned, and have at most 16 bytes."""

    def __init__(self, chip: Chip) -> None:
        super().__init__(chip)
        self.figures: dict[Operation, tuple[int, ...]] = {}

    def note(
        self, op: Operation, space: MemorySpace, places: Array, offsets: Array, shape: tuple[int, int], *, writes: bool
    ) -> None:
        elements, size = shape
        together = 32 if space is MemorySpace.GLOBAL else min(32, 128 // (elements * size))
        groups = defaultdict[int, set[int]](set)
        for place, offset in zip(places.tolist(), offsets.tolist(), strict=True):
            groups[place // elements // together].update(range(offset, offset + size))
        for touched in groups.values():
            found: tuple[int, ...] = len({byte // 32 for byte in touched}), -(-len(touched) // 32)
            if space is MemorySpace.WORKGROUP:
                found = (max(Counter(word % 32 for word in {byte // 4 for byte in touched}).values()),)
            self.figures[op] = max(self.figures.get(op, found), found, key=lambda each: (each[0], -each[-1]))


def compared(seed: int) -> list[tuple[Figures, Figures]]:
    """What is reported and what is counted, for each access of the seed's first kernel that runs to its end."""
    rng = random.Random(seed)
    while True:
        kernel, style = generated(rng), any_style(rng)
        text, arguments = written(kernel, style)
        chip = chip_named(rng.choice({"nvvm": _NVIDIA, "rocdl": _AMD}.get(style.form, _NVIDIA * 3 + _AMD)))
        program = program_named(Document(text, dialects.upstream()), "k")
        options = Options((kernel.blocks, 1, 1), (*kernel.block, 1), arguments)
        simulation = Simulation(program.function, options, chip)
        meter = simulation.run.meter = _ByteCounter(chip) if chip.vendor is Vendor.NVIDIA else Meter(chip)
        try:
            simulation.results()
        except Fault:
            continue
        break
    counted = (
        meter.figures
        if isinstance(meter, _ByteCounter)
        else {op: _figures(cost) for (op, _), cost in meter.worst.items()}
    )
    (reported,) = kernels_in(program.chunk, ChipChoice(chip))
    reported.launch_with(options.block, options.grid, None)
    said = {access.site.op: _figures(access.cost) for access in reported.costs(THOROUGH)}
    assert counted
    return [(said.get(op), counted.get(op)) for op in said | counted]


def main(count: int = 500, first: int = 0) -> int:
    totals = Counter[str]()
    for seed in range(first, first + count):
        for said, counted in compared(seed):
            totals["equal" if said == counted else "different"] += 1
            totals["above the best"] += bool(counted and counted[0] > (counted[1] if counted[1:] else 1))
            if said != counted:
                print(f"seed {seed}: {said} is reported, and {counted} counted", flush=True)
    print(*(f"{totals[each]:6}  {each}" for each in ("equal", "different", "above the best")), sep="\n")
    return int(totals["different"] > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
