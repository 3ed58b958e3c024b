"""Upstream's real files, and a sample of each conformance row against the list of its known failures."""

import re

import pytest

from mlir_lens import releases
from tests.support import (
    assert_recorded,
    corpus,
    known_failures,
    mlir_lens,
    mlir_opt,
    one_a_line,
    opt_of,
    program,
    upstream_test,
)
from tools.conformance import MODES
from tools.conformance.trial import Trial
from tools.oracle import MLIR_OPT

SAMPLE_SIZES = {
    "read": 250,
    "dumps": 60,
    "bytecode": 8,
    "reject": 500,
    "mutate": 300,
    "linalg": 60,
    "recover": 300,
    "wild": 200,
    "inline": 25,
    "lower": 60,
    "checks": 12,
}
PASSES = [
    "--convert-scf-to-cf --convert-gpu-to-nvvm",
    "--convert-scf-to-cf --convert-gpu-to-rocdl=chipset=gfx942",
    "--convert-gpu-to-spirv",
    "--convert-scf-to-cf",
    "--lower-affine",
    "--convert-arith-to-llvm",
    "--convert-func-to-llvm",
    "--finalize-memref-to-llvm",
    "--convert-vector-to-llvm",
]


def listing(rows):
    lines = []
    for row in rows:
        assert row.results, row.label
        lines += [f"{row.label} ({len(row.results)} tried)", *sorted(f"  {case.name}" for case, _ in row.failures)]
        for case, fault in row.failures:
            print(f"{row.label}: {case.name}: {fault}")  # pytest shows this only after a failure
    return one_a_line(lines)


@pytest.mark.expected
@pytest.mark.parametrize("mode", MODES)
def test_only_the_known_failures_fail(mode):
    known = known_failures(mode)
    trial = Trial(corpus(), mlir_opt=program(MLIR_OPT), sample_size=SAMPLE_SIZES[mode], pass_flags=PASSES)
    assert_recorded(known, listing(MODES[mode](trial)))


@pytest.mark.expected
@pytest.mark.parametrize("release", [each for each in releases.NUMBERED if each != releases.BASE])
def test_only_the_known_failures_fail_under_another_release(release):
    known = known_failures(f"mlir-{release}")
    trial = Trial(corpus(), mlir_opt=opt_of(release), sample_size=120, release=str(release))
    assert_recorded(known, listing([*MODES["read"](trial), *MODES["reject"](trial)]))


def chunks_of(path):
    """Without their annotations, each with mlir-opt's verdict."""
    whole = upstream_test(f"{path}").read_text().replace("expected-", "").replace("RUN:", "")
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
