"""`nvgpu.rcp`."""

from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.ir import Operation

dialect = Dialect("nvgpu")


@dialect.verifies("nvgpu.rcp", until=22)
def is_approximate_and_flushes(op: Operation) -> Faults:
    if op.enum("rounding") != "approx" or "ftz" not in op.attributes:
        yield f"has a limitation. {op.attributes['rounding']} or non-ftz is not supported yet."
