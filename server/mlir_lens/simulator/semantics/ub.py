"""The ub dialect."""

from mlir_lens.simulator.semantics.common import control, elementwise
from mlir_lens.simulator.table import define

define("ub.", {"poison": elementwise.poison, "unreachable": control.unreachable})
