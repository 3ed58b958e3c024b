"""Has a run count the costs that the text does not tell."""

from mlir_lens.analysis.calls import kernels_launched_by
from mlir_lens.analysis.costs.kernels import WHILE_TYPING
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.ide.costs.kernels import Measured, kernels_in
from mlir_lens.ide.running.programs import Program
from mlir_lens.simulator.metering import Meter
from mlir_lens.simulator.running import Simulation


def measure(simulation: Simulation, program: Program, chips: ChipChoice) -> None:
    """Before it runs."""
    launched = {*kernels_launched_by(program.function)}
    kernels = (kernel for kernel in kernels_in(program.chunk, chips) if kernel.op in launched)
    unknown = {access.site.op for kernel in kernels for access in kernel.costs(WHILE_TYPING) if access.doubt}
    simulation.run.meter = Meter(simulation.run.chip, unknown) if unknown else None


def measured(simulation: Simulation, program: Program) -> Measured:
    worst = simulation.run.meter.worst if simulation.run.meter else {}
    return {(program.span_of(op).start, space): cost for (op, space), cost in worst.items()}
