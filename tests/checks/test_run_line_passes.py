"""Warnings on the passes in RUN lines."""

import random

import pytest

from mlir_lens import dialects, releases
from mlir_lens.catalog.passes import passes_of
from mlir_lens.document import Document
from mlir_lens.text.edits import apply_edits
from tests.support import mlir_lens, opt_of, run_program


def document_of(command, release=None):
    context = dialects.upstream()
    return Document(f"// RUN: {command}\n", context.under(release) if release else context.unnamed)


def marked(command, release=None):
    document = document_of(command, release)
    return [(document.buffer.slice(*each.span), each.severity) for each in document.diagnostics()]


@pytest.mark.parametrize(
    ("flags", "wrong", "right"),
    [
        ("--cse --one-shot-buferize", "one-shot-buferize", "one-shot-bufferize"),
        ("--inline='max-iterations=2' \\\r\n// RUN: --inline=max-iteratons=2", "max-iteratons", "max-iterations"),
        ("-p 'builtin.module(canonicalize{region-simplify=agressive})'", "agressive", "aggressive"),
    ],
)
def test_a_typo_is_marked_and_mended(flags, wrong, right):
    document = document_of(f"mlir-opt %s {flags} | FileCheck %s\n// CHECK: module")
    (found,) = document.diagnostics()
    assert (found.severity, found.code) == ("warning", "bad-pipeline")
    assert apply_edits(document.text, found.fixes[0].edits) == document.text.replace(wrong, right)


def test_the_misplaced_one_of_two_is_marked():
    document = document_of("mlir-opt -p 'builtin.module(gpu-to-llvm,gpu.module(gpu-to-llvm))'")
    assert [each.span.start for each in document.diagnostics()] == [document.text.rindex("gpu-to-llvm")]


def test_a_pass_must_be_of_the_release_that_is_named():
    assert marked("mlir-opt --convert-xevm-to-llvm") == marked("mlir-opt --convert-xevm-to-llvm", 22) == []
    assert marked("mlir-opt --convert-xevm-to-llvm", 19) == [("convert-xevm-to-llvm", "warning")]
    assert marked("mlir-opt-19 --convert-xevm-to-llvm") == [("convert-xevm-to-llvm", "warning")]
    assert marked("mlir-opt --func-bufferize", 19) == []
    assert marked("mlir-opt --func-bufferize", 22) == [("func-bufferize", "warning")]


def test_what_may_be_new_in_trunk_gets_no_warning():
    assert marked("mlir-opt --quite-new") == [("quite-new", "hint")]
    assert marked("mlir-opt --quite-new", releases.TRUNK) == []


@pytest.mark.parametrize(
    "command",
    [
        "toy-opt --toy-lower --cse=fast",
        "mlir-opt --cse | toy-opt --toy-lower",
        "not mlir-opt --nothing",
        "mlir-opt --load-pass-plugin=toy.so --toy-lower",
        "mlir-opt --convert-index-to-llvm=index-bitwidth=%bits -p %pipeline --%flag",
        "mlir-opt %if toy %{ --toy-lower %}",
        "mlir-opt --test-anything -debug-only=x --mlir-timing -o - --verify-each=0",
    ],
)
def test_what_we_cannot_know_is_left_alone(command):
    assert marked(command, 21) == []


def test_a_project_that_builds_its_own_mlir_opt_is_left_alone(tmp_path):
    (tmp_path / "a.mlir").write_text("// RUN: mlir-opt --toy-lower\n")
    assert "bad-pipeline" in mlir_lens("check", "--mlir", 22, tmp_path).output
    (tmp_path / "mlir-lens.toml").write_text('[compiler]\nopt = "build/bin/mlir-opt"')
    assert "bad-pipeline" not in mlir_lens("check", "--mlir", 22, tmp_path).output


@pytest.mark.parametrize("release", releases.NUMBERED)
def test_there_is_a_warning_exactly_where_mlir_opt_refuses(release):
    rng, loads_gpu = random.Random(release), "module attributes {toy.a = #gpu.address_space<global>} {}"
    passes = [
        each for each in passes_of(release).values() if each.class_name and each.options and "test" not in each.name
    ]
    for facts in rng.sample(passes, 6):
        key, option = rng.choice(sorted(facts.options.items()))
        value = rng.choice([option.default or "1", option.default or "1", "1.5", "0x10", "maybe"])
        pipeline = f"builtin.module({rng.choice(['func.func', 'gpu.module', 'any'])}({facts.name}{{{key}={value}}}))"
        is_refused = bool(run_program(opt_of(release), "-p", pipeline, stdin=loads_gpu).status)
        assert bool(marked(f"mlir-opt -p '{pipeline}'", release)) == is_refused, pipeline
