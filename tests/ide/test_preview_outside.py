"""Previews of passes that we lack."""

import os

import pytest

from mlir_lens import dialects
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Document
from mlir_lens.ide.preview.compiled import pipeline_preview
from mlir_lens.ide.preview.views import Request
from mlir_lens.project.compiler import Compiler
from mlir_lens.trust import Trust, acting_with
from tests.project.projects import script
from tests.support import opt_of

PROGRAM = """\
func.func private @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}
func.func @f(%x: i32) -> i32 {
  %y = func.call @twice(%x) : (i32) -> i32
  %id = gpu.global_id x
  vector.print %id : index
  return %y : i32
}
"""


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """The only mlir-opt on the PATH is in `tmp_path`."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return script(tmp_path / "bin/mlir-opt", f'exec {opt_of(22)} "$@"')


def previewed(flags, text=PROGRAM, trust=None, compiler=None):
    document = Document(f"// RUN: mlir-opt %s {flags}\n{text}", dialects.upstream().unnamed)
    with acting_with(trust or Trust()):
        return pipeline_preview(document, Request("run", 0, has_steps=True), compiler, ChipChoice())


def sources_of(result, op):
    lines = zip(result.listing.text.splitlines(), result.listing.origins, strict=True)
    return {origin.first for line, origin in lines if op in line}


def test_the_installed_program_and_we_take_turns(calls):
    result = previewed("--sccp --inline --gpu-expand-ops --convert-arith-to-llvm")

    assert result.title == "After sccp, inline, gpu-expand-ops, convert-arith-to-llvm, by mlir-opt"
    assert result.notes == ["mlir-lens itself ran gpu-expand-ops."]
    assert [("call" in each.text, "thread_id" in each.text, "llvm.add" in each.text) for each in result.stages] == [
        (True, False, False),
        (True, False, False),
        (False, False, False),
        (False, True, False),
        (False, True, True),
    ]
    assert (sources_of(result, "llvm.add"), sources_of(result, "gpu.thread_id")) == ({2, 7}, {7})
    assert not result.edits


def test_it_is_not_run_for_passes_that_we_have(calls):
    assert previewed("--convert-arith-to-llvm").edits
    assert not calls.exists()


def test_an_option_that_we_lack_goes_to_it_too(calls):
    assert previewed("--convert-vector-to-llvm=enable-arm-sve").title.endswith("by mlir-opt")


@pytest.mark.parametrize("is_granted", [False, True])
def test_one_in_the_workspace_is_never_taken_and_the_preview_stops(calls, tmp_path, is_granted):
    result = previewed("--cse --sccp --convert-arith-to-llvm", trust=Trust(is_granted, (tmp_path,)))

    assert (result.title, result.missing_passes) == ("After cse", ["sccp"])
    assert result.notes[0].startswith("Stopped before sccp: ")
    assert "llvm" not in result.listing.text
    assert not calls.exists()


def test_it_stops_before_a_pass_that_neither_has(calls):
    result = previewed("-p 'builtin.module(sccp,func.func(toy-lower),convert-arith-to-llvm)'")

    assert result.notes == ["Stopped before toy-lower: neither mlir-opt nor mlir-lens has the pass 'toy-lower'."]
    assert [stage.name for stage in result.stages] == ["source", "sccp"]


def test_the_compiler_of_the_project_comes_first(calls, tmp_path):
    script(tmp_path / "toy-opt", f'exec {opt_of(22)} "$@"')
    assert previewed("--sccp", compiler=Compiler(tmp_path / "toy-opt", 60)).title == "After sccp, by toy-opt"
    assert not calls.exists()


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        ("--sparsifier", PROGRAM),
        ("--test-vulkan-runner-pipeline", PROGRAM),
        ("--composite-fixed-point-pass=pipeline=gpu-module-to-binary", PROGRAM),
        ("--transform-interpreter", '// transform.apply_registered_pass "cse"'),
    ],
)
def test_a_pass_that_can_reach_outside_needs_trust(calls, flags, text):
    assert "needs trust" in str(previewed(flags, text).problem)
    assert calls.read_text().split() == ["--help"]


def test_a_pipeline_that_it_refuses_keeps_the_steps_before(calls):
    result = previewed("-p 'builtin.module(sccp,func.func(gpu-to-llvm))'")

    assert "did you intend to nest" in str(result.problem)
    assert [stage.name for stage in result.stages] == ["source", "sccp"]


def test_a_reproducer_is_stepped_through(monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    pipeline = "builtin.module(canonicalize{  max-iterations=10 cse-between-iterations=false}, convert-arith-to-llvm)"
    result = previewed("", f'{PROGRAM}{{-# external_resources: {{mlir_reproducer: {{pipeline: "{pipeline}"}}}} #-}}')

    assert [stage.name for stage in result.stages] == ["source", "canonicalize", "convert-arith-to-llvm"]
    assert sources_of(result, "llvm.add") == {2}
