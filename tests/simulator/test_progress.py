"""A run says how far it has come."""

import io
import re
from unittest import mock

import pytest

from mlir_lens.cli import parallel
from mlir_lens.simulator import progress
from tests.support import SAMPLES, mlir_lens


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_terminal_gets_a_bar_that_moves_within_a_batch(is_terminal, monkeypatch, tmp_path):
    class Stream(io.StringIO):
        def isatty(self):
            return is_terminal

    monkeypatch.setattr(parallel, "_SECONDS_BETWEEN_DRAWS", 0)
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_REPORTS", 0)
    with mock.patch("tests.support.io", mock.Mock(wraps=io, StringIO=Stream)):
        run = mlir_lens("run", SAMPLES / "tensor-cores/matmul.mlir", "--grid", "4,2", "--save", tmp_path)
    counts = [int(done) for done in re.findall(r"(\d+)/8 blocks", run.errors)]
    assert run.status == 0
    assert counts == sorted(counts)
    assert {*counts} == {*range(8 * is_terminal)}
    assert run.errors.endswith(" \r") == is_terminal
