"""How a kernel is launched, as far as its file tells."""

from typing import NamedTuple

from mlir_lens.analysis.accesses.inputs import Triple
from mlir_lens.analysis.calls import sites_in
from mlir_lens.analysis.intervals import point
from mlir_lens.analysis.program import Program
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.interfaces.kernels import Launch, launches_its_body
from mlir_lens.ir import Operation
from mlir_lens.targets import Chip

_MOST_LAUNCHES = 4


class KnownLaunch(NamedTuple):
    op: Operation | None
    """One that names the kernel, and so gives its arguments."""
    block: Triple | None
    grid: tuple[int | None, ...]
    added_bytes: int | None
    """Of workgroup memory."""


class Launches:
    def __init__(self, program: Program, most_ops: int | None = None) -> None:
        """In a module with more than `most_ops` at its top level, none is looked for."""
        self._most_ops = most_ops
        self.program = program
        self._sites: dict[Operation | None, dict[Operation, list[Operation]]] = {}

    def of(self, kernel: Operation, chip: Chip) -> list[KnownLaunch]:
        """The first few, or else one that has only what the kernel states."""
        host = kernel.raw_parent and kernel.raw_parent.raw_parent
        if host not in self._sites and not launches_its_body(kernel):
            self._sites[host] = sites_in(host, self.program, self._most_ops)
        sites = [op for op in self._sites.get(host, {}).get(kernel, ()) if Launch.of(op.kind)]
        return [self._known(kernel, op, chip) for op in sites[:_MOST_LAUNCHES]] or [self._known(kernel, None, chip)]

    def _known(self, kernel: Operation, op: Operation | None, chip: Chip) -> KnownLaunch:
        ranges = Ranges(self.program, point(chip.subgroup_size), launch=op)
        x, y, z = ranges.sizes(kernel, "block")
        launch = kernel if launches_its_body(kernel) else op
        added = launch and launch.optional_operand("dynamicSharedMemorySize")
        added_bytes = ranges.constant(added) if added else 0 if launch else None
        return KnownLaunch(op, (x, y, z) if x and y and z else None, tuple(ranges.sizes(kernel, "grid")), added_bytes)
