"""The signatures of ops with `FunctionOpInterface`."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation
from mlir_lens.ir.hooks import Hook, Interface
from mlir_lens.syntax.context import context_of

FunctionSignature: Hook[Callable[[Operation], ir.FunctionType]] = Interface()
"""For a function whose `function_type` is not a builtin one."""


def signature_of(function: Operation) -> ir.FunctionType:
    """It goes by the op's name, so that a project's own definition of an upstream function keeps its signature."""
    read = context_of(function).hook(FunctionSignature, function.name) if function.kind.is_registered else None
    return read(function) if read else function.type_attr("function_type", ir.FunctionType)


def known_signature(op: Operation) -> ir.FunctionType | None:
    """None for an op that is no function, or whose signature could not be read."""
    if op.has_trait("FunctionOpInterface"):
        with suppress(ir.Unknowable):
            return signature_of(op)
    return None


def attributes_at(op: Operation, list_name: str, index: int) -> Mapping[str, Attribute]:
    """Of one argument (`arg_attrs`) or result (`res_attrs`)."""
    listed = op.optional_attr(list_name, ir.ArrayAttr)
    found = listed.items[index] if listed and index < len(listed.items) else None
    return dict(found.entries) if isinstance(found, ir.DictionaryAttr) else {}
