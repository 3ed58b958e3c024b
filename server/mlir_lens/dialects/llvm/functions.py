"""`llvm.func` and `llvm.return`."""

from mlir_lens import ir
from mlir_lens.dialects.common import functions
from mlir_lens.dialects.dialect import Dialect, Fault, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.llvm import keywords, types
from mlir_lens.dialects.llvm.globals import names_a_comdat
from mlir_lens.interfaces.functions import FunctionSignature
from mlir_lens.ir import DialectAttr, DialectType, Operation, Type

dialect = Dialect("llvm")

_KEYWORDS = ("linkage", "visibility_", "unnamed_addr", "CConv")


def type_of(function: Operation) -> DialectType:
    return function.type_attr("function_type", DialectType)


def is_declaration(function: Operation) -> bool:
    return not function.regions[0].blocks


@dialect.implements(FunctionSignature, "llvm.func")
def _signature(op: Operation) -> ir.FunctionType:
    result = types.result_of(type_of(op))
    return ir.FunctionType(types.inputs_of(type_of(op)), () if result is types.VOID else (result,))


def _function_type(p: OpParser, signature: functions.Signature, start: int) -> Type:
    failure = "failed to construct function type: expected"
    if len(signature.results) > 1:
        raise p.error(f"{failure} zero or one function result", start)
    if any(map(types.is_known_incompatible, signature.inputs)):
        raise p.error(f"{failure} LLVM type for function arguments", start)
    if types.is_known_incompatible(result := next(iter(signature.results), types.VOID)):
        raise p.error(f"{failure} LLVM type for function results{result!r}", start)
    return types.function(result, signature.inputs, signature.is_variadic)


@dialect.parses("llvm.func")
def _parse(p: OpParser, op: OpState) -> None:
    keywords.parse_keywords(p, op, *_KEYWORDS)
    start = p.pos
    op.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
    signature = functions.parse_signature(p, may_be_variadic=True)
    op.attributes["function_type"] = ir.TypeAttr(_function_type(p, signature, start))
    if p.accept_keyword("vscale_range"):
        p.expect("(")
        least = ir.IntegerAttr(p.integer(), ir.I32)
        p.expect(",")
        most = ir.IntegerAttr(p.integer(), ir.I32)
        p.expect(")")
        op.attributes["vscale_range"] = p.context.make("#llvm.vscale_range", (least, most))
    keywords.parse_comdat(p, op)
    functions.set_attribute_lists(op, signature.input_attributes, signature.result_attributes)
    keywords.add_attributes(p, op, p.optional_keyword_dictionary())
    op.regions.append(p.optional_region(signature.arguments))


@dialect.prints("llvm.func")
def _print(p: Printer, op: Operation) -> None:
    keywords.print_keywords(p, op, *_KEYWORDS)
    p.write(f" {p.symbol(op.string('sym_name'))}")
    functions.print_signature(p, op, _signature(op), is_variadic=types.is_variadic(type_of(op)))
    if scale := op.optional_attr("vscale_range", DialectAttr):
        p.write(f" vscale_range({scale['minRange'].value}, {scale['maxRange'].value})")
    keywords.print_comdat(p, op)
    p.attributes(op, *functions.SIGNATURE_ATTRIBUTES, *_KEYWORDS, "vscale_range", "comdat", keyword=True)
    functions.print_body(p, op)


@dialect.verifies("llvm.func")
def attributes_agree(op: Operation) -> Faults:
    linkage = op.enum("linkage")
    if linkage == "common":
        yield "functions cannot have 'common' linkage"
    yield from names_a_comdat(op)
    if is_declaration(op):
        if linkage not in ("external", "extern_weak"):
            yield "external functions must have 'external' or 'extern_weak' linkage"
    elif "no_inline" in op.attributes:
        if "always_inline" in op.attributes:
            yield plain("no_inline and always_inline attributes are incompatible")
    elif "optimize_none" in op.attributes:
        yield "with optimize_none must also be no_inline"


@dialect.verifies_last("llvm.func")
def takes_llvm_types(op: Operation) -> Faults:
    for at, input in enumerate(() if is_declaration(op) else types.inputs_of(type_of(op))):
        if not types.is_compatible(input):
            yield f"entry block argument #{at} is not of LLVM type"


@dialect.verifies("llvm.return")
def returns_what_its_function_does(op: Operation) -> Faults:
    function = op.enclosing("llvm.func")
    if function and op.operand_types != (results := _signature(function).results):
        problem = "mismatching result types" if op.operands else "expected 1 operand"
        yield Fault(problem if results else "expected no operands", notes=((function, "when returning from function"),))
