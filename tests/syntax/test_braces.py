"""However a text is cut into pages, and whatever edits gave it, the same braces are blamed."""

import random

import pytest

from mlir_lens.syntax.tree.brace_pages import BracePages
from mlir_lens.syntax.tree.braces import braces_in, pair_braces
from mlir_lens.text.edits import Edit
from mlir_lens.text.pieces import PieceTable
from tools.workloads import workload

SCRAPS = [
    "{",
    "}",
    "\n",
    "\r\n",
    "  ",
    '"',
    "//",
    "^next:\n",
    "    scf.if %flag {\n",
    "\n  }\n",
    "\n" * 4100,
    "x" * 4100,
]


@pytest.mark.parametrize("seed", range(6))
def test_pages_blame_the_braces_that_the_whole_text_does(seed):
    rng = random.Random(seed)
    text = PieceTable("\n".join(workload(rng.choice(["kernels-400", "flat-400"]), rng)))
    pages = BracePages(text, page_size=rng.choice([40, 700]))
    for _ in range(40):
        start = rng.randint(0, text.length)
        if rng.random() < 0.5:
            start = max(text.text.find(rng.choice("{}\n"), start), 0)
        edit = Edit(start, min(start + rng.choice([0, 0, 1, 3, 300]), text.length), rng.choice([*SCRAPS, "", "", ""]))
        text.apply(edit)
        pages.note(start, start + len(edit.text), len(edit.text) - (edit.end - start))
        if rng.random() < 0.2:
            pages.work()
            continue
        repairs, pairs = pages.repairs(), list(pair_braces(text.text))
        assert repairs == BracePages(text, page_size=text.length).repairs()
        assert repairs.unclosed.keys() == {opener for opener, closer in pairs if closer is None}
        assert repairs.stray == {closer for opener, closer in pairs if opener is None}


def test_a_long_text_has_the_braces_that_its_lines_have():
    rng = random.Random(0)
    lines = ["".join(rng.choices('{}"//x \fé', k=12)) for _ in range(2000)]
    assert braces_in("\n".join(lines)) == "".join(map(braces_in, lines))
