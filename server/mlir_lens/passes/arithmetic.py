"""Makes the arith ops that many rewrites need."""

from collections.abc import Mapping
from typing import TypeVar

from mlir_lens import ir
from mlir_lens.ir import Type, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folds.constants import constant_of_type
from mlir_lens.passes.patterns import Refusal

_Entry = TypeVar("_Entry")


def constant(build: Builder, type: Type, *numbers: int, hint: str = "") -> Value:
    """One number is splat. A float is given as its bits."""
    if (value := constant_of_type(type, numbers)) is None:
        raise Refusal
    return build.value("arith.constant", type, value=value, hint=hint)


def index_constant(build: Builder, number: int) -> Value:
    return constant(build, ir.INDEX, number, hint=f"c{number}".replace("-", "m"))


def compare(build: Builder, predicate: str, left: Value, right: Value, hint: str = "") -> Value:
    return build.value("arith.cmpi", ir.same_shape_as(left.type, ir.I1), left, right, predicate=predicate, hint=hint)


def combined(build: Builder, kind: str, left: Value, right: Value, *, hint: str = "") -> Value:
    """One step of a reduction. `kind` is its keyword in the gpu or the vector dialect, and the default hint."""
    is_float = isinstance(ir.element_of(left.type), ir.FloatType)
    suffix = "" if kind not in ("add", "mul", "and", "or", "xor") else "f" if is_float else "i"
    return build.like(f"arith.{kind}{suffix}", left, right, hint=hint or kind)


def by_index_op(by_arith_op: Mapping[str, _Entry]) -> dict[str, _Entry]:
    """The same table of binary integer ops for their twins: `index.divs` for `arith.divsi`."""
    return {name.replace("arith.", "index.").removesuffix("i"): entry for name, entry in by_arith_op.items()}
