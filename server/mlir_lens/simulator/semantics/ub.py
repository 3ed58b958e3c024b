"""The ub dialect."""

from mlir_lens.simulator.semantics.common import control, elementwise
from mlir_lens.simulator.table import SimulatedDialect

dialect = SimulatedDialect("ub")
dialect.runs_each("ub.", {"poison": elementwise.poison, "unreachable": control.unreachable})
