"""`python -m tools.conformance`, on a small checkout of our own making. tests/test_corpus.py runs each mode."""

import json
import shlex
import sys

import pytest

from tests.support import program
from tools.conformance.__main__ import main
from tools.corpus import VARIABLE, Corpus
from tools.oracle import MLIR_OPT, Outcome, run_each

VALID = "func.func @f(%x: i32) -> i32 {\n  %y = arith.addi %x, %x : i32\n  return %y : i32\n}\n"
INVALID = VALID.replace("addi", "addf")


@pytest.fixture
def checkout(tmp_path):
    (folder := tmp_path / "projects/llvm/mlir/test/Dialect").mkdir(parents=True)
    (folder / "add.mlir").write_text(f"// RUN: mlir-opt %s\n{VALID}// -----\n// -----\n{INVALID}")
    return tmp_path / "projects/llvm"


@pytest.fixture
def scores(checkout, capsys):
    def scores(*arguments):
        main(["--corpus", str(checkout), "--mlir-opt", program(MLIR_OPT), "--json", *map(str, arguments)])
        return {label: score for label, score in json.loads(capsys.readouterr().out).items() if score != [0, 0]}

    return scores


def test_a_corpus_is_a_checkout_or_a_folder_of_projects(checkout):
    (other := checkout.parent / "toy").mkdir()
    (other / "a.mlir").write_text("toy.print // expected-error {{gone}}")
    upstream = [("llvm/Dialect/add.mlir:0", VALID), ("llvm/Dialect/add.mlir:2", INVALID)]
    alone, together = Corpus.at(checkout), Corpus.at(checkout.parent)
    assert alone.cases() == together.cases("llvm") == upstream
    assert together.cases() == [*upstream, ("toy/a.mlir:0", "toy.print \n")]
    assert alone.fingerprint() != together.fingerprint()


def test_a_program_that_crashes_the_tool_costs_only_its_own_result():
    echo = "import sys; text = open(sys.argv[-1]).read(); sys.exit(3) if 'crash' in text else print(text)"
    first, second, third = run_each([sys.executable, "-c", echo], ["a", "crash", "b"])
    assert (first, third) == (Outcome("a"), Outcome("b"))
    assert not second.output and "crashed" in second.message


def test_each_row_counts_its_programs(scores):
    rows = ["reject core: same line", "reject core: same words", "lower --convert-arith-to-llvm"]
    assert scores("reject", "lower", "--passes=--convert-arith-to-llvm") == {row: [1, 1] for row in rows}


def test_a_tool_that_finds_nothing_fails_and_its_miss_is_kept(scores, tmp_path):
    found = scores("reject", "--tool", shlex.join([sys.executable, "-c", "pass"]), "--keep", tmp_path)
    assert found == {"reject core: same line": [0, 1], "reject core: same words": [0, 1]}
    kept = (tmp_path / "reject-core-same-line/llvm-Dialect-add-2.mlir").read_text()
    assert kept.startswith(f"{INVALID}// mlir-opt says, on line 2: 'arith.addf' op operand #0 must be")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], f"name a checkout of LLVM with --corpus or {VARIABLE}"),
        (["--corpus", "mlir"], "has neither mlir/test nor"),
        (["--corpus", ".", "write"], "write is none of the modes"),
        (["--corpus", ".", "--mlir-opt", "mlir-opt-0"], "mlir-opt-0 is not installed"),
    ],
)
def test_a_mistake_is_named(arguments, complaint, checkout, monkeypatch, capsys):
    monkeypatch.delenv(VARIABLE, raising=False)
    monkeypatch.chdir(checkout)
    with pytest.raises(SystemExit):
        main(arguments)
    assert complaint in capsys.readouterr().err
