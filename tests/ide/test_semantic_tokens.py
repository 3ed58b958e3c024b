import pytest

from mlir_lens.ide.semantic_tokens import runs
from mlir_lens.text.edits import Edit, Span
from tests.ide.fixtures import opened


def all_runs(document):
    return list(runs(document, Span(0, len(document.text))))


def tokens(text, has_literals=False):
    """Each as `text:kind`, with `*` after a definition."""
    return " ".join(
        f"{run.chunk.text[start:end]}:{kind}{'*' * is_definition}"
        for run in all_runs(opened("$0" + text)[0])
        for start, end, kind, is_definition in run.tokens(has_literals=has_literals)
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "func.func @f(%x: f32) { %y = arith.cmpf olt, %x, %x : f32 cf.br ^b\n^b: return }",
            "func.func:function @f:function* %x:parameter* f32:type %y:variable* arith.cmpf:function olt:enumMember "
            "%x:parameter %x:parameter f32:type cf.br:function ^b:label ^b:label* return:function",
        ),
        (
            '#m = affine_map<(d0) -> (d0)>\n!t = memref<4x?xf32, #m>\n"my.op"() {k = @a::@b, u = #my.u} : () -> !t',
            "#m:macro* affine_map:keyword d0:variable d0:variable !t:type* memref:type f32:type #m:macro "
            '"my.op":function k:property @a:namespace @b:function u:property #my.u:decorator !t:type',
        ),
        (
            "%n = my.size\nmy.loop (%i: i32) to %n {\n  my.use %i, %n\n}",
            "%n:variable* my.size:function my.loop:function %i:parameter* i32:type to:keyword %n:variable "
            "my.use:function %i:parameter %n:variable",
        ),
    ],
)
def test_words_are_told_apart(text, expected):
    assert tokens(text) == expected


def test_literals_come_only_when_asked_for():
    text = '// %x\nmy.op "%y", 0x1F, 1.5 // end'
    assert tokens(text) == "my.op:function"
    assert tokens(text, True) == '// %x:comment my.op:function "%y":string 0x1F:number 1.5:number // end:comment'


def test_an_edit_to_a_long_function_changes_the_key_of_one_run():
    lines = "".join(f"  %v{number} = arith.negf %x : f32\n" for number in range(2_000))
    document, _ = opened(f"$0func.func @f(%x: f32) {{\n{lines}  return\n}}")
    before = {run.key for run in all_runs(document)}
    at = document.text.index("%v1000") + 1
    document.apply(Edit(at, at, "w"))
    after = all_runs(document)
    assert "".join(document.text[slice(*run.span)] for run in after) == document.text
    assert len([run for run in after if run.key not in before]) == 1 < len(after)
