"""The clean-up passes. A file's `// EXACTLY-AS-MLIR-OPT: FLAGS` line compares the two outputs as they are."""

import re
import shlex

from tests.support import GENERIC, mlir_opt, our_opt
from tests.test_passes import SPLIT, lines_marked

CONSTANT = re.compile(r'(%\w+) = ("(?:arith|llvm\.mlir)\.constant".*)')


def with_constants_inline(text):
    """The lines of the IR, up to the names of values and the places of constants, which are counted."""
    lines = []
    for function in mlir_opt(SPLIT, *GENERIC, stdin=text).checked().split('"func.func"'):
        constants = CONSTANT.findall(function)
        names = dict(constants)
        body = re.sub(
            r"%\w+", lambda use, names=names: names.setdefault(use[0], f"%{len(names)}"), CONSTANT.sub("", function)
        )
        lines += [*filter(None, map(str.strip, body.splitlines())), *sorted(value for _, value in constants)]
    return lines


@lines_marked("EXACTLY-AS-MLIR-OPT")
def test_the_output_is_that_of_mlir_opt(path, line):
    ours, theirs = (
        with_constants_inline(opt(SPLIT, *shlex.split(line), path).checked()) for opt in (our_opt, mlir_opt)
    )
    assert ours == theirs
    assert ours != with_constants_inline(path.read_text())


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
