"""What accesses and kernels cost, on screen."""

import sys

import pytest

from tests.costs.kernels import TRANSPOSE
from tests.vscode.editor import eventually

pytestmark = pytest.mark.xdist_group("vscode")

SIDE_BAR = 300


def test_a_conflict_is_shown_explained_and_padded_away(editor, open_file, vscode):
    server = [sys.executable, "-m", "mlir_lens", "serve"]
    vscode.configure({"mlirLens.server.command": server, "editor.inlayHints.enabled": "on"})
    open_file("costs.mlir", TRANSPOSE)
    eventually(editor.lenses, lambda lenses: sum(lens.endswith(" 4 KiB, 100%") for lens in lenses) == 2)
    editor.wait_for_text("32-way bank conflict")
    editor.screenshot("costs")
    assert editor.room_after_lenses() > SIDE_BAR

    hover = editor.hover("32-way")
    editor.screenshot("bank-conflict")
    assert "Lanes 0-31 want 32 different words of bank 0" in hover

    eventually(lambda: editor.light_bulb("%moved"), lambda entries: any("Pad" in each for each in entries))
    editor.screenshot("pad-fix")
    editor.act("Pad the rows of %tile from 32 to 33 elements")
    eventually(editor.text, lambda text: text.count("32x33xf32") == 3)
