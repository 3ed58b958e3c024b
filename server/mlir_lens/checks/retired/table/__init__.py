"""The one table of renames and rewrites.

An op is renamed first. Then the rewrites for its new name apply in this order, each to the result of those before.

It is for text that MLIR 19 rejects too. A row for a later change is here only where an older row leads up to it,
or where we cannot read the older syntax.
"""

from mlir_lens.checks.retired.rules import Row
from mlir_lens.checks.retired.table import core, gpu, llvm, others, spirv, standard

ROWS: list[Row] = [*standard.ROWS, *core.ROWS, *llvm.ROWS, *gpu.ROWS, *spirv.ROWS, *others.ROWS]
