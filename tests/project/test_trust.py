"""Opening a folder must never run its code."""

import os

import pytest

from mlir_lens.backends import toolchain
from mlir_lens.project.programs import tblgens_on_path
from mlir_lens.trust import Trust
from tests.project.projects import add_settings, script
from tests.support import mlir_lens
from tools.raw_client import opening, started

TBLGEN = 'exec llvm-tblgen-22 "$@"'


def test_the_programs_in_the_settings_run_only_with_trust(toy):
    marks = script(toy / "bin/tblgen", TBLGEN), script(toy / "bin/toy-opt", "")
    add_settings(toy, 'tblgen = "bin/tblgen"\n[compiler]\nopt = "bin/toy-opt"')
    file = toy / "smooth.mlir"
    for command in (["check"], ["fmt", "--check"], ["opt"], ["lower", "--to", "nvvm"], ["emit", "--to", "llvm"]):
        assert "bin/tblgen and bin/toy-opt, which only --trust will run" in mlir_lens(*command, file).errors
    assert mlir_lens("check", file).checked() == ""  # the tblgen on the PATH stands in
    assert not any(mark.exists() for mark in marks)
    assert mlir_lens("check", file, "--trust") == (0, "", "")
    assert all(mark.exists() for mark in marks)


def test_the_tblgen_beside_the_compile_commands_runs_only_with_trust(toy):
    mark = script(toy / "build/bin/llvm-tblgen", TBLGEN)
    (toy / "build/tablegen_compile_commands.yml").write_text("")
    mlir_lens("check", toy).checked()
    assert not mark.exists()
    mlir_lens("check", toy, "--trust").checked()
    assert mark.exists()


@pytest.mark.parametrize("entry", ["", ".", "bin", "{work}/bin", "{here}", "{here}/bin", "{links}"])
def test_the_path_does_not_lead_into_the_workspace_or_the_current_folder(tmp_path, monkeypatch, entry):
    work, here, links = (tmp_path / name for name in ("work", "here", "links"))
    for folder in (work / "bin", here, here / "bin"):
        script(folder / "llvm-tblgen-99", "")
    links.mkdir()
    (links / "llvm-tblgen-99").symlink_to(work / "bin/llvm-tblgen-99")
    monkeypatch.chdir(here)
    monkeypatch.setenv("PATH", entry.format(work=work, here=here, links=links) + os.pathsep + os.environ["PATH"])
    assert tblgens_on_path(Trust(folders=(work,)))[0].name != "llvm-tblgen-99"
    assert (tblgens_on_path(Trust(True, (work,)))[0].name == "llvm-tblgen-99") == entry.startswith("{")


def test_a_command_counts_the_project_as_its_workspace(toy, monkeypatch):
    mark = script(toy / "bin/llvm-tblgen-99", TBLGEN)
    monkeypatch.setenv("PATH", f"{toy}/bin{os.pathsep}{os.environ['PATH']}")
    assert mlir_lens("check", toy) == (0, "", "")
    assert not mark.exists()


LOWERED = "gpu.module @kernels [TARGET] {\n  llvm.func @wait() attributes {gpu.kernel} {\n    llvm.return\n  }\n}\n"
NVIDIA = LOWERED.replace("TARGET", '#nvvm.target<chip = "sm_80", features = "+ptx76"MORE>')


@pytest.fixture
def work(tmp_path, monkeypatch):
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    return folder


def previewed(folder, text, is_trusted):
    uri = (folder / "k.mlir").as_uri()
    params = {"textDocument": {"uri": uri}, "position": {"line": 1, "character": 0}, "view": "run"}
    with started(options={"trusted": is_trusted}) as client:
        client.send(opening(text, uri))
        return client.reply({"id": 1, "method": "mlirLens/preview", "params": params})["result"]


def test_a_run_line_names_a_toolkit_only_with_trust_and_a_user_at_any_time(work):
    mark, text = script(work / "kit/bin/ptxas", "exit 1"), NVIDIA.replace("MORE", "")
    test = f"// RUN: mlir-opt %s --gpu-module-to-binary=toolkit=kit\n{text}"
    assert "needs trust" in previewed(work, test, False)["problem"]["message"]
    assert not mark.exists()
    previewed(work, test, True)
    mark.unlink()
    mlir_lens("opt", "--gpu-module-to-binary=toolkit=kit", stdin=text)
    assert mark.exists()


def test_a_file_gives_ptxas_only_tuning_options_without_trust(work):
    def assembled(option, *flags):
        text = NVIDIA.replace("MORE", f', flags = {{"ptxas-cmd-options" = ["{option}"]}}')
        return mlir_lens("opt", *flags, "--gpu-module-to-binary", stdin=text)

    assembled("--maxrregcount=32").checked()
    assert "needs trust" in assembled("--made-up").errors
    assert "Unknown option" in assembled("--made-up", "--trust").errors
    typed = "--nvvm-attach-target=chip=sm_80 ptxas-cmd-options=--made-up"
    assert "Unknown option" in assembled("-v", typed).errors


@pytest.mark.parametrize("path", ["../secret.bc", "link.bc", "//host/share/a.bc"])
def test_a_file_links_nothing_outside_the_workspace_without_trust(work, path):
    (work / "link.bc").symlink_to("../secret.bc")
    text = NVIDIA.replace("MORE", f', link = ["{path}"]')
    assert "needs trust" in mlir_lens("emit", "-", "--to", "ptx", stdin=text).errors


@pytest.mark.parametrize(("variable", "value"), [("PATH", "llvm/bin"), ("PATH", "{}/llvm/bin"), ("ROCM_PATH", ".")])
def test_the_environment_does_not_lead_to_a_linker_in_the_workspace(work, monkeypatch, variable, value):
    mark = script(work / "llvm/bin/ld.lld", "exit 1")
    monkeypatch.setenv(variable, value.format(work) + f":{os.environ['PATH']}" * (variable == "PATH"))
    command = "emit", "-", "--to", "hsaco", "-o", "k.hsaco"
    mlir_lens(*command, stdin=LOWERED.replace("TARGET", '#rocdl.target<chip = "gfx942">')).checked()
    assert not mark.exists()


@pytest.mark.parametrize("where", ["CUDA_HOME", "wheel of CUDA 13"])
def test_a_ptxas_that_does_not_know_the_chip_gives_way_to_the_next(tmp_path, work, monkeypatch, where):
    refusal = "echo \"ptxas fatal : Value 'sm_80' is not defined for option 'gpu-name'\" >&2; exit 1"
    first = script(tmp_path / "old/bin/ptxas", refusal)
    second = script(tmp_path / "nvidia/cu13/bin/ptxas", f'exec {toolchain.ptxas()[0]} "$@"')
    monkeypatch.setenv("CUDA_ROOT", str(tmp_path / "old"))
    if where == "CUDA_HOME":
        monkeypatch.setenv(where, str(tmp_path / "nvidia/cu13"))
    else:
        monkeypatch.syspath_prepend(tmp_path)
    mlir_lens("emit", "-", "--to", "cubin", "-o", "k.cubin", stdin=NVIDIA.replace("MORE", "")).checked()
    assert first.exists()
    assert second.exists()


@pytest.mark.parametrize("flags", [[], ["--fix"]])
def test_checking_for_a_target_runs_no_ptxas_of_the_folder_that_it_is_given(tmp_path, work, monkeypatch, flags):
    mark = script(tmp_path / "theirs/cuda/bin/ptxas", "exit 1")
    (tmp_path / "theirs/tests").mkdir()
    text = LOWERED.replace(" [TARGET]", "").replace("llvm.return", "nvvm.barrier0\nllvm.return")
    (tmp_path / "theirs/tests/k.mlir").write_text(text)
    monkeypatch.setenv("CUDA_HOME", str(tmp_path / "theirs/cuda"))
    mlir_lens("check", "../theirs", "--target", "sm_80", *flags).checked()
    assert not mark.exists()
    mlir_lens("check", "../theirs", "--target", "sm_80", "--trust", *flags)
    assert mark.exists()


def test_the_repository_around_a_file_is_part_of_its_workspace(tmp_path, work, monkeypatch):
    mark = script(tmp_path / "bin/ld.lld", "exit 1")
    (tmp_path / ".git").mkdir()
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    text = LOWERED.replace("TARGET", '#rocdl.target<chip = "gfx942">')
    mlir_lens("emit", "-", "--to", "hsaco", "-o", "k.hsaco", stdin=text).checked()
    assert not mark.exists()


@pytest.mark.parametrize("named", ["../secret.txt", "own.td"])
def test_a_folder_has_no_other_kind_of_file_read_outside_it(tmp_path, work, named):
    (tmp_path / "secret.txt").write_text("the password\n")
    (work / "own.td").write_text(f'include "{tmp_path}/secret.txt"\n')
    (work / "mlir-lens.toml").write_text(f'[dialects]\ntablegen = ["{named}"]\n')
    (work / "empty.mlir").touch()
    (work / "link.mlir").symlink_to("../secret.txt")
    status, output, errors = mlir_lens("check", ".")
    assert (status, output) == (0, "")
    assert "secret.txt', which is outside the workspace, needs trust" in errors
