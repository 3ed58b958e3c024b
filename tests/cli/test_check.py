import io
import json
import os
import subprocess
import sys

import pytest

from mlir_lens.cli import check, parallel
from mlir_lens.workspace import File
from tests.checks.reading import in_function
from tests.support import mlir_lens

GOOD = in_function()
BAD = in_function("%y = arith.addi %x, %x : f32")
OLD = in_function("%y = negf %x : f32  // flip")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def records(*arguments):
    return json.loads(mlir_lens("check", "--format", "json", *arguments).output)


def test_text_has_the_place_the_line_and_a_caret(write):
    write("a.mlir", BAD)
    run = mlir_lens("check", "a.mlir")
    place, excerpt, caret = run.output.splitlines()
    assert place.startswith("a.mlir:2:8: error: 'arith.addi' op operand #0")
    assert (run.status, excerpt, caret, run.errors) == (1, "  %y = arith.addi %x, %x : f32", "       ^~~~~~~~~~", "")


def test_a_warning_has_its_code_and_does_not_fail():
    run = mlir_lens("check", "-", stdin=GOOD + "// expected-error {{nothing}}\n")
    assert run.status == 0
    assert run.output.splitlines()[0].endswith("was not produced [unmet-expectation]")


def test_folders_are_searched_in_order_and_each_file_is_checked_once(write):
    for name in ("b.ttgir", "a/z.ttir", "a/y.mlir", "notes.txt", ".cache/c.mlir", "d.mlir/e.mlir"):
        write(name, BAD)
    assert [each["file"] for each in records(".", "b.ttgir")] == ["a/y.mlir", "a/z.ttir", "b.ttgir", "d.mlir/e.mlir"]


def test_json(write):
    write("good.mlir", GOOD)
    write("old.mlir", OLD)
    assert records("good.mlir") == []
    record, missing = records("old.mlir", "missing.mlir")
    assert (record["line"], record["column"], record["end_column"], record["code"]) == (2, 8, 12, "retired-syntax")
    assert [(fix["title"], fix["certain"]) for fix in record["fixes"]] == [("Change to 'arith.negf'", True)]
    assert missing.keys() == record.keys()


def test_github_escapes_what_it_must(write):
    write("a,b:c.mlir", in_function("%x = arith.constant 0.0 : f32"))
    assert mlir_lens("check", "--format=github", "a,b:c.mlir").output == (
        "::error file=a%2Cb%3Ac.mlir,line=2,endLine=2,col=3,endColumn=5::"
        "redefinition of SSA value '%25x'%0Aline 1: previously defined here\n"
    )


def test_fix_changes_only_what_it_can_fix_and_reports_the_rest(write):
    old, bad = write("old.mlir", OLD.replace("\n", "\r\n")), write("bad.mlir", BAD)
    os.utime(bad, (0, 0))
    run = mlir_lens("check", "--fix", ".")
    assert old.read_bytes().decode() == OLD.replace("negf", "arith.negf").replace("\n", "\r\n")
    assert bad.stat().st_mtime == 0
    assert (run.status, run.errors, "old.mlir" in run.output) == (1, "fixed old.mlir\n", False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"ML\xefR\x0d\x00", "a.mlir: error: this bytecode is cut short or corrupt: it has no section of strings\n"),
        (b"\n// gr\xf6\xdfe\n", "a.mlir:2:6: error: this is not UTF-8 text\n"),
    ],
)
def test_what_is_not_text_gets_one_message(write, content, message):
    write("a.mlir", content)
    assert mlir_lens("check", "--fix", "a.mlir")[:2] == (1, message)


@pytest.mark.parametrize(
    "arguments", [[], ["missing.mlir"], ["-", "--fix"], ["-", "--target", "z80"], ["-", "--format", "xml"]]
)
def test_wrong_usage(write, arguments):
    assert mlir_lens("check", *arguments).status == 2


def test_a_fault_costs_only_its_file(write, monkeypatch):
    write("a.mlir", "// fault\n")
    write("b.mlir", BAD)
    real = File.check
    monkeypatch.setattr(File, "check", lambda file: 1 / 0 if "fault" in file.document.text else real(file))
    first, second = records(".")
    assert first["message"].startswith("a fault in mlir-lens: ZeroDivisionError")
    assert (second["file"], second["line"]) == ("b.mlir", 2)


def test_a_pool_gives_the_same_output(write, monkeypatch):
    for number in range(8):
        write(f"{number}.mlir", "// padding\n" * 5_000 * (number % 2) + BAD)
    alone = mlir_lens("check", ".")
    monkeypatch.setattr(check, "_BYTES_WORTH_A_POOL", 0)
    monkeypatch.setattr(parallel, "most_workers", lambda: 2)
    assert mlir_lens("check", ".") == alone


def double_or_die(number):
    return os._exit(1) if number == 3 else 2 * number


def test_an_input_that_kills_its_worker_costs_only_itself():
    assert list(parallel.in_processes(double_or_die, range(6), 2, str, pytest.fail)) == [0, 2, 4, "3", 8, 10]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_progress_bar_is_for_terminals(is_terminal, monkeypatch):
    monkeypatch.setattr(parallel, "_SECONDS_BETWEEN_DRAWS", 0)
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    bar = parallel.ProgressBar(4, stream)
    bar.show(2)
    bar.clear()
    drawn = stream.getvalue()
    assert ("2/4 files" in drawn and drawn.endswith(" \r")) if is_terminal else drawn == ""


def test_a_valid_file_needs_none_of_the_slow_imports(write):
    write("a.mlir", GOOD)
    script = "import sys; from mlir_lens.cli import main; main(['check', 'a.mlir']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"pygls", "lark", "multiprocessing", "mlir_lens.checks.retired.table"}.isdisjoint(modules)
