"""The func dialect."""

from mlir_lens import ir
from mlir_lens.dialects.common.functions import parse_function, print_function, return_faults
from mlir_lens.dialects.dialect import Dialect, Fault, Faults
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.interfaces.kernels import Call, Calling
from mlir_lens.interfaces.loops import Leaves, Leaving
from mlir_lens.ir import Operation, symbols

dialect = Dialect("func")

dialect.parses("func.func")(parse_function)
dialect.prints("func.func")(print_function)
dialect.names_results("func.constant")(lambda op: ["f"])
dialect.implements(Call, "func.call")(Calling())
dialect.implements(Leaves, "func.return")(Leaving.RETURN)


@dialect.verifies("func.func")
def declaration_is_not_public(op: Operation) -> Faults:
    if not op.regions[0].blocks and op.attributes.get("sym_visibility") in (None, ir.StringAttr("public")):
        yield "symbol declaration cannot have public visibility"


def _function(user: Operation, attribute: str) -> Operation | None:
    found = symbols.resolve(user, user.attr(attribute, ir.SymbolRefAttr))
    return found if found and found.name == "func.func" else None


@dialect.verifies_last("func.call")
def matches_its_callee(op: Operation) -> Faults:
    if (callee := _function(op, "callee")) is None:
        yield f"'{op.attr('callee', ir.SymbolRefAttr).path[0]}' does not reference a valid function"
        return
    type = signature_of(callee)
    if len(type.inputs) != len(op.operands):
        yield "incorrect number of operands for callee"
    for at, (wanted, given) in enumerate(zip(type.inputs, op.operand_types, strict=True)):
        if wanted is not given:
            types = f"expected operand type {wanted!r}, but provided {given!r}"
            yield f"operand type mismatch: {types} for operand number {at}"
    if len(type.results) != len(op.results):
        yield "incorrect number of results for callee"
    for at, (wanted, given) in enumerate(zip(type.results, op.result_types, strict=True)):
        if wanted is not given:
            notes = (
                (None, f"      op result types: {ir.quoted(op.result_types)}"),
                (None, f"function result types: {ir.quoted(type.results)}"),
            )
            yield Fault(f"result type mismatch at index {at}", notes=notes)


@dialect.verifies_last("func.constant")
def names_a_function_of_its_type(op: Operation) -> Faults:
    if (function := _function(op, "value")) is None:
        yield f"reference to undefined function '{op.attr('value', ir.SymbolRefAttr).path[0]}'"
    elif signature_of(function) is not op.result.type:
        yield "reference to function with mismatched type"


@dialect.verifies("func.return")
def returns_what_its_function_does(op: Operation) -> Faults:
    function = op.parent
    assert function
    return return_faults(op, function, op.operands)
