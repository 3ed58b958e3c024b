"""An op whose one result is integer arithmetic on its operands."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from mlir_lens.ir import Operation, Value
from mlir_lens.ir.hooks import Hook, Interface

MODULO = "mod"
"""The remainder that has the sign of the divisor."""


class Step(NamedTuple):
    operation: str
    """`MODULO`, or the name of one of the operations that several dialects share, such as `signed shr`."""
    left: Formula
    right: Formula


Formula = Step | Value | int
"""Each value and each step has the width of the op's result. A number is signed, and fits that width."""

Calculates: Hook[Callable[[Operation], Formula | None]] = Interface()


def formula_of(op: Operation) -> Formula | None:
    return answer(op) if (answer := Calculates.of(op.kind)) else None


def values_in(formula: Formula) -> list[Value]:
    if isinstance(formula, Step):
        return [*values_in(formula.left), *values_in(formula.right)]
    return [formula] if isinstance(formula, Value) else []
