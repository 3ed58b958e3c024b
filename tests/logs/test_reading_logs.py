"""Logs as they are really saved."""

import gzip
import lzma
import re

import pytest

from mlir_lens.logs import index
from tests.logs.writing import ADD, STORY, changed_lines, dump, function, listed, log, marks
from tests.support import mlir_lens

NOISE = 'a.mlir:1:1: warning: odd {\n  %0 = "a.b"() ({\n^\n#map = affine_map<() -> ()>\n'
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "colours": lambda text: re.sub(r"(?m)^.+$", "\x1b[1;32m\\g<0>\x1b[0m", text).encode(),
    "times": lambda text: "".join(f"[12:{at}] {line}" for at, line in enumerate(text.splitlines(True))).encode(),
    "unended output": lambda text: text.replace("// -----//", "}// -----//").encode(),
    "old headers": lambda text: text.replace("-----//", "***").replace("//----- //", "***").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
}


def test_the_list_has_each_dump(tmp_path):
    (path := tmp_path / "log.txt").write_text(STORY)
    keys = "number", "line", "pass", "when", "symbol", "changed", "failed", "ops"
    assert [tuple(map(each.get, keys)) for each in listed(path)] == [
        (1, 1, "start", "after", None, None, False, None),
        (2, 13, "idle", "after", "f", False, False, 0),
        (3, 19, "square", "after", "g", True, False, 1),
        (4, 26, "rest", "after", None, False, False, 0),
        (5, 39, "clean", "after", None, True, False, -1),
        (6, 51, "lower", "after", "g", True, True, 0),
    ]


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_log_reads_the_same_however_it_was_saved(saving, tmp_path):
    (clean := tmp_path / "clean").write_text(STORY)
    (saved := tmp_path / "saved").write_bytes(SAVINGS[saving](STORY))
    for arguments in ([], ["--diff", 5], ["--show", 3]):
        assert listed(saved, *arguments) == listed(clean, *arguments)


def test_a_header_may_lie_across_two_blocks(tmp_path, monkeypatch):
    (path := tmp_path / "log").write_text(STORY)
    expected = listed(path)
    monkeypatch.setattr(index, "_LONGEST_HEADER", 70)
    for size in range(80, 140, 7):
        monkeypatch.setattr(index, "BLOCK", size)
        assert listed(path) == expected


def test_other_output_is_no_part_of_a_dump():
    noisy = NOISE + STORY.replace("}\n\n", "}\n\n" + NOISE) + function("result", ADD)
    for arguments in ([], ["--diff", 5], ["--show", 6]):
        assert log(noisy, *arguments) == log(STORY, *arguments)


def test_a_dump_that_is_cut_off_is_compared_with_nothing():
    start = STORY.index("func.func", STORY.index("(lower)"))
    for end in range(start, len(STORY) - 3, 9):
        assert marks(STORY[:end]) == [None, False, True, False, True, None]
    assert "cut off" in mlir_lens("log", "-", "--diff", 6, stdin=STORY[:-9])[2]
    assert changed_lines(STORY[:-9], 5) == changed_lines(STORY, 5)


def test_headers_of_newer_releases_have_options_and_a_scope(tmp_path):
    header = "// -----// IR Dump After CSEPass Failed: cse{a=(b) c=} ('func.func' operation: @f) //----- //\n"
    (path := tmp_path / "log").write_text(header + function("f", ADD))
    assert [(each["pass"], each["symbol"], each["failed"]) for each in listed(path)] == [("cse", "f", True)]


@pytest.mark.parametrize(
    ("text", "arguments", "words"),
    [
        (function("f", ADD), [], "no `IR Dump` header"),
        (STORY, ["--show", 0], "there is no dump 0"),
        (STORY, ["--diff", 1], "does not show module before"),
        (STORY, ["--function", "h"], "no dump has @h"),
        (STORY, ["--origin", 1], "no op in that line"),
        (dump("empty", ""), ["--show", 1], "cut off"),
    ],
)
def test_what_cannot_be_answered_says_why(text, arguments, words):
    status, output, errors = mlir_lens("log", "-", *arguments, stdin=text)
    assert (status, output) == (2, "")
    assert words in errors


def test_the_log_is_not_written_over(tmp_path):
    (path := tmp_path / "log").write_text(STORY)
    assert mlir_lens("log", path, "--show", 1, "-o", path)[0] == 2
    assert path.read_text() == STORY


def test_a_small_archive_that_is_cut_off_still_has_its_first_dumps(tmp_path):
    (path := tmp_path / "log.gz").write_bytes(gzip.compress(STORY.encode())[:-20])
    assert listed(path)[0]["pass"] == "start"
