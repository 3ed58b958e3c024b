"""The status bar item for the release, in VS Code."""

import json

import pytest

from tests.vscode.editor import eventually

pytestmark = pytest.mark.xdist_group("vscode")

VOTE = """\
func.func @vote(%agrees: i1) -> i32 {
  %mask = gpu.ballot %agrees : i32
  return %mask : i32
}
"""


def test_the_status_bar_shows_the_release_and_why_and_switches_it(editor, open_file, folder):
    (folder / "release").mkdir()
    open_file("release/vote.mlir", VOTE)
    eventually(editor.status_bar, lambda text: "Any MLIR" in text)
    assert "since MLIR 23" in editor.hover("gpu.ballot")

    (folder / "release/mlir-lens.toml").write_text("mlir = 22\n")
    eventually(editor.status_bar, lambda text: "MLIR 22 (mlir-lens.toml)" in text)
    assert editor.error_lines() == ["%mask = gpu.ballot %agrees : i32"]

    editor.click_status("MLIR 22")
    editor.screenshot("release-choices")
    editor.pick("MLIR 23")
    eventually(editor.status_bar, lambda text: "MLIR 23 (setting)" in text)
    assert json.loads((folder / ".vscode/settings.json").read_text())["mlirLens.mlir"] == "23"
    assert "unknown" not in editor.hover("gpu.ballot")
    editor.screenshot("release")

    editor.command("MLIR Lens: Select MLIR Release...")
    editor.pick("Automatic")
    eventually(editor.status_bar, lambda text: "MLIR 22 (mlir-lens.toml)" in text)
