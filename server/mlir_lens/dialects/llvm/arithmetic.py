"""Comparisons, casts, and the other ops that compute a value."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.llvm import keywords, types
from mlir_lens.ir import Operation
from mlir_lens.syntax.context import OpDefinition

dialect = Dialect("llvm")


@dialect.parses("llvm.icmp", "llvm.fcmp")
def _parse_comparison(p: OpParser, op: OpState) -> None:
    predicate_start, predicate = p.pos, p.attribute_of_class(ir.StringAttr).value
    left = p.use()
    p.expect(",")
    right, written = p.use(), p.optional_dictionary()
    p.expect(":")
    type_start, type = p.pos, p.type()
    assert isinstance(op.kind, OpDefinition)
    constraint = op.kind.constraints["predicate"]
    assert constraint.enum
    if predicate not in (cases := constraint.enum.cases):
        raise p.misspelt(f"'{predicate}' is an incorrect value of the 'predicate' attribute", predicate_start, cases)
    if types.is_known_incompatible(type):
        raise p.error("expected LLVM dialect-compatible type", type_start)
    op.attributes["predicate"] = constraint.attribute_from(predicate)
    keywords.add_attributes(p, op, written)
    op.add([left, right], type)
    op.result_types = [ir.same_shape_as(type, ir.I1)]


@dialect.prints("llvm.icmp", "llvm.fcmp")
def _print_comparison(p: Printer, op: Operation) -> None:
    p.write(f' "{op.enum("predicate")}" {p.names(op.operands)}')
    p.attributes(op, "predicate")
    p.write(f" : {p.show(op.operands[0].type)}")


@dialect.verifies("llvm.sext", "llvm.zext")
def widens(op: Operation) -> Faults:
    source, result = op.operands[0].type, op.result.type
    if isinstance(source, ir.VectorType):
        if not isinstance(result, ir.VectorType):
            yield plain("input type is a vector but output type is an integer")
        elif (source.shape, source.scalable) != (result.shape, result.scalable):
            yield plain("input and output vectors are of incompatible shape")
    elif isinstance(result, ir.VectorType):
        yield plain("input type is an integer but output type is a vector")
    if ir.bit_width(ir.element_of(result)) <= ir.bit_width(ir.element_of(source)):
        yield plain("integer width of the output type is smaller or equal to the integer width of the input type")


@dialect.verifies("llvm.bitcast")
def keeps_pointers_as_they_are(op: Operation) -> Faults:
    source, result = op.operands[0].type, op.result.type
    if any(ir.is_dialect_type(ir.element_of(type), "llvm.byte") for type in (source, result)):
        return
    if types.is_pointer(ir.element_of(source)) != types.is_pointer(ir.element_of(result)):
        yield "can only cast pointers from and to pointers"
    if not types.is_pointer(ir.element_of(source)):
        return
    if types.is_pointer(source) and not types.is_pointer(result):
        yield "cannot cast pointer to vector of pointers"
    if types.is_pointer(result) and not types.is_pointer(source):
        yield "cannot cast vector of pointers to pointer"
    if ir.element_of(source) is not ir.element_of(result):
        yield "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"


@dialect.verifies("llvm.intr.sincos")
def gives_a_pair(op: Operation) -> Faults:
    type = op.result.type
    if not types.is_struct(type) or types.members_of(type) != op.operand_types * 2:
        wanted = "an homogeneous struct with two elements matching the operand type"
        yield f"expected result type to be {wanted}, but got {type!r}"


@dialect.verifies("llvm.inline_asm", since=21)
def is_no_forced_tail_call(op: Operation) -> Faults:
    if op.enum("tail_call_kind") == "musttail":
        yield "tail call kind 'musttail' is not supported by this operation"
