"""Each action at each op of generated programs, which have every op with several regions and a comment a line."""

import itertools
import random
import re

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.document.rewriting.rendering import Renderer
from mlir_lens.ide.actions import Effort, actions_at
from mlir_lens.text.edits import Span, apply_edits
from tests.support import mlir_lens, mlir_opt

HOLDERS = [
    "scf.if %flag {\nBODY\n} else {\nBODY\n}",
    "scf.index_switch %n\ncase 0 {\nBODY\nscf.yield\n}\ncase 5 {\nBODY\nscf.yield\n}\ndefault {\nBODY\n}",
    "scf.while : () -> () {\nBODY\nscf.condition(%flag)\n} do {\nBODY\nscf.yield\n}",
    "affine.if affine_set<()[s] : (s - 2 >= 0)>()[%n] {\nBODY\n} else {\nBODY\n}",
    "%sumN:2 = scf.parallel (%iN) = (%n) to (%n) step (%n) init (%n, %n) -> (index, index) {\nBODY\n"
    "scf.reduce(%n, %iN : index, index) {\n^bb0(%aN: index, %bN: index):\nscf.reduce.return %aN : index\n"
    "}, {\n^bb0(%cN: index, %dN: index):\nscf.reduce.return %dN : index\n}\n}",
    '"scf.index_switch"(%n) <{cases = array<i64: 1>}> ({\nBODY\nscf.yield\n}, {\nBODY\nscf.yield\n}) : (index) -> ()',
    '"my.either"() ({\nBODY\n"my.end"() : () -> ()\n}, {\nBODY\n"my.end"() : () -> ()\n}) : () -> ()',
]
LEAVES = ["%vN = gpu.thread_id x", "%vN = arith.addi %n, %n : index", "memref.store %n, %out[%n] : memref<8xindex>"]
KERNEL = """gpu.module @kernels {
gpu.func @work(%n: index, %flag: i1, %out: memref<8xindex>) workgroup(%tile: memref<8xf32, 3>) kernel {
BODY
gpu.return
}
}"""
MARK = "arith.constant 7000"


def generated(seed):
    """Each region opens with a constant of its own, and its comments carry that number."""
    choose, numbers = random.Random(seed).choice, itertools.count(100)

    def filled(template, holders):
        bodies = iter(holders)

        def body(_):
            lines = [f"%mN = {MARK}N : i32 // in N", choose(LEAVES), next(bodies, "gpu.barrier"), "// end of N"]
            return filled("\n".join(lines).replace("N", str(next(numbers))), [])

        return re.sub("BODY", body, template)

    inner = HOLDERS[seed % len(HOLDERS)].replace("N", "1")
    text = filled(KERNEL.replace("BODY", inner), [choose(HOLDERS).replace("N", "2")])
    lines = (line if "//" in line else f"{line} // line {number}." for number, line in enumerate(text.split("\n")))
    return mlir_lens("fmt", "-", stdin="\n".join(lines) + "\n").checked()


def comments(text):
    return sorted(re.findall(r"// (?:line \d+\.|in \d+|end of \d+)", text))


def are_nested(text):
    """Whether each region's opening comment is on its constant, and its closing one comes before the next region."""
    begun = []
    for line, opened, ended in re.findall(r"(.*)// (?:in (\d+)|end of (\d+))", text):
        if opened and f"7000{opened}" in line:
            begun.append(opened)
        elif opened or not begun or begun.pop() != ended:
            return False
    return not begun


@pytest.mark.parametrize("seed", range(len(HOLDERS)))
def test_each_action_keeps_every_comment_in_its_region_and_gives_valid_text(seed):
    text = generated(seed)
    document, results = Document(text, dialects.upstream()), set()
    (chunk,) = document.chunks
    for op in chunk.module.regions[0].walk():
        if op.origin:
            place = Span(op.origin.name_span.start, op.origin.name_span.start)
            is_wide = op.name == "gpu.func"
            only = None if is_wide else ["refactor.rewrite.lower.op", "refactor.rewrite.gpu", "refactor.rewrite.form"]
            actions = actions_at(document, place, only, Effort.EDITS)
            results.update(apply_edits(text, action.edits) for action in actions if action.edits)
    assert len(results) > 20
    for result in results:
        assert comments(result) == comments(text), result
        assert are_nested(result), result
    mlir_opt("--split-input-file", stdin="\n// -----\n".join([text, *results])).checked()


def test_a_comment_at_the_end_of_a_region_stays_in_it():
    body = "scf.if %flag {\ngpu.barrier\n// Waited.\n} else {\n%x = gpu.thread_id x\n}"
    lowered = mlir_lens("lower", "-", "--to", "nvvm", stdin=KERNEL.replace("BODY", body)).checked()
    assert re.search(r"nvvm.barrier\s+// Waited.\s+llvm.br", lowered)


@pytest.mark.parametrize(
    ("old", "new", "flaw"),
    [
        ("tid.x", "tid.y", "would not say"),
        ("%sum", "%other", "would have the error"),
        ("%n, %x", "%x, %n", "would not say"),
        ("// Rows.", "", "'// Rows.' would be lost"),
    ],
)
def test_a_rewrite_that_says_something_else_is_refused(monkeypatch, caplog, tmp_path, old, new, flaw):
    render = Renderer.edits

    def slipping(renderer):
        return [edit._replace(text=edit.text.replace(old, new, 1)) for edit in render(renderer)]

    monkeypatch.setattr(Renderer, "edits", slipping)
    body = "// Rows.\n%x = gpu.thread_id x\n%sum = arith.subi %n, %x : index\n" + LEAVES[2].replace("%n", "%sum")
    (file := tmp_path / "k.mlir").write_text(text := KERNEL.replace("BODY", body))
    assert flaw in mlir_lens("lower", file, "--to", "nvvm", "--in-place").errors
    assert file.read_text() == text
    caplog.clear()


@pytest.mark.parametrize("seed", range(len(HOLDERS)))
def test_generic_form_and_other_line_ends_are_lowered_alike(seed):
    text = generated(seed)
    lowered = mlir_lens("lower", "-", "--to", "nvvm", stdin=text).checked()
    for ending in ("\r\n", "\r"):
        result = mlir_lens("lower", "-", "--to", "nvvm", stdin=text.replace("\n", ending)).checked()
        assert result == lowered.replace("\n", ending)
    generic = mlir_opt("--mlir-print-op-generic", stdin=text).checked()
    mlir_opt(stdin=mlir_lens("lower", "-", "--to", "nvvm", stdin=generic).checked()).checked()


def test_the_body_of_a_named_linalg_op_is_not_lowered():
    type = "memref<2x2xf32>"
    text = f"func.func @f(%a: {type}) {{\n  linalg.matmul ins(%a, %a : {type}, {type}) outs(%a : {type})\n  return\n}}"
    generic = mlir_opt("--mlir-print-op-generic", stdin=text).checked()
    line = generic[: generic.index("arith.addf")].count("\n") + 1
    assert "follows from its name" in mlir_lens("lower", "-", "--to", "nvvm", "--line", line, stdin=generic).errors
