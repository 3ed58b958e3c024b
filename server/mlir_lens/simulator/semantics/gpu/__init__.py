"""The gpu dialect."""

from mlir_lens.simulator.semantics.gpu import host, lanes, threads

__all__ = ["host", "lanes", "threads"]
