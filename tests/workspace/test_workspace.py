"""From a path to its settings, trust and project."""

import pickle
import tomllib
from unittest import mock

import pytest

from mlir_lens.targets import chip_named
from mlir_lens.workspace import Listener, Preferences, Workspace
from tests.project.projects import script
from tests.support import mlir_lens


@pytest.fixture
def settings(tmp_path):
    return tmp_path / "mlir-lens.toml"


def test_check_reads_the_settings_once(settings, tmp_path):
    settings.write_text('target = "sm_80"')
    for name in ("a.mlir", "b.mlir", "inner/c.mlir"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("module {}")
    with mock.patch.object(tomllib, "loads", wraps=tomllib.loads) as loads:
        mlir_lens("check", tmp_path).checked()
    assert loads.call_count == 1


def test_changed_settings_count_at_once_and_preferences_go_before_them(settings, tmp_path):
    workspace, path = Workspace(), tmp_path / "a.mlir"
    assert workspace.configuration(path).chips.fallback is None
    for name in ("sm_80", "gfx1100"):
        settings.write_text(f'target = "{name}"\nwarnings.ignore = ["one"]')
        assert workspace.configuration(path).chips.fallback == chip_named(name)
    assert workspace.open(path, "a.mlir", "").document.ignored == {"one"}
    workspace.preferences = Preferences(target="sm_90", ignored=frozenset({"two"}))
    document = workspace.open(path, "a.mlir", "").document
    assert (document.chips.fallback, document.ignored) == (chip_named("sm_90"), {"two"})


@pytest.mark.parametrize("text", ["target = 3", 'target = "z80"'])
def test_a_fault_in_the_settings_is_told_once_and_check_goes_on(settings, tmp_path, text):
    settings.write_text(text)
    for name in ("a.mlir", "b.mlir"):
        (tmp_path / name).write_text("arith.nothing")
    run = mlir_lens("check", tmp_path)
    assert (run.status, run.errors.count(str(settings)), run.output.count(": error: ")) == (2, 1, 2)


def test_trust_in_a_folder_covers_neither_another_nor_the_settings_above_it(settings, tmp_path):
    settings.write_text('[compiler]\nopt = "./opt"')
    workspace = Workspace()
    workspace.folders, workspace.trusts_folders = (tmp_path / "trusted",), True
    inside = workspace.open(tmp_path / "trusted/a.mlir", "a.mlir", "")
    assert inside.configuration.trust.is_granted
    assert (inside.project.compiler, inside.project.withheld) == (None, ["./opt"])
    assert not workspace.configuration(tmp_path / "other/a.mlir").trust.is_granted


def test_two_workspaces_share_no_trust_project_or_complaint(settings, tmp_path):
    mark = script(tmp_path / "opt", "")
    settings.write_text('target = "z80"\n[compiler]\nopt = "./opt"')
    for is_trusted in (True, False, True, False):
        listener = mock.Mock(Listener)
        Workspace(listener, trusts_everything=is_trusted).open(tmp_path / "a.mlir", "a.mlir", "").check()
        assert (mark.exists(), listener.withheld.called, listener.tell.call_count) == (is_trusted, not is_trusted, 1)
        mark.unlink(missing_ok=True)


def test_a_copy_for_another_process_has_the_same_answers_and_tells_nothing(settings, tmp_path):
    settings.write_text('[compiler]\nopt = "./opt"')
    workspace, path = Workspace(listener := mock.Mock(Listener)), tmp_path / "a.mlir"
    workspace.preferences = Preferences(forced_chip=chip_named("sm_90"))
    file, copy = workspace.open(path, "a.mlir", ""), pickle.loads(pickle.dumps(workspace)).open(path, "a.mlir", "")
    assert (copy.configuration, copy.project, listener.withheld.call_count) == (file.configuration, file.project, 1)
