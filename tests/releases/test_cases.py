"""Each chunk of the `.mlir` files here starts with the releases that accept it: `// ACCEPTED: 21 22 23`.

Trunk judges only the chunks that say `trunk` or `not-trunk`, since IREE lacks some dialects.
"""

import re
from functools import cache
from pathlib import Path

import pytest

from mlir_lens import releases
from tests.support import opt_of, our_opt
from tools.oracle import DIVIDER, GENERIC, QUOTED_OP, Outcome, run_each

HERE = Path(__file__).parent
FILES = pytest.mark.parametrize("path", sorted(HERE.glob("*.mlir")), ids=lambda path: path.stem)
RELEASES = pytest.mark.parametrize("release", releases.BY_NAME)


def cases_in(path, release="22"):
    """Each text, with the words after `ACCEPTED:`."""
    texts = DIVIDER.split(path.read_text("utf-8"))
    cases = [(text, re.search(r"// ACCEPTED:(.*)", text)[1].split()) for text in texts]
    return [(text, words) for text, words in cases if release != "trunk" or {"trunk", "not-trunk"} & set(words)]


@cache
def ours(text, *flags):
    run = our_opt(*flags, stdin=text)
    error = re.search(r":(\d+):\d+: error: (.*)", run.errors)
    return Outcome(line=int(error[1]), message=error[2]) if run.status else Outcome(run.output)


@FILES
@RELEASES
def test_we_accept_what_the_release_accepts(path, release):
    outcomes = [(text, release in words, ours(text, "--mlir", release)) for text, words in cases_in(path, release)]
    assert [(text, got.message) for text, is_valid, got in outcomes if bool(got.output) != is_valid] == []


@FILES
def test_with_no_release_named_only_what_all_reject_is_an_error(path):
    outcomes = [(text, bool(releases.BY_NAME.keys() & words), ours(text)) for text, words in cases_in(path)]
    assert [(text, got.message) for text, is_valid, got in outcomes if bool(got.output) != is_valid] == []


@FILES
@RELEASES
def test_the_release_agrees_on_the_line_and_on_what_we_print(path, release):
    opt, cases = opt_of(releases.BY_NAME[release]), cases_in(path, release)
    texts = [text for text, _ in cases]
    mine = [ours(text, "--mlir", release) for text in texts]
    custom, generic = run_each([opt], texts), run_each([opt, *GENERIC], texts)
    back = run_each([opt, *GENERIC], [each.output for each in mine])
    for (text, words), got, printed, wanted, again in zip(cases, mine, custom, generic, back, strict=True):
        assert bool(wanted.output) == (release in words), text + wanted.message
        if wanted.output:
            assert again.output == wanted.output, text + again.message
            assert QUOTED_OP.findall(got.output) == QUOTED_OP.findall(printed.output), text
        elif release != "trunk" and "// LINES DIFFER" not in text:
            assert got.line == wanted.line, f"{text}{got.message}\n{wanted.message}"
