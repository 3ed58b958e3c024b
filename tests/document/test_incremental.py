"""After any edits, a document is what a fresh analysis of its text gives. `FUZZ_ROUNDS=50` makes it a long run."""

import os
import random
import re

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.document.scopes import definition_site
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.edits import Edit
from tests.support import REPOSITORY, SAMPLES

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
MIXED = """\
#shift = affine_map<(d0) -> (d0 + 1)>
!buffer = memref<8xf32>
!again = !buffer
#here = loc("kernel.py":3:4)
module attributes {gpu.container_module} {
  func.func private @helper(i32) -> i32
  func.func @branches(%flag: i1, %x: i32, %data: !again) -> i32 {
    %pair:2 = "my.pair"(%x) {map = #shift} : (i32) -> (i32, index) loc(#here)
    cf.cond_br %flag, ^left, ^right(%pair#0 : i32)
  ^left:
    %called = call @helper(%x) : (i32) -> i32
    %loaded = memref.load %data[%pair#1] : !buffer
    cf.br ^right(%called : i32)
  ^right(%merged: i32):
    %looped = my.loop %i = %merged to %x {
      %inner = arith.addi %i, %merged : i32
      my.yield %inner
    }
    scf.if %flag {
      %unused = arith.muli %looped, %x : i32
    }
    return %merged : i32
  }
  gpu.module @kernels [#nvvm.target<chip = "sm_90">] {
    gpu.func @clustered() kernel {
      %rank = nvvm.read.ptx.sreg.cluster.ctarank : i32
      gpu.return
    }
  }
}

// -----

#environment = #spirv.target_env<#spirv.vce<v1.5, [], []>, #spirv.resource_limits<>>
spirv.module Logical GLSL450 attributes {spirv.target_env = #environment} {
  spirv.func @sum(%value: f32, %lane: i32) -> f32 "None" {
    %four = spirv.Constant 4 : i32
    %one = spirv.GroupNonUniformBroadcast <Subgroup> %value, %lane : f32, i32
    %sum = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %one cluster_size(%four) : f32, i32 -> f32
    spirv.ReturnValue %sum : f32
  }
}
"""
RELEASES = """\
gpu.module @kernels {
  gpu.func @of_several(%x: i32, %f: f32, %flag: i1) kernel {
    gpu.barrier memfence [#gpu.address_space<workgroup>]
    %votes = gpu.ballot %flag : i32
    scf.if %flag {
      %all = vector.splat %f : vector<4xf32>
      gpu.printf "%d" %x : i32
      nvvm.barrier0
    }
    nvvm.barrier
    %sum = arith.addi %votes, %x : i32
    gpu.return
  }
}
"""
TEXTS = {
    "mixed": MIXED,
    "releases": RELEASES,
    **{path.stem: path.read_text() for path in sorted(SAMPLES.glob("*.mlir"))},
}
SCRAPS = [*'{}()<>"%^:,=\n ', "// ", "\n// -----\n", "^next:\n", "scf.if %flag {\n", "}\n", "i32", "f16", "%x", "5"]
SWAPS = [("4", "5"), ("i32", "f32"), ("f32", "i32"), ("v1.5", "v1.3"), ("sm_90", "sm_70"), ("^left", "^right")]


def snapshot(document):
    """The IR, with each use as the place of its definition, and the diagnostics."""
    diagnostics = document.diagnostics()
    ops = []
    for chunk in document.chunks:

        def place(node):
            return getattr(node.origin, "start", None)

        def site(value):
            found = definition_site(value)
            return found and found[0].slot_span(found[1]), value.type, value.defined.type

        for op in list(chunk.module.walk())[1:]:
            assert all(op in operand.raw_users for operand in op.operands)
            ops.append(
                (
                    chunk.start,
                    op.origin.span if isinstance(op.origin, OpItem) else None,
                    op.name,
                    op.is_opaque,
                    dict(op.attributes),
                    [site(value) for value in (*op.operands, *op.results)],
                    [len(result.raw_users) for result in op.results],
                    [place(block) for block in (op.block, *op.successors)],
                    [[[site(each) for each in block.arguments] for block in region.blocks] for region in op.regions],
                )
            )
    return ops, diagnostics


def random_edit(rng, text):
    lines = [found.span() for found in re.finditer(r".*\n", text)] or [(0, 0)]
    words = [found.span() for found in re.finditer(r"[%^@#!]?[\w.]+", text)] or [(0, 0)]
    at = rng.randint(0, len(text))
    match rng.randrange(8):
        case 0:
            return Edit(at, at, rng.choice(SCRAPS))
        case 1:
            return Edit(at, min(at + rng.choice([1, 1, 3, 40, 200]), len(text)), "")
        case 2:
            return Edit(*rng.choice(lines), "")
        case 3:
            start, _ = rng.choice(lines)
            return Edit(start, start, text[slice(*rng.choice(lines))])
        case 4:
            return Edit(*rng.choice(words), text[slice(*rng.choice(words))])
        case 5:
            names = [span for span in words if text[span[0] : span[0] + 1] == "%"] or words
            return Edit(*rng.choice(names), text[slice(*rng.choice(names))])
        case 6:
            braces = [found.span() for found in re.finditer(r"[{}]", text)] or lines
            return Edit(*rng.choice(braces), "")
    old, new = rng.choice(SWAPS)
    spots = [found.span() for found in re.finditer(re.escape(old), text)] or [(at, at)]
    return Edit(*rng.choice(spots), new)


def play(text, seed, steps, next_edit=random_edit):
    rng = random.Random(seed)
    document = Document(text, dialects.upstream(), piece_size=rng.choice([None, 30, 200]))
    undoing = []
    for step in range(steps):
        if undoing and rng.random() < 0.25 + 0.1 * len(undoing):
            edit = undoing.pop()
        else:
            edit = next_edit(rng, document.text)
            undoing.append(Edit(edit.start, edit.start + len(edit.text), document.text[edit.start : edit.end]))
        before = document.text
        document.apply(edit)
        if rng.random() < 0.3:  # the next edit meets work that is half done
            document.chunk_at(rng.randint(0, len(document.text)), is_hasty=step % 2 == 0)
            document.work()
        elif rng.random() < 0.8:
            fresh = Document(document.text, dialects.upstream())
            assert snapshot(document) == snapshot(fresh), f"step {step}, {edit} of\n{before}"


@pytest.mark.parametrize("seed", range(12 * ROUNDS))
def test_edits_give_what_a_fresh_analysis_gives(seed):
    play(MIXED, seed, steps=80)


@pytest.mark.parametrize("round", range(ROUNDS))
def test_edits_of_every_dialects_syntax_give_what_a_fresh_analysis_gives(round):
    files = sorted((REPOSITORY / "tests/dialects").glob("*/*valid*.mlir"))
    chunks = [chunk for path in files for chunk in path.read_text().split("// -----") if 300 < len(chunk) < 5000]
    for seed in range(150 * round, 150 * (round + 1)):
        play(random.Random(seed).choice(chunks), seed, steps=25)


@pytest.mark.parametrize("seed", range(6 * ROUNDS))
def test_edits_while_a_brace_is_missing_give_what_a_fresh_analysis_gives(seed):
    closer = random.Random(seed).choice([found.end() for found in re.finditer(r"^ *\}$", MIXED, re.MULTILINE)])
    play(MIXED[: closer - 1] + MIXED[closer:], seed, steps=30)


HEADERS = """\
%outer = arith.constant 0 : i32
func.func @headers(%x: i32, %outer: i32, %n: index, %twice: f32) -> i32 {
  %twice = arith.negf %twice : f32
  %sum = scf.for %i = %n to %n step %n iter_args(%so_far = %x) -> i32 {
    %next = arith.addi %so_far, %outer : i32
    %clash = arith.addi %x, %n : i32
    scf.yield %next : i32
  }
  builtin.module {
    func.func @isolated(%y: i32) {
      %captured = arith.addi %x, %y : i32
      return
    }
  }
  %second = arith.addi %x#1, %sum : i32
  return %x : i32
}
"""


@pytest.mark.parametrize("seed", range(6 * ROUNDS))
def test_breaking_and_mending_headers_gives_what_a_fresh_analysis_gives(seed):
    def header_edit(rng, text):
        headers = [found.span() for found in re.finditer(r"(?:func @|scf\.for ).*", text)]
        if not headers or rng.random() < 0.3:
            return random_edit(rng, text)
        at = rng.randint(*rng.choice(headers))
        return Edit(at, at, rng.choice(["%", ",", ")", "%x: i32, ", "%next: f32, ", " ? "]))

    play(HEADERS, seed, steps=40, next_edit=header_edit)


@pytest.mark.parametrize("name", TEXTS)
def test_edits_of_each_sample_give_what_a_fresh_analysis_gives(name):
    play(TEXTS[name], seed=0, steps=50)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("Constant 4", "Constant 5", "cluster_size", "cluster size operand must be a power of two"),
        ("v1.5", "v1.3", "NonUniformBroadcast", "id must be the result of a constant op"),
        ("sm_90", "sm_70", "cluster.ctarank", "is not supported on sm_70"),
        ("!buffer = memref<8xf32>", "!buffer = memref<8x8xf32>", "memref.load", "incorrect number of indices"),
        ("@helper(i32) -> i32", "@helper(f32) -> i32", "call @helper", "operand type mismatch"),
        ("!again) -> i32", "!again) -> f32", "return %merged", "doesn't match function result type"),
        ("^right(%called : i32)", "^right", "cf.br", "branch has 0 operands"),
        ("return %merged", "return %called", "return %called", "does not dominate"),
    ],
)
def test_an_edit_changes_the_verdict_on_other_lines(old, new, line, message):
    document = Document(MIXED, dialects.upstream(22))

    def errors():
        found = (each for each in document.diagnostics() if each.severity == "error")
        return [(document.buffer.line_text(document.buffer.line_of(each.span.start)), each.message) for each in found]

    assert errors() == []
    start = MIXED.index(old)
    document.apply(Edit(start, start + len(old), new))
    ((text, complaint),) = errors()
    assert line in text
    assert message in complaint
    document.apply(Edit(start, start + len(new), old))
    assert errors() == []


@pytest.mark.parametrize("odd_one", [0, 3, 6])
@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("scf.yield %x : i32", "region iter_arg and 0-th yielded value have different type"),
        ("scf.yield", "region branch point has 0 operands"),
        ("scf.yield %later : f32", "does not dominate"),
    ],
)
def test_one_faulty_loop_among_many_alike_is_found(odd_one, ending, message):
    loops = "".join(
        f"%r{n} = scf.for %i = %low to %high step %step iter_args(%sum = %f) -> (f32) {{\n"
        f"  %next = arith.negf %sum : f32\n  {ending if n == odd_one else 'scf.yield %next : f32'}\n}}\n"
        for n in range(7)
    )
    header = "func.func @loops(%low: index, %high: index, %step: index, %f: f32, %x: i32) {\n"
    document = Document(f"{header}{loops}%later = arith.negf %f : f32\nreturn\n}}\n", dialects.upstream())
    (error,) = document.diagnostics()
    assert (document.buffer.line_of(error.span.start) - 1) // 4 == odd_one
    assert message in error.message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("%v2500 = arith.addi", "%v2500 = arith.muli"),
        ("%v2499, %x : i32", "%v2499, %x : f32"),
        ("  %v2500 =", "  %extra = arith.subi %x, %x : i32\n  %v2500 ="),
        ("  %v2500 =", "  %half = arith.\n  %v2500 ="),
        ("  %v2500 =", "  scf.execute_region {\n  %v2500 ="),
        ("@long(%x: i32)", "@longer(%x: i32, %y: f32)"),
        ("@long(%x: i32)", "@long(%new %x: i32)"),
    ],
)
def test_a_one_line_edit_of_a_long_function_reads_and_verifies_a_handful_of_ops(old, new):
    body = "".join(f"  %v{n} = arith.addi %v{n - 1}, %x : i32\n" for n in range(1, 5000))
    text = f"func.func @long(%x: i32) {{\n  %v0 = arith.constant 0 : i32\n{body}  return\n}}\n"
    document = Document(text, dialects.upstream())
    assert document.diagnostics() == []
    (chunk,) = document.chunks
    read, verified = chunk.source.items_read, chunk.verdicts.runs
    assert min(read, verified) >= 5000
    start = text.index(old)
    document.apply(Edit(start, start + len(old), new))
    document.diagnostics()
    assert 1 <= chunk.source.items_read - read <= 10
    assert 1 <= chunk.verdicts.runs - verified <= 10


def test_a_key_in_a_long_function_that_is_not_closed_reads_a_handful_of_ops():
    body = "".join(f"  %v{n} = arith.addi %x, %x : i32\n" for n in range(500))
    text = f"func.func @long(%x: i32) {{\n{body}  return\n"
    document = Document(text, dialects.upstream())
    (error,) = document.diagnostics()
    (chunk,) = document.chunks
    read, start = chunk.source.items_read, text.index("%v250")
    document.apply(Edit(start + 1, start + 1, "w"))
    assert document.diagnostics() == [error]
    assert chunk.source.items_read - read <= 10
