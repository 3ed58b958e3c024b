"""Our FileCheck against LLVM's: on its corners, on seeded random checks, and on a sample of the corpus."""

import random

import pytest

from mlir_lens.checks.filecheck.matching import filecheck
from mlir_lens.checks.filecheck.options import options_in
from tests.support import MLIR_OPT, corpus, program
from tools import lit_trial

CORNERS = [
    ("CHECK: a\nCHECK-NEXT: b\nCHECK-SAME: c\nCHECK-EMPTY:\nCHECK-NEXT: d", "a\nb c\n\nd\n", ""),
    ("CHECK: a  b", "a\tb\r\n", ""),
    ("CHECK: a  b", "a b\n", "--strict-whitespace"),
    ("CHECK: b", "a b\n", "--match-full-lines"),
    ("CHECK: a {{b+}}", "  a bb \n", "--match-full-lines"),
    ("CHECK: A[[X:B]]\nCHECK: [[X]]", "ab\nB\n", "--ignore-case"),
    ("CHECK: [[X:a|ab]]\nCHECK-NEXT: [[X]]c", "ab\nabc\n", ""),
    ("CHECK: [[X:.]] [[X]]", "a b\nb b\n", ""),
    ("CHECK: a\nCHECK-SAME: {{^}}b{{$}}", "ab\n", ""),
    ("CHECK: a{{[[:space:]]+}}b{{[^x]*}}c", "a\nb\nc\n", ""),
    (r"CHECK: {{\d[\d]}}", "d\\\n", ""),
    ("CHECK: [[[X:.]]]", "[a]\n", ""),
    ("CHECK{LITERAL}: [[1]] {{", "[[1]] {{\n", ""),
    ("CHECK: r[[#N:]]\nCHECK: r[[#N+1]] [[#%.4x,mul(N,5)]] [[@LINE-1]]", "r9\nr10 002d 1\n", ""),
    ("CHECK: [[#%d,N:]] \nCHECK: [[#div(N,2)]]", "-7\n-3\n", ""),
    ("CHECK: [[X]] [[#Y+1]]", "a 3\n", "-DX=a -D#Y=2"),
    ("CHECK-COUNT-2: a\nCHECK-NOT: a", "a a a\n", ""),
    ("CHECK-DAG: a\nCHECK-DAG: a", "a\n", ""),
    ("CHECK-DAG: a\nCHECK-DAG: a", "a\n", "--allow-deprecated-dag-overlap"),
    ("CHECK-NOT: [[X]]\nCHECK: b[[X:.]]", "c\nbc\n", ""),
    ("CHECK: a\nCHECK: c", "a b c\n", "--implicit-check-not=b"),
    (
        "CHECK-LABEL: f\nCHECK: [[X:1]][[$Y:2]]\nCHECK-LABEL: g\nCHECK: [[$Y]]\nCHECK: [[X]]",
        "f12g21\n",
        "--enable-var-scope",
    ),
    ("COM: CHECK: x\nXCHECK: x\nA-CHECK: x\nCHECK: a", "a\n", ""),
    ("A: a", "a\n", "--check-prefixes=A,B"),
    ("A: a", "a\n", "--check-prefixes=A,B --allow-unused-prefixes"),
    ("CHECK-NOT: a", "", ""),
    ("CHECK-NOT: a", "", "--allow-empty"),
    *((faulty, "a\n", "") for faulty in ("CHECK:", "CHECK-NEXT: a", "CHECK: {{(a}}", "CHECK: {{a**}}", "CHECK: [[X")),
    *((f"CHECK: a\n{faulty}", "a\na\n", "") for faulty in ("CHECK_NEXT: a", "CHECK-DAG-NOT: b", "CHECK-COUNT-0: a")),
    ("CHECK-LABEL: [[X:a]]", "a\n", ""),
    ("CHECK: " + "%{{.*}}, " * 40 + "end", "%a, " * 39 + "end\n", ""),
]


def assert_agrees(checks, output, flags):
    run = lit_trial.Run(flags.split(), options_in(flags.split()), output)
    theirs, ours = lit_trial.failing_lines(checks + "\n", run), filecheck(checks, run.options, output).failures
    assert (theirs is None) == (not ours), (checks, output, flags, ours)


@pytest.fixture(autouse=True)
def needs_filecheck():
    program(*lit_trial.FILECHECK)


def test_corners():
    for corner in CORNERS:
        assert_agrees(*corner)


def test_random_directives():
    rng = random.Random(1)
    patterns = ["a", "b", "c", "a b", "{{.}}", "{{^}}a", "b{{$}}", "[[X:[a-c]]]", "[[X]]", "{{a|a b}}", "[[Y:.*]] c"]
    suffixes = ["", "", "-NEXT", "-SAME", "-NOT", "-DAG", "-DAG", "-LABEL", "-COUNT-2"]
    for _ in range(120):
        checks = ["CHECK: [[X:.]]", *(f"CHECK{rng.choice(suffixes)}: {rng.choice(patterns)}" for _ in range(3))]
        assert_agrees("\n".join(checks), "".join(rng.choice("abc") + rng.choice("  \n") for _ in range(12)), "")


@pytest.mark.parametrize("trial", [lit_trial.matching, lit_trial.writing, lit_trial.updating])
def test_on_the_corpus(trial):
    """FileCheck agrees with ours, passes what we write, and fails that once an op or an operand changes."""
    program(MLIR_OPT)
    folder = corpus().projects["llvm"] / "Conversion"
    paths = sorted(each for each in folder.glob("*ToLLVM/*.mlir") if each.stat().st_size < 5_000)
    scores = [
        (row, path.name, holds)
        for path in random.Random(1).sample(paths, 6)
        for row, holds in trial(path.read_text("utf-8"), path, random.Random(1))
    ]
    assert scores
    assert [each for each in scores if not each[2]] == []
