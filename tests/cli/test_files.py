"""No command damages a file, or lets its input drive the terminal."""

import os
import pty
import resource
import subprocess
import sys

import pytest

from tests.support import mlir_lens

KERNEL = """gpu.module @kernels {
gpu.func @negate(%data: memref<4xf32>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
%i = gpu.thread_id x
%x = memref.load %data[%i] : memref<4xf32>
%y = arith.negf %x : f32
memref.store %y, %data[%i] : memref<4xf32>
gpu.return
}
}
"""
RETIRED = KERNEL.replace("arith.negf", "math.abs")
WRITERS = {
    "fmt": (KERNEL, "fmt", "k.mlir"),
    "fix": (RETIRED, "check", "--fix", "k.mlir"),
    "lower": (KERNEL, "lower", "k.mlir", "--to", "nvvm", "--in-place"),
    "opt": (KERNEL, "opt", "source.mlir", "-o", "k.mlir"),
    "emit": (KERNEL, "emit", "source.mlir", "--to", "llvm", "-o", "k.mlir"),
}
READERS = [["check"], ["opt"], ["lower", "--to", "nvvm"], ["emit", "--to", "spv", "-o", os.devnull], ["run"]]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "source.mlir").write_text(KERNEL)
    return tmp_path


def in_a_process(*arguments, before=(), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([*before, sys.executable, "-m", "mlir_lens", *arguments], timeout=120, check=False, **options)


@pytest.fixture(params=WRITERS.values(), ids=WRITERS)
def writer(request, folder):
    text, *arguments = request.param
    (folder / "k.mlir").write_text(text)
    return folder / "k.mlir", text, arguments


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_write_that_fails_leaves_the_file_and_nothing_else(writer, folder, is_linked):
    file, text, arguments = writer
    if is_linked:
        (folder / "twin").hardlink_to(file)
    names = set(folder.iterdir())
    done = in_a_process(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert (done.returncode, b"cannot write it" in done.stdout + done.stderr) == (2, True)
    assert (file.read_text(), set(folder.iterdir())) == (text, names)


def test_a_hard_link_and_the_mode_are_kept(writer, folder):
    file, text, arguments = writer
    file.chmod(0o640)
    (twin := folder / "twin").hardlink_to(file)
    mlir_lens(*arguments).checked()
    assert file.samefile(twin)
    assert (twin.read_text() != text, file.stat().st_mode & 0o777) == (True, 0o640)


def test_a_read_only_file_is_left(writer):
    file, text, arguments = writer
    file.chmod(0o444)
    done = in_a_process(*arguments, before=["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0))
    assert (done.returncode, file.read_text()) == (2, text)


@pytest.mark.parametrize("command", [["fmt"], ["check", "--fix"]])
def test_a_link_out_of_the_folder_and_a_pipe_are_passed_over(folder, command):
    (folder / "project").mkdir()
    for name in ("project/own.mlir", "other.mlir"):
        (folder / name).write_text(RETIRED)
    (folder / "project/link.mlir").symlink_to("../other.mlir")
    os.mkfifo("project/pipe.mlir")
    assert "leads out of the folder" in mlir_lens(*command, "project").errors
    assert (folder / "project/own.mlir").read_text() != RETIRED == (folder / "other.mlir").read_text()
    mlir_lens(*command, "project/link.mlir")
    assert (folder / "other.mlir").read_text() != RETIRED


@pytest.mark.parametrize("output", ["source.mlir", "./link", "twin"])
def test_emit_never_overwrites_its_source(folder, output):
    (folder / "link").symlink_to("source.mlir")
    (folder / "twin").hardlink_to("source.mlir")
    assert "overwrite its source" in mlir_lens("emit", "source.mlir", "--to", "llvm", "-o", output).errors
    with (folder / "source.mlir").open() as source:
        assert in_a_process("emit", "-", "--to", "llvm", "-o", output, stdin=source).returncode == 2
    assert (folder / "source.mlir").read_text() == KERNEL


def test_dev_stdout_adds_to_whatever_the_output_is(folder):
    (log := folder / "log").write_text("earlier\n")
    with log.open("a") as output:
        in_a_process("opt", "source.mlir", "-o", "/dev/stdout", stdout=output)
    assert log.read_text() == "earlier\n" + mlir_lens("opt", "source.mlir").output


@pytest.mark.parametrize("command", [["opt"], ["lower", "--to", "nvvm"], ["check", "--format", "json"], ["run"]])
def test_a_full_standard_output_gets_one_line(command):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = in_a_process(*command, "source.mlir", stdout=full)
    assert (done.returncode, done.stderr) == (2, b"error: cannot write the output: No space left on device\n")


def test_the_output_is_the_text_itself_whatever_the_console():
    text = "// größe \x1b[1m\r\nmodule {\r\n}\r\n".encode()
    assert in_a_process("fmt", "-", input=text, env={**os.environ, "PYTHONIOENCODING": "ascii"}).stdout == text


def test_control_characters_do_not_reach_a_terminal(folder):
    (folder / "\x1b[2J.mlir").write_text(
        'func.func @f() {\n  call @"\\1B]0;x\\07\\C2\\9B\\0D"() : () -> ()\n  return\n}\n'
    )
    output = mlir_lens("check", ".").output
    assert "\\1B[2J.mlir:2:3" in output
    assert all(character.isprintable() for character in output.replace("\n", ""))
    ours, theirs = pty.openpty()
    in_a_process("fmt", "-", input=b"// \x1b[2J\n", stdout=theirs)
    assert os.read(ours, 100) == b"// \\1B[2J\r\n"
    os.close(ours), os.close(theirs)


@pytest.mark.parametrize("command", READERS, ids=lambda command: command[0])
def test_colour_codes_and_a_byte_order_mark_change_nothing(command):
    clean = mlir_lens(*command, "-", stdin=KERNEL)
    coloured = KERNEL.replace("gpu.", "\x1b[01;31m\x1b[Kgpu\x1b[m\x1b[K.").replace("}\n", "}\x1b(B\x1b[0m\n")
    assert (clean.status, mlir_lens(*command, "-", stdin=coloured)) == (0, clean)
    assert mlir_lens(*command, "-", stdin="\ufeff" + KERNEL).output.removeprefix("\ufeff") == clean.output


def test_the_settings_are_those_above_the_file_however_its_path_is_spelt(folder, monkeypatch):
    (folder / "here").mkdir()
    (folder / "here/mlir-lens.toml").write_text('\ufefftarget = "gfx90a"\n')
    monkeypatch.chdir("here")
    assert "amdgcn" in mlir_lens("emit", "-", "--to", "llvm", stdin=KERNEL).checked()
    assert "amdgcn" not in mlir_lens("emit", "../source.mlir", "--to", "llvm").checked()


def test_the_codes_in_the_strings_and_comments_of_a_log_stay(folder):
    kept = '"my.op"() {text = "\x1b[31m"} : () -> ()  // \x1b[1m\n'
    (file := folder / "log.mlir").write_text(f"\x1b[1m// -----// IR Dump After CSE (cse) //----- //\x1b[0m\n   {kept}")
    mlir_lens("fmt", file).checked()
    assert file.read_text() == f"// -----// IR Dump After CSE (cse) //----- //\n{kept}"


@pytest.mark.parametrize(("closed", "source", "status"), [(0, "-", 2), (1, "source.mlir", 0), (2, "source.mlir", 0)])
def test_a_closed_stream_gives_no_traceback(closed, source, status):
    done = in_a_process("opt", source, "-o", "out.mlir", preexec_fn=lambda: os.close(closed))
    assert (done.returncode, b"Traceback" in done.stderr) == (status, False)


@pytest.mark.parametrize("name", ["fmt", "fix", "lower"])
def test_a_file_that_is_changed_keeps_its_byte_order_mark(folder, name):
    text, *arguments = WRITERS[name]
    results = []
    for mark in ("", "\ufeff"):
        (folder / "k.mlir").write_text(mark + text, "utf-8")
        mlir_lens(*arguments).checked()
        results.append((folder / "k.mlir").read_text("utf-8"))
    assert "\ufeff" + text != results[1] == "\ufeff" + results[0]


@pytest.mark.parametrize("command", ["check", "opt"])
def test_a_byte_order_mark_is_no_column_and_hides_no_run_line(command):
    for text in ("arith.nothing", "// RUN: mlir-opt --convert-scf-to-std\n"):
        assert mlir_lens(command, "-", stdin="\ufeff" + text) == mlir_lens(command, "-", stdin=text)
