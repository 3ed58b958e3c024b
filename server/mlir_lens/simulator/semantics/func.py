"""The func dialect."""

from mlir_lens.simulator.semantics.common import control
from mlir_lens.simulator.table import SimulatedDialect

dialect = SimulatedDialect("func")
dialect.runs_each("func.", {"call": control.call, "return": control.return_values})
