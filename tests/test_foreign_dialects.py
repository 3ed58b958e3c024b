"""Other projects' ops, and broken ones, get read for their names and regions."""

import re
from pathlib import Path

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.document.scopes import definition_site
from mlir_lens.syntax.tree.items import OpItem
from tests.document.test_incremental import play
from tests.support import mlir_lens

PROJECTS = {path.stem: path.read_text() for path in sorted((Path(__file__).parent / "syntax/foreign").glob("*.mlir"))}
each_project = pytest.mark.parametrize("text", PROJECTS.values(), ids=PROJECTS)


def read(text):
    return Document(text, dialects.upstream())


def messages(text, severity):
    """Each with the number of its line."""
    found = (each for each in read(text).diagnostics() if each.severity == severity)
    return [(text.count("\n", 0, each.span.start) + 1, each.message) for each in found]


def written_ops(text):
    return [op for op in read(text).chunks[0].module.walk() if isinstance(op.origin, OpItem)]


@each_project
def test_there_is_no_error(text):
    assert messages(text, "error") == []


@each_project
@pytest.mark.parametrize(("old", "new"), [(r"(?m)^ +", ""), ("  ", "\t"), ("\n", "\r\n"), ("\n", " // { %a = b.c\n")])
def test_layout_makes_no_difference(text, old, new):
    changed = re.sub(old, new, text)
    assert messages(changed, "error") == []
    assert [op.name for op in written_ops(changed)] == [op.name for op in written_ops(text)]


@each_project
def test_every_op_that_starts_a_line_is_found(text):
    starts = {op.origin.name_span.start for op in written_ops(text)}
    lines = re.finditer(r"(?m)^ *(?:%[^=\n(]*= )?([a-z_]+\.[\w.]+)(?![\w.]| =|\n *\})", text)
    assert [line[0] for line in lines if line.start(1) not in starts] == []


@each_project
def test_every_value_that_a_known_op_uses_is_bound(text):
    operands = [operand for op in written_ops(text) if not op.is_opaque for operand in op.operands]
    assert operands
    assert [operand.name for operand in operands if definition_site(operand) is None] == []


@each_project
def test_known_ops_are_still_verified(text):
    uses = list(re.finditer(r"(?<== )(?:arith\.(?:add|mul|neg|maximum)|math\.(?:abs|sqrt))[if]?", text))
    assert uses
    for use in uses:
        is_unary = "neg" in use[0] or "math" in use[0]
        wrong = "math.absi" if is_unary else "arith.addf" if use[0].endswith("i") else "arith.addi"
        lines = [line for line, _ in messages(text[: use.start()] + wrong + text[use.end() :], "error")]
        assert text.count("\n", 0, use.start()) + 1 in lines


@each_project
def test_edits_give_what_a_fresh_analysis_gives(text):
    play(text, seed=0, steps=40)


def test_each_dialect_gets_one_hint():
    text = "%0 = one.op : !two.type\none.op #three.attribute<1>, !two.type\n"
    hints = messages(text, "hint")
    assert [(line, message.split("'")[1]) for line, message in hints] == [(1, "one"), (1, "two"), (2, "three")]


@pytest.mark.parametrize(
    ("project", "use", "definition"),
    [
        ("flang", "%partial, %element", "%partial = %zero"),
        ("stablehlo", "%state, %0", "%state = %1"),
        ("stablehlo", "%a, %b : tensor", "%a: tensor<f32>"),
        ("iree", "%n : i32 to index", "%n: i32"),
        ("iree", "%captured[", "%captured:"),
        ("circt", "%count, %one", "%count = seq"),
        ("triton", "%shared, %shared : f32", "%shared: f32"),
        ("triton", "%n : f32", "%n: f32"),
    ],
)
def test_a_use_leads_to_its_definition(project, use, definition):
    text = PROJECTS[project]
    operands = {
        op.origin.slot_span(form.slot).start: operand
        for op in written_ops(text)
        for form, operand in zip(op.origin.form.operands, op.operands, strict=True)
    }
    item, slot = definition_site(operands[text.index(use)])
    assert item.slot_span(slot).start == text.index(definition)


def test_results_may_be_listed_over_several_lines():
    text = "%a = my.first : i32\n%b,\n%c\n  = my.second %a\n%d = arith.addi %b, %c : i32\n"
    assert messages(text, "error") == []
    assert [len(op.results) for op in written_ops(text)] == [1, 2, 1]


@pytest.mark.parametrize(
    "broken",
    [
        "%0 = arith.addi = ,",
        "%0 = arith.addi %x,",
        "%0 = arith.addi %x, %x :",
        "%0 = arith.addi %x, %x {flag",
        "%0 = func.call @f(%x",
        "%0 = arith.adid %x, %x : i32",
        "%0 = scf.for = , %i = %x to %x step %x { %1 = arith.addi %i, %i : i32 }",
    ],
)
def test_a_broken_op_costs_only_its_own_line(broken):
    text = f"func.func @f(%x: i32) -> i32 {{\n  {broken}\n  %2 = arith.addf %0, %x : i32\n  return %0 : i32\n}}\n"
    assert {line for line, _ in messages(text, "error")} == {2, 3}


def test_a_broken_function_still_defines_its_symbol():
    text = "func.func privat @f(%x: i32) {\n  return\n}\nfunc.func @g() {\n  call @f() : () -> ()\n  return\n}\n"
    assert [line for line, _ in messages(text, "error")] == [1]


def test_a_misspelt_op_of_an_extensible_dialect_is_an_error():
    ((_, message),) = messages("transform.structured.vectorise\ntransform.mine.vectorise\n", "error")
    assert message == "custom op 'transform.structured.vectorise' is unknown"
    target = "%op = ub.poison : !transform.any_op\n"
    ((_, message),) = messages(f"{target}transform.structured.vectorise %op : !transform.any_op\n", "error")
    assert "did you mean 'transform.structured.vectorize'" in message


def test_a_function_inside_an_unknown_op_is_lowered_with_one_declaration_in_the_module():
    function = "func.func @f(%x: f32) {\n%a = math.sin %x : f32\n%b = math.sin %a : f32\nreturn\n}"
    text = f'gpu.module @m {{\n"my.wrap"() ({{\n{function}\n}}) : () -> ()\n}}\n'
    lowered = mlir_lens("lower", "-", "--to", "nvvm", "--line", 3, stdin=text).checked()
    assert lowered.count("llvm.func @__nv_sinf") == 1
    assert lowered.index("llvm.func @__nv_sinf") < lowered.index("my.wrap")
