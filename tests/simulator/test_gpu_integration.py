"""MLIR's own tests for real GPUs, against the list of those that do not pass as they are."""

import pytest

from tests.support import assert_recorded, corpus, known_failures, one_a_line, program
from tools.gpu_integration import FILE_CHECK, Status, outcome_of
from tools.gpu_integration import tests_in as integration_tests
from tools.oracle import MLIR_OPT

SLOW = ("sm90/gemm", "sm90/tma_load_128", "sm90/tma_load_64x64")
"""Their hosts fill large matrices, an element at a time. tools/gpu_integration.py runs these too."""


@pytest.mark.expected
def test_only_the_known_failures_fail():
    program(FILE_CHECK), program(MLIR_OPT)
    known, tests = known_failures("gpu-integration"), integration_tests(corpus())
    outcomes = {name: outcome_of(name, path) for name, path in tests.items() if not any(part in name for part in SLOW)}
    failures = [f"{name}: {status.name.lower()}: {cause}" for name, (status, cause) in outcomes.items() if cause]
    passing = sum(outcome.status is Status.PASSES for outcome in outcomes.values())
    assert_recorded(known, one_a_line([f"{passing} of {len(outcomes)} pass", *failures]))
