"""The options of the clean-up passes."""

from tests.support import our_opt

CHAIN = """
func.func @chain(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %one : i32
  return %b : i32
}
"""


def additions_left(options):
    return our_opt(f"--canonicalize={options}", stdin=CHAIN).checked().count("arith.addi")


def test_patterns_are_chosen_by_their_labels():
    assert additions_left("") == additions_left("enable-patterns=two_constant_terms") == 1
    assert additions_left("disable-patterns=two_constant_terms") == additions_left("enable-patterns=empty_else") == 2


def test_the_number_of_rewrites_can_be_limited():
    assert additions_left("max-num-rewrites=0") == 2
    assert additions_left("max-iterations=-1 top-down=false") == 1


def test_too_few_iterations_fail_only_on_request():
    assert additions_left("max-iterations=1") == 1
    run = our_opt("--canonicalize=max-iterations=1 test-convergence", stdin=CHAIN)
    assert run.status == 1
    assert "has not converged" in run.errors


def test_symbol_dce_needs_a_symbol_table():
    run = our_opt("--pass-pipeline=builtin.module(func.func(symbol-dce))", stdin=CHAIN)
    assert run.status == 1
    assert "does not define a symbol table" in run.errors
