"""What the preview takes from RUN lines."""

import pytest

from mlir_lens.ide.preview.run_lines import run_lines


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


def test_the_passes_that_we_lack_are_named_and_left_out():
    pipeline = "builtin.module(one{a=b,c}, gpu.module(two,convert-gpu-to-nvvm{index-bitwidth=32}),func.func(one))"
    (line,) = run_lines(f"// RUN: mlir-opt --three=x --lower-affine --pass-pipeline='{pipeline}'")

    assert line.missing == ["three", "one", "two"]
    assert [(step.pass_.name, step.nesting) for step in line.steps()] == [
        ("lower-affine", ()),
        ("convert-gpu-to-nvvm", ("gpu.module",)),
    ]
    assert line.steps()[1].options.index_bitwidth == 32


def test_substitutions_that_double_each_other_stay_small():
    definitions = "".join(f"// DEFINE: %{{d{at + 1}}} = %{{d{at}}} %{{d{at}}}\n" for at in range(60))

    assert run_lines(definitions + "// RUN: mlir-opt -a %{d60}")[0].flags == ("a",)
