"""Keeps a Vulkan driver from regrouping float arithmetic, which it may do to any op that is not marked."""

from collections.abc import Collection

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.flags import has_fastmath

_ARITHMETIC = frozenset(f"spirv.F{name}" for name in ("Add", "Sub", "Mul", "Div", "Rem", "Mod", "Negate"))


def relaxed_origins(module: Operation) -> set[object]:
    """Of the ops that allow all that a driver may do. Ask before the lowering, which drops their flags."""
    relaxed = (op for op in module.walk() if has_fastmath(op, "reassoc") and has_fastmath(op, "contract"))
    return {op.origin for op in relaxed} - {None}


def keep_float_order(lowered: Operation, relaxed: Collection[object]) -> None:
    """Otherwise `(x + y) - y` may become `x`. Only a shader can have the mark."""
    for op in lowered.walk() if lowered.enum("memory_model") != "OpenCL" else ():
        if op.name in _ARITHMETIC and op.origin not in relaxed:
            op.set_attribute("no_contraction", ir.UNIT)
