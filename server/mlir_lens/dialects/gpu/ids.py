"""The ops that give a thread's place in its launch."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation

dialect = Dialect("gpu")

DIMENSION_OPS = (
    "gpu.block_dim",
    "gpu.block_id",
    "gpu.cluster_block_id",
    "gpu.cluster_dim",
    "gpu.cluster_dim_blocks",
    "gpu.cluster_id",
    "gpu.global_id",
    "gpu.grid_dim",
    "gpu.thread_id",
)
"""Those that take `x`, `y` or `z`."""


@dialect.names_results(*DIMENSION_OPS)
def name_after_dimension(op: Operation) -> list[str]:
    return [f"{op.name.removeprefix('gpu.')}_{op.enum('dimension')}"]
