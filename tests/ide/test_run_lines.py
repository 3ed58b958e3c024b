"""What the preview takes from RUN lines."""

import random
import shlex

import pytest

from mlir_lens.checks.run_lines import RunLines, has_open_quote, invocations_in
from mlir_lens.dialects import upstream
from mlir_lens.ide.preview.run_lines import run_lines
from mlir_lens.ide.run_line_help import run_line_hover
from tests.ide.fixtures import opened


@pytest.mark.parametrize(
    ("commands", "flags"),
    [
        (["RUN: mlir-opt %s -split-input-file -a --verify-diagnostics --b | FileCheck %s --check-prefix=X"], ["a b"]),
        (["RUN: mlir-opt-22 %s -o - --mlir-print-op-generic -a='x=1 y' 2>&1 > %t"], ["a=x=1 y"]),
        (["RUN: mlir-opt %s \\", "RUN:   -a \\", "RUN: |triton-opt -b | mlir-runner -e main"], ["a b"]),
        (["RUN: not mlir-opt -a && rm -rf %t", "RUN: mlir-lens opt -b", "RUN: mlir-opt -a"], ["a", "b"]),
        (['RUN: mlir-opt -p "builtin.module(a)" %s'], ["p=builtin.module(a)"]),
        (
            ["DEFINE: %{x} = -a", "DEFINE: %{y} = mlir-opt %{x}", "RUN: %{y}", "REDEFINE: %{x} = -b", "RUN: %{y}"],
            ["a", "b"],
        ),
        (["RUN: mlir-opt %if cuda %{ -a=%x %} %else %{ -b %} -c"], ["a=%x c"]),
        (["RUN: mlir-opt %s | mlir-opt | FileCheck %s", "RUN: mlir-translate -a", "RUN: mlir-opt -a='open"], []),
    ],
)
def test_only_pass_flags_are_taken(commands, flags):
    text = "".join(f"// {command}\r\n" for command in commands)

    assert [" ".join(line.flags) for line in run_lines(text)] == flags


def test_the_passes_that_we_lack_are_named():
    pipeline = "builtin.module(one{a=b,c}, gpu.module(two,convert-gpu-to-nvvm{index-bitwidth=32}),func.func(one))"
    (line,) = run_lines(f"// RUN: mlir-opt --three=x --lower-affine --pass-pipeline='{pipeline}'")

    assert line.missing(upstream()) == ["three", "one", "two"]
    assert line.invocations() == [
        ("three", "x", None),
        ("lower-affine", "", None),
        ("one", "a=b,c", ("builtin.module",)),
        ("two", "", ("builtin.module", "gpu.module")),
        ("convert-gpu-to-nvvm", "index-bitwidth=32", ("builtin.module", "gpu.module")),
        ("one", "", ("builtin.module", "func.func")),
    ]


def test_substitutions_that_double_each_other_stay_small():
    definitions = "".join(f"// DEFINE: %{{d{at + 1}}} = %{{d{at}}} %{{d{at}}}\n" for at in range(60))

    assert run_lines(definitions + "// RUN: mlir-opt -a %{d60}")[0].flags == ("a",)
    commands = RunLines(definitions + "// RUN: mlir-opt -a %{d60}\n" * 1_000).commands
    assert sum(len(each.expanded) for each in commands) < 1_100_000


@pytest.mark.parametrize("start", ["/// RUN:", "\t// // RUN:", "//RUN:"])
def test_checks_previews_and_help_see_the_same_lines(start):
    document, span = opened(f"{start} mlir-opt --split-input-file='// x' \\\n{start} -c$0se")
    assert RunLines(document.text).value_of("split-input-file") == "// x"
    assert [line.flags for line in run_lines(document.text)] == [("cse",)]
    assert run_line_hover(document, span.start)


def test_words_are_those_of_a_shell():
    choose = random.Random(0)
    for _ in range(2_000):
        command = "".join(choose.choices("ab  '\"\\=#", k=8)) + "z"
        try:
            words = shlex.split(command)
        except ValueError:
            assert has_open_quote(command), command
        else:
            assert (invocations_in(command), has_open_quote(command)) == ([words], False), command


@pytest.mark.parametrize(
    ("text", "does_more"),
    [
        ('// RUN: mlir-opt %s "-cse"', True),
        ("// DEFINE: %{flags} = -cse\n// RUN: mlir-opt %{flags}", True),
        ("// DEFINE: %{flags} = -verify-diagnostics\n// RUN: mlir-opt %{flags}", False),
    ],
)
def test_quotes_and_definitions_hide_no_flag(text, does_more):
    assert RunLines(text).do_more_than_verify is does_more
