"""Open files and the work on them, with no protocol."""

import random
from operator import attrgetter

import pytest

from mlir_lens.document import Document
from mlir_lens.ide.running.reports import Request
from mlir_lens.interpreter import deep_recursion
from mlir_lens.syntax.limits import MAX_REGION_DEPTH
from mlir_lens.text.edits import Edit, apply_edits
from mlir_lens.text.terminals import without_colours
from mlir_lens.workspace import Preferences
from mlir_lens.workspace.open_file import OpenFile
from mlir_lens.workspace.runs import BackgroundRun
from mlir_lens.workspace.scheduling import Superseded
from tests.project.projects import script
from tests.support import program
from tests.test_limits import nested_regions

BALLOT = "func.func @f(%p: i1) {\n  %votes = gpu.ballot %p : i64\n  return\n}\n"


def test_diagnostics_follow_edits(new_editor, tmp_path):
    editor = new_editor()
    file = editor.open(tmp_path / "a.mlir", "module {\n}\n")
    assert editor.flagged(file) == []
    editor.replace(file, "}", "arith.nothing\n}")
    assert editor.flagged(file) == ["arith.nothing"]


def test_two_workspaces_with_the_same_file_leave_each_other_alone(new_editor, tmp_path):
    mark = script(tmp_path / "opt", 'echo "<stdin>:1:1: error: no" >&2; exit 1')
    (tmp_path / "mlir-lens.toml").write_text('[compiler]\nopt = "./opt"')
    wary, trusting = new_editor(), new_editor(trusts_everything=True)
    first, second = (editor.open(tmp_path / "a.mlir", BALLOT) for editor in (wary, trusting))
    wary.workspace.prefer(Preferences(ignored=frozenset({"newer-than-mlir-22"})))
    wary.workspace.saved(first)
    assert (wary.flagged(first), wary.told) == ([], ["./opt"])
    trusting.until(lambda: second.project.compiler)
    assert mark.read_text() == "--version\n"  # the trusting one has asked

    trusting.workspace.saved(second)
    answer = trusting.workspace.in_a_worker(second, "the test", attrgetter("text"), len)
    wary.replace(first, "@f", "@longer")
    wary.workspace.shut_down()
    assert trusting.result(answer) == len(BALLOT)
    trusting.until(lambda: second.compiler_diagnostics)
    assert (trusting.flagged(second), trusting.told) == (["gpu.ballot", "func.func"], [])


def test_an_edit_or_closing_ends_the_work_on_a_file(new_editor, tmp_path):
    editor = new_editor()
    file = editor.open(tmp_path / "a.mlir", BALLOT)
    for end in (lambda: editor.replace(file, "@f", "@g"), lambda: editor.workspace.close(file.uri)):
        answer = editor.workspace.in_a_worker(file, "the test", attrgetter("text"), len)
        end()
        assert isinstance(answer.exception(0), Superseded)


def test_a_file_keeps_its_dialects_while_the_settings_are_faulty(new_editor, toy):
    program("llvm-tblgen-22")
    editor = new_editor()
    file = editor.open(toy / "smooth.mlir")
    assert editor.flagged(file) == []
    (toy / "mlir-lens.toml").write_text("[dialects")
    editor.workspace.refresh()
    assert (editor.flagged(file), len(editor.told)) == ([], 1)
    (toy / "mlir-lens.toml").unlink()
    editor.workspace.refresh()
    assert editor.flagged(file)
    assert not editor.workspace.projects


def test_workers_read_a_text_with_its_own_projects_dialects(new_editor, toy):
    """Only who knows the type spells it afresh."""
    program("llvm-tblgen-22")
    editor, text = new_editor(), "func.func @main(%queue: !toy.queue<f32,8>) {\n  return\n}\n"
    inside, outside = editor.open(toy / "a.mlir", text), editor.open(toy.with_name("b.mlir"), text)
    for file, spelling, hints in ((inside, "<f32, 8>", 0), (outside, "<f32,8>", 1), (inside, "<f32, 8>", 0)):
        assert len(editor.flagged(file)) == hints
        assert editor.result(editor.workspace.in_a_worker(file, "the test", Document.diagnostics, len)) == hints
        report = BackgroundRun(Request(0, "", toy), file.document, file.configuration.trust).perform()
        assert spelling in report.problems[0].message


@pytest.mark.parametrize("seed", range(20))
def test_the_document_never_has_a_mark_or_colours_and_offsets_match(seed):
    choose, pieces = random.Random(seed), ["\ufeff", "\ufeff", "a", "b\n", "", *["\x1b[1m"] * (seed % 2)]
    given = "".join(choose.choices(pieces, k=4))
    file = OpenFile("untitled:1", None, given, 0)
    for version in range(40):
        start, end = sorted(choose.choice([0, choose.randint(0, len(given))]) for _ in range(2))
        edit = Edit(start, end, "".join(choose.choices(pieces, k=2)))
        file.change([edit], version)
        given, text = apply_edits(given, [edit]), file.document.text
        assert (file.given_buffer.text, text) == (given, without_colours(given.removeprefix("\ufeff")))
        for offset in range(len(text)) if file.given else ():
            there = file.given.from_document(offset)
            assert (given[there], file.given.in_document(there)) == (text[offset], offset)


@deep_recursion()
def test_a_worker_reads_input_at_the_limits(new_editor, tmp_path):
    """Only this process is given the limit here. The worker must raise its own."""
    editor = new_editor()
    file = editor.open(tmp_path / "a.mlir", nested_regions(MAX_REGION_DEPTH))
    assert editor.result(editor.workspace.in_a_worker(file, "the test", Document.diagnostics, list)) == []
