"""Upstream's real files, and a sample of each conformance row against a floor."""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support import mlir_lens, mlir_opt, program, shared

# A sample is small, so each floor lies a little below the figure for the whole corpus.
FLOORS = {
    "read": (250, {"no false error": 99.5, "prints back": 99}),
    "reject": (500, {"gpu": 97, "same line": 90, "same words": 85}),
    "mutate": (300, {"gpu": 97, "core": 95}),
    "recover": (300, {"": 98}),
    "wild": (200, {"": 97}),
    "inline": (25, {"rocdl": 70, "": 85}),
}
LOWER_FLOORS = {
    "--convert-scf-to-cf --convert-gpu-to-nvvm": 90,
    "--convert-scf-to-cf --convert-gpu-to-rocdl=chipset=gfx942": 80,
    "--convert-gpu-to-spirv": 90,
    "--convert-scf-to-cf": 95,
    "--lower-affine": 95,
    "--convert-arith-to-llvm": 90,
    "--convert-func-to-llvm": 90,
    "--finalize-memref-to-llvm": 90,
    "--convert-vector-to-llvm": 80,
}


def has_an_unsized_all_reduce(miss):
    """mlir-opt's code for that has a race, so it is no judge. The simulator checks ours."""
    text = miss.read_text("utf-8")
    return "gpu.all_reduce" in text and "known_block_size" not in text and "differs" in text.splitlines()[-1]


def scores(sample, *arguments):
    program("mlir-opt-22")
    tool = shlex.join([sys.executable, "-m", "mlir_lens"])
    command = [sys.executable, shared("tools/conform"), "--tool", tool, "--json", "--sample", str(sample), *arguments]
    with tempfile.TemporaryDirectory() as kept:
        command[2:2] = ["--keep", kept]
        rows = json.loads(subprocess.run(command, capture_output=True, check=True, timeout=800).stdout)
        unsized = Path(kept, "lower-convert-scf-to-cf-convert-gpu-to-nvvm").glob("*.mlir")
        left_out = {"lower --convert-scf-to-cf --convert-gpu-to-nvvm": sum(map(has_an_unsized_all_reduce, unsized))}
    assert all(cases for _, cases in rows.values())
    return {row: 100 * passed / (cases - left_out.get(row, 0)) for row, (passed, cases) in rows.items()}


@pytest.mark.parametrize("mode", FLOORS)
def test_a_sample_of_each_row_reaches_its_floor(mode):
    sample, floors = FLOORS[mode]
    for row, score in scores(sample, mode).items():
        assert score >= next(floor for words, floor in floors.items() if words in row), row


def test_a_sample_of_each_pass_reaches_its_floor():
    for row, score in scores(60, "lower", *LOWER_FLOORS).items():
        assert score >= LOWER_FLOORS[row.removeprefix("lower ")], row


def chunks_of(path):
    """Without their annotations, each with mlir-opt's verdict."""
    whole = shared(f"corpus/llvm/{path}").read_text().replace("expected-", "").replace("RUN:", "")
    # The corpus has MLIR 21's gpu.rotate, for which mlir-opt 22 would reject all of ops.mlir.
    texts = re.sub(r".*gpu\.rotate %\w+, %.*", "", whole).split("// -----")
    return [(text, mlir_opt(stdin=text)) for text in texts]


@pytest.mark.parametrize(
    "path",
    ["Dialect/GPU/ops.mlir", "Conversion/GPUToNVVM/gpu-to-nvvm.mlir", "Conversion/GPUToROCDL/gpu-to-rocdl.mlir"],
)
def test_the_valid_chunks_of_upstreams_gpu_files_have_no_error(path):
    valid = [text for text, verdict in chunks_of(path) if verdict.status == 0]
    assert valid
    for text in valid:
        mlir_lens("check", "-", stdin=text).checked()


@pytest.mark.parametrize("path", ["Dialect/SPIRV/IR/group-ops.mlir", "Dialect/SPIRV/IR/non-uniform-ops.mlir"])
def test_each_invalid_group_op_gets_the_error_of_mlir_opt(path):
    invalid = [(text, verdict.errors.partition("\n")[0]) for text, verdict in chunks_of(path) if verdict.status]
    assert invalid
    for text, theirs in invalid:
        place, _, message = theirs.partition(": error: ")
        ours = mlir_lens("check", "-", stdin=text).output.splitlines()
        assert any(line.startswith(place.rpartition(":")[0] + ":") and message in line for line in ours), theirs
