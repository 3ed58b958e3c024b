"""All that is known of dialects hangs from a context, so contexts live side by side."""

from mlir_lens import ir
from mlir_lens.catalog.schema import Constraint
from mlir_lens.dialects import upstream
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.document.document import Document
from mlir_lens.text.diagnostics import Severity
from tests.toy_dialects import context_with, toy_dialect

INTEGER = Constraint(summary="signless integer", test=["is_signless_integer", "$self"])
FLOAT = Constraint(summary="floating-point", test=["isa", "$self", "FloatType"])


def errors(text, context):
    return [each.message for each in Document(text, context).diagnostics() if each.severity is Severity.ERROR]


def using(op, type):
    return f'func.func @f(%x: {type}) {{\n  "{op}"(%x) : ({type}) -> ()\n  return\n}}'


def test_two_contexts_that_define_one_op_differently_each_give_their_own_verdict():
    of_integers = context_with(toy_dialect(use={"operands": {"value": INTEGER}}))
    of_floats = context_with(toy_dialect(use={"operands": {"value": FLOAT}}))
    for _ in range(2):
        assert errors(using("toy.use", "i32"), of_integers) == []
        assert errors(using("toy.use", "i32"), of_floats) == [
            "'toy.use' op operand #0 must be floating-point, but got 'i32'"
        ]
        assert errors(using("toy.use", "f32"), of_floats) == []
        assert errors(using("toy.use", "f32"), of_integers) == [
            "'toy.use' op operand #0 must be signless integer, but got 'f32'"
        ]


def test_a_rule_added_to_an_upstream_op_holds_in_its_context_alone():
    house_style = Dialect("arith")

    @house_style.verifies("arith.addi")
    def is_narrow(op):
        if op.result.type is ir.I64:
            yield "is too wide for us"

    text = "func.func @f(%x: i64, %y: i64) {\n  %s = arith.addi %x, %y : i64\n  return\n}"
    strict = context_with(house_style)
    for _ in range(2):
        assert errors(text, upstream()) == []
        assert errors(text, strict) == ["'arith.addi' op is too wide for us"]


def test_another_definition_of_an_upstream_op_replaces_it_in_its_context_alone():
    lenient = context_with(toy_dialect("memref", dealloc={"operands": ["anything"]}))
    for _ in range(2):
        assert errors(using("memref.dealloc", "i32"), lenient) == []
        assert errors(using("memref.dealloc", "i32"), upstream())


def test_a_dialect_brings_its_own_syntax():
    toy = toy_dialect(use={"operands": ["value"], "handwritten_syntax": True})

    @toy.parses("toy.use")
    def parse(p, op):
        p.expect_keyword("up")
        op.add(p.use(), ir.I32)

    text = "func.func @f(%x: i32) {\n  toy.use {} %x\n  return\n}"
    assert errors(text.replace("{}", "up"), context_with(toy)) == []
    assert errors(text.replace("{}", "down"), context_with(toy)) == ["custom op 'toy.use' expected 'up'"]


def test_contexts_share_the_types_that_they_do_not_replace():
    text = "llvm.func @f(%p: !llvm.ptr) {\n  %v = llvm.load %p : !llvm.ptr -> i32\n  llvm.return\n}"
    assert errors(text, context_with(toy_dialect())) == []
