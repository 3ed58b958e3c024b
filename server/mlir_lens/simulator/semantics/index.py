"""The index dialect, with indices of 64 bits."""

from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import index

dialect = SimulatedDialect("index")
dialect.runs_each("index.", {"sizeof": lambda *_: index(64), "cmp": each.comparison(each.INTEGER_TESTS, "pred")})
