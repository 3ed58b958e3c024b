"""Where the project's compiler accepts a text, our errors on it go."""

import pytest
from lsprotocol import types

from tests.project.projects import script
from tests.project.test_server import opened, save, shown, start, until
from tests.support import mlir_lens, program

FORKED = """\
func.func @f(%a: i32, %x: f32) -> i32 {
  %one = arith.constant 1 : i32
  %b = arith.forked %a, %one : i32
  %c = arith.forked %b, %a : i32
  %d = arith.addi %c, %one : i32
  return %d : i32
}
"""
WRONG = "func.func @g() -> i32 {\n  return\n}\n"
RETIRED = "func.func @f(%x: f32) {\n  %y = math.abs %x : f32\n  return\n}\n"
A_FORK = 'sed -e s/arith.forked/arith.addi/ -e "s/math.abs /math.absf /" | mlir-opt-22 "$@"'
"""A compiler with ops that upstream lacks."""


def project(folder, body=A_FORK, settings="mlir = 22"):
    program("mlir-opt-22")
    (folder / "mlir-lens.toml").write_text(f'{settings}\n[compiler]\nopt = "./opt"\ntimeout = 20')
    return script(folder / "opt", body)


def flagged(folder, text, *flags, kind="error"):
    (folder / "a.mlir").write_text(text)
    lines = mlir_lens("check", folder / "a.mlir", *flags).output.splitlines()
    return [int(line.partition("a.mlir:")[2].partition(":")[0]) for line in lines if f": {kind}: " in line]


def test_our_errors_go_only_with_trust(tmp_path):
    project(tmp_path)
    assert flagged(tmp_path, FORKED) == [3, 4]
    assert flagged(tmp_path, FORKED, "--trust") == []
    assert flagged(tmp_path, FORKED + WRONG, "--trust") == [3, 4, 9]


def test_warnings_stay(tmp_path):
    project(tmp_path)
    kernel = """\
gpu.module @kernels {
  gpu.func @k(%x: i32, %m: memref<i32>) kernel {
    %t = gpu.thread_id x
    %zero = arith.constant 0 : index
    %first = arith.cmpi eq, %t, %zero : index
    scf.if %first {
      gpu.barrier
    }
    gpu.return
  }
}
"""
    assert flagged(tmp_path, kernel + FORKED, "--trust") == []
    assert flagged(tmp_path, kernel + FORKED, "--trust", kind="warning") == [7]


@pytest.mark.parametrize("body", ["kill -KILL $$", "exit 1", "exec sleep 60", 'echo "x.py:9:9: error: no" >&2; exit 1'])
def test_a_compiler_that_fails_accepts_nothing(tmp_path, body):
    project(tmp_path, body)
    settings = tmp_path / "mlir-lens.toml"
    settings.write_text(settings.read_text().replace("20", "1"))
    assert flagged(tmp_path, f"module {{}}\n// -----\n{FORKED}", "--trust") == [1, 5, 6]


def test_a_split_file_counts_chunk_by_chunk(tmp_path):
    project(tmp_path)
    expecting = WRONG.replace("  return", "  // expected-error@+1 {{operands}}\n  return") + FORKED
    assert flagged(tmp_path, "// -----\n".join((FORKED, WRONG, FORKED, expecting)), "--trust") == [10, 27, 28]


def test_what_the_compiler_is_not_shown_at_first_is_not_taken_for_accepted(tmp_path):
    project(tmp_path)
    assert flagged(tmp_path, FORKED.replace("1 : i32", '1 : i32 loc("a.py":1:1)'), "--trust") == []
    assert 2 in flagged(tmp_path, FORKED.replace("1 : i32", "1 : i32 loc(#missing)"), "--trust")


def test_fix_leaves_what_is_accepted(tmp_path):
    project(tmp_path)
    rejected = RETIRED.replace("math.abs", "sqrt")
    assert flagged(tmp_path, f"{RETIRED}// -----\n{rejected}", "--trust", "--fix") == []
    assert (tmp_path / "a.mlir").read_text() == f"{RETIRED}// -----\n{rejected.replace('sqrt', 'math.sqrt')}"
    flagged(tmp_path, RETIRED, "--fix")
    assert "math.absf" in (tmp_path / "a.mlir").read_text()


def test_fix_writes_nothing_that_the_compiler_would_stop_accepting(tmp_path):
    project(tmp_path, 'if grep -q vector.broadcast; then echo "<stdin>:2:8: error: unknown" >&2; exit 1; fi', "")
    text = RETIRED.replace("math.abs %x : f32", "vector.splat %x : vector<4xf32>")
    (tmp_path / "a.mlir").write_text(text)
    assert "not with the fixes" in mlir_lens("check", tmp_path, "--trust", "--fix").output
    assert (tmp_path / "a.mlir").read_text() == text


def lines_of(diagnostics):
    return [each.range.start.line + 1 for each in diagnostics if each.severity == types.DiagnosticSeverity.Error]


async def test_in_the_editor_they_come_back_only_for_what_is_edited(client, tmp_path):
    project(tmp_path)
    await start(client, tmp_path, trusted=True)
    file = opened(client, tmp_path / "a.mlir", FORKED)
    assert lines_of(await file.diagnostics()) == [3, 4]
    await until(lambda: not shown(file))  # with no save

    file.change(types.Range(file.at("\n  %c", 0), file.at("\n  %c", 0)), "\n  %two = arith.constant 2 : i32")
    assert await file.diagnostics() == []
    file.replace("%b, %a", "%b, %two")
    assert lines_of(await file.diagnostics()) == [5]
    save(file)
    await until(lambda: not shown(file))

    file.replace("%one = ", "%uno = ")
    errors = await file.diagnostics()
    assert ({file.slice(each.range) for each in errors}, 6 in lines_of(errors)) == ({"%one"}, True)


async def test_fix_all_in_the_editor_leaves_what_is_accepted(client, tmp_path):
    project(tmp_path)
    await start(client, tmp_path, trusted=True)
    file = opened(client, tmp_path / "a.mlir", RETIRED)
    assert lines_of(await file.diagnostics()) == [2]
    await until(lambda: not shown(file))
    assert await file.actions("math.abs", only=["source.fixAll", "quickfix"]) == {}
    file.replace("%y", "%z")
    assert await file.actions("math.abs", only=["source.fixAll"])
