"""Opening a folder must never run its code."""

import os

import pytest

from mlir_lens.project.programs import tblgens_on_path
from mlir_lens.trust import Trust
from tests.project.projects import add_settings, script
from tests.support import mlir_lens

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
