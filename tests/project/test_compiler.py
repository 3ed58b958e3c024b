"""A project's own compiler. mlir-opt stands in for it."""

from pathlib import Path

import pytest

from mlir_lens import dialects
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Document
from mlir_lens.ide.preview.compiled import compiled_preview
from mlir_lens.ide.preview.views import Request
from mlir_lens.process import Runner
from mlir_lens.project.compiler import Compiler
from mlir_lens.project.findings import diagnostics_in, moved
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit
from tests.project.projects import script
from tests.support import mlir_lens, program

LOOP = """\
func.func @f(%n: index loc("a.py":1:1)) -> index {
  %one = arith.constant 1 : index loc("a.py":2:1)
  %same = arith.constant 1 : index
  scf.for %i = %one to %n step %same {
    vector.print %i : index
  }
  return %same : index
}
"""
ONLY_CPP_KNOWS = 'emitc.include "a.h"\n%0 = "emitc.constant"() <{value = 1 : i64}> : () -> i32\n'


@pytest.fixture
def compiler():
    return Compiler(Path(program("mlir-opt-22")), 60)


def previewed(compiler, text, view="run", offset=0, **request):
    document = Document(text, dialects.upstream())
    return compiled_preview(document, Request(view, offset, **request), compiler, ChipChoice())(Runner())


def test_its_errors_are_merged_without_repeats(tmp_path):
    (tmp_path / "mlir-lens.toml").write_text('[compiler]\nopt = "mlir-opt-22"')
    (tmp_path / "a.mlir").write_text(f"arith.nothing\n// -----\n{ONLY_CPP_KNOWS}")
    run = mlir_lens("check", tmp_path, "--trust")
    places = [line.split(": error: ")[0].partition(".mlir:")[2] for line in run.output.splitlines() if "error" in line]
    assert places == ["1:1", "4:6"]


def test_what_a_lit_test_expects_is_not_reported(compiler):
    assert compiler.check(ONLY_CPP_KNOWS, Runner()).diagnostics
    assert compiler.check(f"// expected-error@+2 {{{{requires attribute}}}}\n{ONLY_CPP_KNOWS}", Runner()) == ([], [])


def test_a_log_is_read_with_columns_in_bytes_notes_and_other_files():
    text = '/* é */ toy.op "x"\nnext'
    log = "<stdin>:1:10: warning: odd\n<stdin>:2:1: note: see\nlib.py:7:1: error: far\n<unknown>:0: error: lost\n"
    odd, far, lost = diagnostics_in(log, Buffer(text))
    assert (text[slice(*odd.span)], odd.severity, text[slice(*odd.notes[0].span)]) == ("toy.op", "warning", "next")
    assert (far.message, lost.message) == ("lib.py:7: far", "lost")
    assert moved([odd], Edit(0, 0, "ab"))[0].span == odd.span.shifted(2)
    assert moved([odd], Edit(9, 10, "")) == []


@pytest.mark.parametrize(
    ("ending", "headline"),
    [("kill -KILL $$", "crashed with signal 9"), ("exec sleep 30", "did not finish in 1 s"), ("exit 1", "failed")],
)
def test_a_crash_or_time_out_is_reported_with_the_end_of_the_output(tmp_path, ending, headline):
    script(tmp_path / "toy-opt", f"seq 1000 >&2; echo last words >&2; {ending}")
    (found,) = Compiler(tmp_path / "toy-opt", 1).check("", Runner()).diagnostics
    assert found.message.startswith(f"toy-opt {headline}")
    assert found.message.endswith("1000\nlast words")
    assert "\n500\n" not in found.message


def test_the_lines_of_a_preview_are_linked_through_locations(compiler):
    text = f"// RUN: toy-opt %s --split-input-file --cse --symbol-dce\n// -----\n{LOOP}"
    result = previewed(compiler, text, offset=len(text), has_steps=True)
    lines = result.listing.text.splitlines()
    origins = {
        line.split()[0]: origin.first for line, origin in zip(lines, result.listing.origins, strict=True) if origin
    }
    assert origins == {"func.func": 2, "%c1": 3, "scf.for": 5, "vector.print": 6, "return": 8}
    assert "loc" not in result.listing.text
    assert [stage.name for stage in result.stages] == ["source", "cse", "symbol-dce"]
    assert [stage.text.count("arith.constant") for stage in result.stages] == [2, 1, 1]


def test_whole_pipelines_are_stepped_through_pass_by_pass(compiler):
    pipeline = "builtin.module(func.func(cse,canonicalize{max-iterations=%few}),symbol-dce)"
    text = f"// RUN: toy-opt %s -p '{pipeline}' | toy-opt --convert-scf-to-cf\n// -----\n{LOOP}"
    result = previewed(compiler, text, has_steps=True)

    assert [stage.name for stage in result.stages] == [
        "source",
        "cse",
        "canonicalize",
        "symbol-dce",
        "convert-scf-to-cf",
    ]
    assert [(stage.text.count("arith.constant"), "scf.for" in stage.text) for stage in result.stages] == [
        (2, True),
        *[(1, True)] * 3,
        (1, False),
    ]
    lines = zip(result.listing.text.splitlines(), result.listing.origins, strict=True)
    assert [origin.first for line, origin in lines if "vector.print" in line] == [6]
    assert "would lose your names and comments" in result.why_not_applied


@pytest.mark.parametrize("pipeline", ["cse", "--cse", "func.func(cse)", "builtin.module(cse)"])
def test_any_pipeline_can_be_previewed(compiler, pipeline):
    assert previewed(compiler, LOOP, "pipeline", pipeline=pipeline).listing.text.count("arith.constant") == 1


def test_only_pass_flags_are_taken_from_a_run_line(tmp_path):
    mark = script(tmp_path / "toy-opt", 'exec mlir-opt-22 "$@"')
    compiler, out = Compiler(tmp_path / "toy-opt", 60), tmp_path / "out"
    flags = f"-o {out} --load-pass-plugin={out}.so --info-output-file={out} @{out} --cse > {out}; touch {out}"
    assert previewed(compiler, f"// RUN: other-opt %s {flags}\n{LOOP}").listing
    for flag in (
        f"--snapshot-op-locations=filename={out}",
        f"--pass-pipeline='builtin.module(snapshot-op-locations{{filename={out}}})'",
        f"--gpu-module-to-binary=toolkit={out}",
    ):
        assert "may name a file or a program" in str(previewed(compiler, f"// RUN: toy-opt {flag}\n{LOOP}").problem)
    assert mark.read_text().splitlines() == ["--help", "--cse --mlir-print-debuginfo"]
    assert not out.exists()


def test_a_preview_that_fails_names_the_place(compiler):
    problem = previewed(compiler, ONLY_CPP_KNOWS, "pipeline", pipeline="cse").problem
    assert problem.offset == ONLY_CPP_KNOWS.index('"emitc.constant')
