"""Each step that takes a sample to a GPU prints mlir-opt's text, given the same input."""

import re
from pathlib import Path

import pytest

from tests.pass_cases import SPLIT, spaced_alike
from tests.support import mlir_opt, our_opt

SAMPLES = Path(__file__).parents[2] / "samples"
TIDYING = ["canonicalize", "cse"]


def steps(attachment, conversion):
    yield from ("gpu-kernel-outlining", "convert-scf-to-cf", "convert-func-to-llvm", "expand-strided-metadata")
    yield from (attachment, "lower-affine", "convert-arith-to-llvm", "convert-index-to-llvm", *TIDYING)
    yield from (f"gpu.module({name})" for name in (conversion, *TIDYING, "reconcile-unrealized-casts"))
    yield from ("gpu-to-llvm", "convert-math-to-llvm", *TIDYING, "reconcile-unrealized-casts")


@pytest.mark.parametrize(
    ("samples", "attachment", "conversion"),
    [
        (["vector-add", "tiled-matmul", "scan"], "nvvm-attach-target{chip=sm_80}", "convert-gpu-to-nvvm"),
        # The shuffle in scan.mlir is a listed difference here.
        (["vector-add", "tiled-matmul"], "rocdl-attach-target{chip=gfx942}", "convert-gpu-to-rocdl{chipset=gfx942}"),
    ],
)
def test_each_step_prints_the_text_of_mlir_opt(samples, attachment, conversion):
    text = "// -----\n".join((SAMPLES / f"{name}.mlir").read_text() for name in samples)
    for step in steps(attachment, conversion):
        flags = SPLIT, f"--pass-pipeline=builtin.module({step})"
        ours, text = our_opt(*flags, stdin=text).checked(), mlir_opt(*flags, stdin=text).checked()
        assert spaced_alike(ours) == spaced_alike(text), step
    assert not re.search(r"\b(arith|memref|scf|func)\.\w+ ", text)
