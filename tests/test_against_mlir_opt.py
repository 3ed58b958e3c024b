"""Every `valid*.mlir` and `invalid*.mlir` under tests/ means the same to us as to mlir-opt."""

from functools import partial
from pathlib import Path

import pytest

from tests.support import mlir_lens, mlir_opt, our_opt
from tools.oracle import GENERIC, QUOTED_OP

TESTS = Path(__file__).parent
SPLIT = "--split-input-file"


def files(pattern):
    return pytest.mark.parametrize("path", sorted(TESTS.rglob(pattern)), ids=lambda path: str(path.relative_to(TESTS)))


@files("valid*.mlir")
def test_a_valid_file_has_no_error(path):
    mlir_lens("check", "--mlir", "22", path).checked()


@files("valid*.mlir")
@pytest.mark.parametrize("form", [(), GENERIC], ids=["custom", "generic"])
def test_a_valid_file_prints_back_as_the_same_ir(path, form):
    """The first assertion needs no MLIR."""
    ours = our_opt(SPLIT, *form, path).checked()
    assert our_opt(SPLIT, *GENERIC, stdin=ours).checked() == (
        ours if form else our_opt(SPLIT, *GENERIC, path).checked()
    )
    assert mlir_opt(SPLIT, *GENERIC, stdin=ours).checked() == mlir_opt(SPLIT, *GENERIC, path).checked()
    assert QUOTED_OP.findall(ours) == QUOTED_OP.findall(mlir_opt(SPLIT, *form, path).checked())


@files("invalid*.mlir")
@pytest.mark.parametrize("opt", [partial(our_opt, "--mlir", "22"), mlir_opt], ids=["ours", "mlir-opt"])
def test_an_invalid_file_gets_the_errors_that_it_expects(path, opt):
    assert "expected-error" in path.read_text()
    opt(SPLIT, "--verify-diagnostics", path).checked()
