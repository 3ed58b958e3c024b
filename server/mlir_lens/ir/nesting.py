"""Where a value is, relative to an op."""

from mlir_lens.ir.core import Operation, Value


def is_defined_in(value: Value, root: Operation) -> bool:
    owner = value.block.parent if value.defined.raw_owner and value.block else None
    return owner is not None and (owner is root or root in owner.ancestors())
