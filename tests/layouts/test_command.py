"""`mlir-lens layout`"""

import itertools
import json
import os
import random
import re
import subprocess
import sys
from collections import defaultdict

import pytest

from mlir_lens.text.terminals import without_any_colours
from tests.layouts.kernels import CUBE, KERNEL, MMA, ROWS, SWIZZLED
from tests.support import mlir_lens

TILE = f"tensor<32x16xf16, {ROWS}>"
PLUGIN = """\
import json, re
from mlir_lens import api

dialect = api.Dialect("given")


@dialect.lays_out
def as_it_is_written(type):
    if found := re.search(r"#given.bases<(.*?)>", str(type)):
        shape, *fields = json.loads(found[1])
        return api.Layout(tuple(shape), *(tuple(map(tuple, bases)) for bases in fields))
"""


@pytest.fixture(autouse=True)
def plain_output(monkeypatch, tmp_path):
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def given(tmp_path):
    """`given(shape, register, lane, ...)` is a type that a project's plug-in lays out so."""
    (tmp_path / "mlir-lens.toml").write_text('[dialects]\nplugins = ["given.py"]\n')
    (tmp_path / "given.py").write_text(PLUGIN)
    return lambda *parts: f"tensor<4xf32, #given.bases<{json.dumps(parts)}>>"


def drawn(*arguments, stdin=""):
    run = mlir_lens("layout", *arguments, stdin=stdin)
    assert (run.status, run.errors) == (0, "")
    return run.output


def words(output):
    return " ".join(output.split())


def cells(output):
    """The labels in a drawing of rank 2, by row and column."""
    found = {}
    for paragraph in output.split("\n\n")[2:-1]:
        heading, *rows = map(str.split, paragraph.splitlines())
        for row, *labels in rows:
            found |= {(int(row), int(column)): label for column, label in zip(heading, labels, strict=True)}
    return found


def held(bases):
    """The element in each place, found by trying all. A place is a block, a warp, a lane and a register."""
    found = {}
    for place in itertools.product(*(range(1 << len(each)) for each in reversed(bases))):
        row = column = 0
        for number, each in zip(place, reversed(bases), strict=True):
            for bit, (down, across) in enumerate(each):
                row, column = (row ^ down, column ^ across) if number >> bit & 1 else (row, column)
        found[place] = row, column
    return found


def random_bases(chance, counts):
    def basis():
        return chance.choice([[0, 0], [0, 1], [0, 2], [1, 0], [2, 0], [chance.randrange(4), chance.randrange(4)]])

    return [[basis() for _ in range(count)] for count in counts]


def test_json_has_the_bases():
    assert json.loads(drawn(TILE, "--format", "json")) == {
        "type": TILE,
        "shape": [32, 16],
        "register": [[0, 1], [0, 2]],
        "lane": [[0, 4], [0, 8], [1, 0], [2, 0], [4, 0]],
        "warp": [[8, 0], [16, 0]],
        "block": [],
    }
    pair = json.loads(drawn(TILE, f"tensor<32x16xf16, {MMA}>", "--format", "json"))
    assert [each["warp"] for each in pair] == [[[8, 0], [16, 0]], [[0, 8], [16, 0]]]


def test_each_cell_has_the_first_owner_that_trying_all_places_finds(given):
    chance = random.Random(1)
    for _ in range(30):
        bases = random_bases(chance, (2, 2, 1, 1))
        first = {element: place for place, element in reversed(held(bases).items())}
        full, short = (drawn(given([4, 4], *bases), "--trust", *flags) for flags in (["--all"], []))
        elements = list(itertools.product(range(4), range(4)))
        assert cells(full) == {each: ":".join(map(str, first.get(each, "."))) for each in elements}

        box = re.search(r"for (\d)x(\d) elements", words(short)) or (0, 1, 1)
        tile = re.search(r"these (\d)x(\d) elements", words(short)) or (0, 4, 4)
        for element in elements:
            cell = tuple(at % int(tile[axis]) // int(box[axis]) * int(box[axis]) for axis, at in enumerate(element, 1))
            assert cells(short)[cell] == ":".join(map(str, first.get(element, ".")[:3]))


def test_a_conversion_says_how_far_the_elements_must_go(given):
    sentences = ["leave its thread", "leave its warp", "between warps", "between blocks"]
    chance, seen = random.Random(2), set()
    for _ in range(40):
        source = random_bases(chance, (2, 2, 1, 1))
        kept = chance.randrange(1, 5)
        result = [chance.sample(each, len(each)) for each in source[:kept]] + source[kept:]
        result[chance.randrange(kept)][0] = chance.choice([*itertools.chain(*source[:kept])])
        holders = defaultdict(list)
        for place, element in held(source).items():
            holders[element].append(place)
        level = next(
            level
            for level in range(4)
            if all(any(a[: 3 - level] == b[: 3 - level] for a in holders[each]) for b, each in held(result).items())
        )
        last = drawn(given([4, 4], *source), given([4, 4], *result), "--trust").splitlines()[-1]
        assert ("are the same" if source == result else sentences[level]) in last
        seen.add(level)
    assert seen == {0, 1, 2, 3}


def test_a_conversion_is_side_by_side_only_where_it_fits(monkeypatch):
    conversion = f"{TILE} -> tensor<32x16xf16, {MMA}>"
    assert re.match(r"From tensor.* {4}To tensor", drawn(conversion))
    monkeypatch.setenv("COLUMNS", "60")
    assert "\n\nTo tensor" in drawn(conversion)


@pytest.mark.parametrize("width", [40, 80])
def test_a_wide_tensor_is_cut_into_bands_and_loses_no_cell(monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    output = drawn(f"tensor<8x64xf16, {ROWS}>", "--all")
    assert max(map(len, output.splitlines())) <= width
    assert len(cells(output)) == 8 * 64
    assert cells(output)[7, 63] == "0:31:15"


def test_rank_one_is_wrapped_and_its_replication_is_named():
    output = drawn(f"tensor<512xf16, #ttg.slice<{{dim = 1, parent = {MMA}}}>>")
    assert re.search(r"\n +\+0 +\+1 .*\n 0 +0:0 +0:4 .*\n16 +2:0 +2:4 ", output)
    assert "Each element is in 8 threads." in output
    assert "The first element is in warps 0, 1; lanes 0-3." in words(output)


def test_higher_ranks_are_drawn_by_slices():
    output = drawn(f"tensor<4x8x8xf16, {CUBE}>")
    assert re.findall(r"(\[\d, :, :\])\n.*\n0 +(\S+)", output) == [(f"[{at}, :, :]", f"{at}:0") for at in range(4)]


def test_workgroup_memory_has_offsets_and_banks():
    type = f"!ttg.memdesc<16x64xf16, {SWIZZLED}, #ttg.shared_memory>"
    assert [cells(drawn(type))[row, 0] for row in range(3)] == ["0:0", "72:4", "144:8"]
    assert json.loads(drawn(type, "--format", "json"))["offset"][6] == [1, 8]


def test_past_the_limits_the_bases_are_still_given(given):
    output = drawn(f"tensor<2048x1024xf16, {ROWS}>", "--trust")
    assert "[1024, 0]" in output
    assert "There is no grid: a drawing has at most 1,048,576 elements." in output
    assert "the basis [9] is no index" in drawn(given([4], [[9]]), "--trust")
    steps = [[1 << bit] for bit in range(12)]
    assert "Only the first 2048 elements are drawn." in words(drawn(given([4096], [], steps), "--trust"))


def test_colour_adds_only_a_legend_and_can_be_forced_or_refused(monkeypatch):
    plain = drawn(TILE)
    assert "\x1b" not in plain
    monkeypatch.setenv("FORCE_COLOR", "1")
    coloured = drawn(TILE)
    assert without_any_colours(coloured).startswith(plain)
    assert "warp 3 lanes 0-7" in words(without_any_colours(coloured))
    backgrounds = dict(map(reversed, re.findall(r"48;5;(\d+)m +(\d:\d+)", coloured)))
    assert len({backgrounds[owner] for owner in ("0:0", "0:31", "1:0")}) == 3
    monkeypatch.setenv("NO_COLOR", "1")
    assert drawn(TILE) == plain


def test_a_terminal_gets_colour_in_its_width(monkeypatch):
    termios = pytest.importorskip("termios")
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 50))
    command = [sys.executable, "-m", "mlir_lens", "layout", f"tensor<1x16xf16, {ROWS}>"]
    with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:  # noqa: PTH123
        subprocess.run(command, stdout=terminal, env=dict(os.environ), check=True)
        output = b""
        while b"24-31" not in output:
            output += screen.read(4096)
    assert b"\x1b[38;5;16;48;5;" in output
    assert max(map(len, without_any_colours(output.decode()).splitlines())) <= 50


def test_the_control_characters_of_a_type_do_not_reach_the_terminal(given):
    output = drawn(given([2], [[1]]).replace("f32", '!given.name<"\x1b[2J">'), "--trust")
    assert "\x1b" not in output
    assert r"\1B[2J" in output


def test_aliases_come_from_a_file(tmp_path):
    (tmp_path / "kernel.ttgir").write_bytes(b"\xef\xbb\xbf" + KERNEL.replace("\n", "\r\n").encode())
    assert cells(drawn("tensor<32x16xf16, #rows>", "--file", "kernel.ttgir")) == cells(drawn(TILE))
    nested = "tensor<64xf16, #ttg.slice<{dim = 1, parent = #mma}>>"
    assert drawn(nested, "--file", "-", stdin=KERNEL).startswith(f"{nested}\n")


def test_programs_that_disagree_on_an_alias_need_a_line(tmp_path):
    (tmp_path / "two.mlir").write_text(f"#a = {ROWS}\n#b = {MMA}\n// -----\n#a = {MMA}\n")
    run = mlir_lens("layout", "tensor<32x16xf16, #a>", "--file", "two.mlir")
    lines = re.findall(r"--line (\d)", run.errors)
    first, second = (cells(drawn("tensor<32x16xf16, #a>", "--file", "two.mlir", "--line", line)) for line in lines)
    assert (run.status, first) == (2, cells(drawn(TILE)))
    assert second == cells(drawn("tensor<32x16xf16, #b>", "--file", "two.mlir")) != first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["tensor<4xf32, #rows>"],
            "<type>:1:15: error: '#rows' is an alias; name the file that defines it with --file",
        ),
        (["!ttg.memdesc<4x4xf32, #swizzled, #smem>"], "is an alias; name the file"),
        (["tensor<4xf32, #row>", "--file", "-"], "<stdin> does not define '#row'; did you mean '#rows'?"),
        (["tensor<4x4xf32, #rows>", "--file", "-", "--line", "99"], "it has no line 99"),
        (["tensor<4xf32, #rows>", "--file", "-"], "rank"),
        ([TILE, "--file", "absent.ttgir"], "absent.ttgir: error: cannot read it"),
        ([TILE, "--line", "1"], "--line needs --file"),
        (["tensor<4xf32>"], "has no layout"),
        (["tensor<4x"], "error: expected"),
        ([""], "error: expected"),
        ([f"{TILE} loc"], "expected nothing after the type"),
        ([TILE, f"tensor<16x16xf16, {ROWS}>"], "a conversion keeps the shape"),
        ([f"{TILE} -> {TILE}", TILE], "a conversion has two types"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    run = mlir_lens("layout", *arguments, stdin=KERNEL)
    assert (run.status != 0, run.output) == (True, "")
    assert message in run.errors
