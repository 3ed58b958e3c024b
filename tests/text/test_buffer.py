import random
import re

import pytest

from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, apply_edits, line_edits
from mlir_lens.text.pieces import PieceTable

SCRAPS = ["a", "\n", "\r", "\r\n", "é\f\u2028", "line\n" * 300]


@pytest.mark.parametrize("seed", range(4))
def test_lines_follow_any_edits(seed):
    rng, text = random.Random(seed), ""
    buffer = Buffer(text)
    for _ in range(300):
        start = rng.randint(0, len(text))
        edit = Edit(start, min(start + rng.choice([0, 0, 1, 2, 900]), len(text)), rng.choice(SCRAPS))
        buffer.apply(edit)
        text = apply_edits(text, [edit])
        lines = re.split(r"\r\n?|\n", text)
        line = rng.randrange(len(lines))
        assert (buffer.length, buffer.line_count, buffer.line_text(line)) == (len(text), len(lines), lines[line])
        assert buffer.position(buffer.line_span(line).end) == (line, len(lines[line]))
        around = text[text.rfind("\n", 0, start) + 1 :].partition("\n")[0]
        assert buffer.pieces.lines_around(start, start) == around
    assert buffer.text == text


@pytest.mark.parametrize("seed", range(20))
def test_line_edits_turn_one_text_into_the_other(seed):
    rng = random.Random(seed)
    old, new = ("".join(rng.choices(SCRAPS[:5], k=30)) for _ in range(2))
    assert apply_edits(old, line_edits(old, new)) == new


def test_any_slice_follows_any_edits():
    rng, text = random.Random(0), "start\n"
    table = PieceTable(text)
    for step in range(3000):
        start = rng.randint(0, len(text))
        edit = Edit(start, min(start + rng.choice([0, 0, 1, 2, 9]), len(text)), rng.choice(["", "a", "bc\n", "defghi"]))
        table.apply(edit)
        text = apply_edits(text, [edit])
        low, high = sorted(rng.randint(0, len(text)) for _ in range(2))
        assert (table.length, table.slice(low, high), table.slice(low, 10**9)) == (
            len(text),
            text[low:high],
            text[low:],
        )
        assert table.whole_lines(low, high) == (text.rfind("\n", 0, low) + 1, (text + "\n").find("\n", high))
        assert step % 1000 or table.text == text
