"""Bytecode, as the commands and the Python API take it."""

import subprocess
import sys

import pytest

from mlir_lens import api
from tests.bytecode.writing import DIVERGENT, emitted, handmade, numbers
from tests.support import SAMPLES, mlir_home, mlir_lens

FILL = """\
gpu.module @kernels {
  gpu.func @fill(%data: memref<4xindex>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %thread = gpu.thread_id x
    memref.store %thread, %data[%thread] : memref<4xindex>
    gpu.return
  }
}
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "fill.mlirbc").write_bytes(emitted(FILL))
    return path


@pytest.mark.parametrize("release", [19, 22, 23])
def test_check_finds_it_in_a_folder_and_shows_where_the_op_came_from(tmp_path, release):
    (tmp_path / "wait.mlirbc").write_bytes(emitted(DIVERGENT, release))
    warning, excerpt, *_ = mlir_lens("check", tmp_path).checked().splitlines()
    assert warning.startswith(f"{tmp_path / 'wait.mlirbc'}:8:9: warning: ")
    assert warning.endswith("[divergent-barrier]")
    assert excerpt.strip() == 'gpu.barrier loc("<stdin>":7:7)'


def test_an_invalid_program_gets_the_error_of_the_verifier(file):
    text = 'func.func @f(%m: memref<4xf32>) {\n%0 = "memref.load"(%m) : (memref<4xf32>) -> f32\nreturn\n}'
    file.write_bytes(emitted(text, 22, "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0"))
    run = mlir_lens("check", file)
    assert (run.status, "error: 'memref.load' op incorrect number of indices" in run.output) == (1, True)


def test_opt_prints_each_sample_as_it_prints_its_text(file):
    for sample in sorted({*SAMPLES.glob("*.mlir")} - {SAMPLES / "mistakes.mlir"}):
        file.write_bytes(emitted(mlir_lens("opt", sample, "--mlir", "23").checked(), 23))
        assert mlir_lens("opt", file).checked() == mlir_lens("opt", sample).checked()


def test_it_is_lowered_compiled_and_run(file):
    assert "nvvm.read.ptx.sreg.tid.x" in mlir_lens("lower", file, "--to", "nvvm").checked()
    assert "%tid.x" in mlir_lens("emit", file, "--to", "ptx").checked()
    assert mlir_lens("run", file, "--arg", "[9, 9, 9, 9]").checked().endswith(" = [0, 1, 2, 3]\n")


@pytest.mark.parametrize("command", ["opt", "fmt"])
def test_it_is_read_from_standard_input(command):
    arguments = [sys.executable, "-m", "mlir_lens", command, "-"]
    assert b"gpu.thread_id x" in subprocess.run(arguments, input=emitted(FILL), capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    ("command", "status"), [("fmt", 2), ("fmt --check", 0), ("check --fix", 0), ("lower --to nvvm --in-place", 2)]
)
def test_no_text_is_written_over_it_whatever_its_name(file, command, status):
    content, file = file.read_bytes(), file.rename(file.with_suffix(".mlir"))
    run = mlir_lens(*command.split(), file)
    assert (run.status, "it is bytecode, and is left as it is" in run.errors) == (status, True)
    assert file.read_bytes() == content


def test_text_is_checked_without_the_reader(tmp_path):
    (tmp_path / "a.mlir").write_text(FILL)
    script = "import sys; from mlir_lens.cli import main; main(['check', '.']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=tmp_path, check=True).stdout
    assert b"mlir_lens.document" in modules
    assert b"mlir_lens.bytecode" not in modules


def test_the_api_parses_bytes():
    assert str(api.parse(emitted(FILL))) == str(api.parse(FILL.encode())) == str(api.parse(FILL))
    with pytest.raises(api.ParseError, match=r"k\.mlirbc:1:1: this bytecode is cut short or corrupt"):
        api.parse(emitted(FILL)[:50], name="k.mlirbc")


TOY = """\
include "mlir/IR/OpBase.td"
def Toy_Dialect : Dialect { let name = "toy"; }
def Toy_Op : Op<Toy_Dialect, "op"> {
  let arguments = (ins StrAttr:$title, OptionalAttr<StrAttr>:$author);
  let assemblyFormat = "$title attr-dict";
}
"""


def test_the_properties_of_a_projects_op_are_read_by_its_definition(tmp_path):
    content = handmade(op=numbers(1) + b"\x40" + numbers(0, 0), properties=[numbers(0, 1)])
    (file := tmp_path / "toy.mlirbc").write_bytes(content)
    assert "the properties of 'toy.op' are in an encoding of the dialect 'toy'" in mlir_lens("opt", file).errors
    (tmp_path / "Toy.td").write_text(TOY)
    settings = f'[dialects]\ntablegen = ["Toy.td"]\ninclude = ["{mlir_home(22) / "include"}"]\n'
    (tmp_path / "mlir-lens.toml").write_text(settings)
    assert 'toy.op "op"' in mlir_lens("opt", file, "--trust").checked()
