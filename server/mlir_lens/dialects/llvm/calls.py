"""The rules of calls."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.llvm import functions, types
from mlir_lens.dialects.llvm.call_syntax import arguments_of
from mlir_lens.ir import Operation, Type, symbols
from mlir_lens.ir.locations import FusedLoc, UnknownLoc

dialect = Dialect("llvm")


@dialect.verifies("llvm.call_intrinsic")
def names_an_intrinsic(op: Operation) -> Faults:
    if not op.string("intrin").startswith("llvm."):
        yield "intrinsic name must start with 'llvm.'"


@dialect.verifies("llvm.invoke")
@dialect.verifies_last("llvm.call")
def matches_its_variadic_type(op: Operation) -> Faults:
    if "var_callee_type" not in op.attributes:
        return
    type, arguments = op.type_attr("var_callee_type", Type), arguments_of(op)
    if not types.is_variadic(type):
        yield "expected var_callee_type to be a variadic function type"
    if len(types.inputs_of(type)) > len(arguments):
        yield f"expected var_callee_type to have at most {len(arguments)} parameters"
    for wanted, given in zip(types.inputs_of(type), arguments, strict=False):
        if wanted is not given.type:
            yield f"var_callee_type parameter type mismatch: {wanted!r} != {given.type!r}"
    result = types.result_of(type)
    if not op.results and result is not types.VOID:
        yield "expected var_callee_type to return void"
    if op.results and result is not op.result.type:
        yield f"var_callee_type return type mismatch: {result!r} != {op.result.type!r}"


@dialect.verifies("llvm.call", "llvm.invoke", "llvm.call_intrinsic", "llvm.intr.assume", since=20)
def has_a_tag_for_each_bundle(op: Operation) -> Faults:
    tags = tuple(op.optional_attr("op_bundle_tags", ir.ArrayAttr) or ())
    if not all(isinstance(tag, ir.StringAttr) for tag in tags):
        yield plain("operand bundle tag must be a StringAttr")
    if len(tags) != (count := len(op.integers("op_bundle_sizes"))):
        yield plain(f"expected {count} operand bundle tags, but actually got {len(tags)}")


@dialect.verifies_last("llvm.call")
def matches_its_callee(op: Operation) -> Faults:
    if (name := op.optional_attr("callee", ir.SymbolRefAttr)) is None:
        if not op.operands:
            yield "must have either a `callee` attribute or at least an operand"
        elif not types.is_pointer(op.operands[0].type):
            yield f"indirect call expects a pointer as callee: {op.operands[0].type!r}"
    elif (callee := symbols.resolve(op, name)) is None:
        yield f"'{name.path[0]}' does not reference a symbol in the current scope"
    elif callee.name == "llvm.func":
        yield from _has_a_debug_location(op, callee)
        yield from _matches(op, functions.type_of(callee))
    elif callee.name == "llvm.mlir.alias" and op.kind.release >= 23:
        return  # whatever its type, as through a pointer
    elif callee.name != "llvm.mlir.ifunc":
        others = ", IFunc, or alias" if op.kind.release >= 23 else " or IFunc" * (op.kind.release == 22)
        yield f"'{name.path[0]}' does not reference a valid LLVM function{others}"
    elif types.is_function(type := callee.type_attr("i_func_type", Type)):
        yield from _matches(op, type)
    else:
        yield f"callee does not have a functional type: {type!r}"


def _has_subprogram(function: Operation | None) -> bool:
    location = function and function.location
    return isinstance(location, FusedLoc) and ir.is_dialect_attr(location.metadata, "llvm.di_subprogram")


def _has_a_debug_location(op: Operation, callee: Operation) -> Faults:
    if not isinstance(op.location, UnknownLoc) or functions.is_declaration(callee):
        return
    if _has_subprogram(callee) and _has_subprogram(op.enclosing("FunctionOpInterface")):
        yield plain("inlinable function call in a function with a DISubprogram location must have a debug location")


def _matches(op: Operation, type: Type) -> Faults:
    inputs, result, arguments = types.inputs_of(type), types.result_of(type), arguments_of(op)
    if types.is_variadic(type) and "var_callee_type" not in op.attributes:
        yield "missing var_callee_type attribute for vararg call"
    if not types.is_variadic(type) and len(arguments) != len(inputs):
        yield f"incorrect number of operands ({len(arguments)}) for callee (expecting: {len(inputs)})"
    if len(arguments) < len(inputs):
        yield f"incorrect number of operands ({len(arguments)}) for varargs callee (expecting at least: {len(inputs)})"
    for at, (wanted, given) in enumerate(zip(inputs, arguments, strict=False)):
        if wanted is not given.type:
            yield f"operand type mismatch for operand {at}: {given.type!r} != {wanted!r}"
    if not op.results:
        if result is not types.VOID:
            yield "expected function call to produce a value"
    elif result is types.VOID:
        yield "calling function with void result must not produce values"
    elif op.result.type is not result:
        yield f"result type mismatch: {op.result.type!r} != {result!r}"
