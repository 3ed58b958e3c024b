"""reconcile-unrealized-casts"""

from mlir_lens.ir import Operation
from mlir_lens.passes.casts import CAST, reconcile
from mlir_lens.passes.registry import NoOptions, defines_pass


@defines_pass("reconcile-unrealized-casts")
def reconcile_unrealized_casts(root: Operation, options: NoOptions) -> None:
    """Remove the conversion casts that cancel out or are unused."""
    reconcile([op for op in root.walk() if op.name == CAST])
