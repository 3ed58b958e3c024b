"""The gpu dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.simulator.semantics.gpu import host, lanes, threads

dialect = Dialect("gpu", host.dialect, lanes.dialect, threads.dialect)
