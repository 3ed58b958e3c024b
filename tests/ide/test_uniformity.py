import pytest

from mlir_lens.ide.hover import hover
from mlir_lens.ide.inlay_hints import uniformity_hints
from mlir_lens.text.edits import Edit, Span, apply_edits
from tests.checks.gpu.marked import CASES, kernel
from tests.checks.reading import read
from tests.ide.fixtures import at_cursor

THREAD = "%t = gpu.thread_id x"


def said(text):
    return at_cursor(hover, text)[1].markdown


@pytest.mark.parametrize(
    ("ops", "block", "wanted"),
    [
        (["%$0b = gpu.block_id x"], "", "**Uniform**: the same across the workgroup."),
        (["%$0s = gpu.subgroup_id : index"], "", "**Subgroup-uniform**: the same across each subgroup."),
        (
            [THREAD, "%$0i = arith.addi %t, %t : index"],
            "",
            "for each lane, since `gpu.thread_id` differs for each lane.",
        ),
        (['%$0y = "acme.op"() : () -> i32'], "", "**Uniformity unknown**, since `acme.op` is not known."),
        (["%$0y = gpu.thread_id y"], "64, 4, 1", "**Subgroup-uniform**"),
        (["%$0y = gpu.thread_id y"], "16, 4, 1", "**Divergent**"),
        (["%$0y = gpu.thread_id y"], "16, 1, 1", "**Uniform**"),
        ([THREAD, "%c = arith.constant 64 : index", "%$0w = arith.divui %t, %c : index"], "256, 1, 1", "**Subgroup-"),
        ([THREAD, "%c = arith.constant 32 : index", "%$0w = arith.divui %t, %c : index"], "256, 1, 1", "on the chip"),
        (["%m = memref.alloca() : memref<f32>", "%$0y = memref.load %m[] : memref<f32>"], "", "own memory"),
    ],
)
def test_hover_gives_the_level_and_its_cause(ops, block, wanted):
    assert wanted in said(kernel(*ops, attributes=block and f"known_block_size = array<i32: {block}>"))


def test_host_code_has_no_uniformity():
    assert "niform" not in said("func.func @f(%$0x: f32) { return }")


@pytest.mark.parametrize(
    ("passed", "wanted"), [("%n", "**Uniform**"), ("%own", "**Divergent**"), ("", "up to the caller")]
)
def test_an_argument_is_what_the_calls_pass(passed, wanted):
    call = [f"func.call @helper({passed}) : (i32) -> ()"] * bool(passed)
    caller = kernel(THREAD, "%own = arith.index_cast %t : index to i32", *call)
    assert wanted in said(caller.replace("{\n", "{\nfunc.func @helper(%$0a: i32) { return }\n", 1))


@pytest.mark.parametrize(
    ("convention", "mark", "wanted"),
    [
        ("amdgpu_pscc", "", ["**Divergent**", "a pixel shader arrives in vector registers"]),
        (
            "amdgpu_vscc",
            "{llvm.inreg}",
            ["**Uniform**", "a vertex shader is `inreg`, so it arrives in scalar registers"],
        ),
        ("amdgpu_kernelcc", "", ["**Uniform**", "scalar registers"]),
    ],
)
def test_hover_says_where_an_argument_arrives(convention, mark, wanted):
    markdown = said(f"llvm.func {convention} @f(%$0a: f32 {mark}) {{ llvm.return }}")
    assert all(phrase in markdown for phrase in wanted)


def test_hints_follow_the_names():
    document = read(kernel(THREAD, "%c = arith.constant 1 : index", "cf.br ^next(%t : index)", "^next(%i: index):"))
    hints = uniformity_hints(document, Span(0, len(document.text)))
    shown = apply_edits(document.text, (Edit(offset, offset, f"«{label}»") for offset, label in hints))
    assert [each in shown for each in ("%x«uniform»", "%t«divergent» =", "%i«divergent»", "%c =")] == [True] * 4


@pytest.mark.parametrize("name", [name for name in CASES if name.startswith(("barriers", "bounds"))])
def test_hints_work_in_a_text_that_is_cut_short(name):
    text = CASES[name]
    counts = [len(uniformity_hints(read(text[:end]), Span(0, end))) for end in range(len(text), 0, -97)]
    assert counts[0] or "gpu" not in text
