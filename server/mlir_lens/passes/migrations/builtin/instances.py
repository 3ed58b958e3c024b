"""Builtin types and attributes that stand in for others, or are written in another way."""

from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.passes.migrations.instances import lacks
from mlir_lens.passes.migrations.steps import Migrations
from mlir_lens.syntax.context import Context

dialect = Migrations()


@dialect.remakes("VectorType", until=20)
def vector_of_pointers(fields: dict[str, Any], context: Context) -> Any:
    if not ir.is_dialect_type(fields["element"], "llvm.ptr"):
        return None
    if len(fields["dimensions"]) != 1:
        raise lacks(context, "vector of pointers in several dimensions")
    return context.make("!llvm.vec", (fields["element"], fields["dimensions"][0], bool(fields["scalable"])))


@dialect.remakes("DialectVector", since=21)
def any_vector_is_builtin(fields: dict[str, Any], context: Context) -> ir.Type:
    return ir.VectorType(*fields.values())


@dialect.remakes("TokenType", until=22)
def token_of_llvm(fields: dict[str, Any], context: Context) -> ir.Type:
    return llvm.TOKEN


@dialect.remakes("DenseElementsAttr")
def bits_in_full(fields: dict[str, Any], context: Context) -> ir.Attribute | None:
    """In hexadecimal, an `i1` takes a bit up to MLIR 22, and a byte from then on."""
    if fields["type"].element is not ir.I1 or not isinstance(fields["data"], str):
        return None
    return ir.DenseElementsAttr(fields["type"], ir.DenseElementsAttr(*fields.values()).stored)
