"""What the type of a view follows from."""

from collections.abc import Callable

from mlir_lens.ir import MemRefType, Operation
from mlir_lens.ir.hooks import Hook, Interface

ViewType: Hook[Callable[[Operation, MemRefType], MemRefType | None]] = Interface()
"""The type that its result needs if its first operand gets this type, which has longer rows or other strides.

Only for a view whose indices then still lead to the same indices of the operand.
"""
