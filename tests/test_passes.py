"""Runs the cases under tests/passes, which tests/pass_cases.py describes."""

import pytest

from tests.pass_cases import CASES, FOLDER
from tests.support import IS_REFRESHING, assert_recorded

each_case = pytest.mark.parametrize("case", CASES, ids=[case.name for case in CASES])


@pytest.mark.expected
@each_case
def test_the_output_is_the_expected_one(case):
    assert_recorded(case.expected, case.output(), judge=case.judge)


@each_case
def test_mlir_agrees_with_the_expected_output(case):
    case.judge(case.expected.read_text("utf-8"))


@pytest.mark.expected
def test_each_expected_output_has_a_case():
    unused = set(FOLDER.rglob("expected/*")) - {case.expected for case in CASES}
    while IS_REFRESHING and unused:
        unused.pop().unlink()
    assert not unused, "`make expected` removes these"
