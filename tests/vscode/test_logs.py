"""The log explorer, on a log of IREE."""

import lzma

import pytest

from tests.support import shared
from tests.vscode.editor import eventually

pytestmark = pytest.mark.xdist_group("vscode")


def explore_iree(editor, folder):
    (file := folder / "iree.log").write_bytes(lzma.decompress(shared("logs/iree-matmul-gfx942.mlir.xz").read_bytes()))
    editor.open_file(file)
    editor.answer_in_list("is a log of MLIR passes", "Explore Passes")
    eventually(editor.side_bar, lambda text: "of 831 passes changed the IR" in text)
    return file


def rows(editor):
    return {row["label"]: row for row in editor.tree_rows()}


def test_a_log_is_explored_pass_by_pass(editor, folder):
    file = explore_iree(editor, folder)
    shown = eventually(lambda: rows(editor), lambda shown: shown["7 iree-abi-wrap-entry-points"]["description"])
    assert shown["7 iree-abi-wrap-entry-points"]["description"] == "+6 ops"
    eventually(lambda: rows(editor), lambda shown: len({row["colour"] for row in shown.values()}) > 1)

    editor.click_tree_row("17 iree-hal-materialize-target-devices")
    eventually(editor.added_lines, lambda lines: "util.global private @__device_0" in "".join(lines))
    editor.screenshot("log-diff")

    editor.command("MLIR Lens: Hide Passes That Changed Nothing")
    eventually(lambda: rows(editor), lambda shown: "3 iree-import-ml-program" not in shown)
    editor.click_tree_row("1 iree-auto-input-conversion")  # nothing comes before it, so its dump opens
    eventually(editor.tabs, lambda tabs: "1 after iree-auto-input-conversion.mlir" in tabs)
    assert "tensor<128x128xf32>" in editor.hover("%0")
    editor.click("linalg.matmul")
    editor.type("typed")
    assert "typed" not in editor.text()

    editor.click("linalg.matmul")
    editor.command("MLIR Lens: What Did This Become?")
    editor.pick("replaced by iree-codegen-gpu-generalize-named-ops, dump 344 (a guess)")
    eventually(editor.added_lines, lambda lines: "linalg.generic" in "".join(lines))
    editor.command("MLIR Lens: Extract Dump as a File")
    editor.wait_for_text("// RUN: iree-opt %s")

    editor.command("MLIR Lens: Filter Passes by Function...")
    editor.pick("@_dense")
    eventually(lambda: [*rows(editor)], lambda labels: labels == ["7 iree-abi-wrap-entry-points", "11 inline"])

    editor.command("MLIR Lens: Filter Passes by Function...")
    editor.pick("All functions")
    file.write_bytes(lzma.decompress(shared("logs/opt22-failed-pass.mlir.xz").read_bytes()))
    eventually(lambda: rows(editor).get("24 convert-gpu-to-nvvm", {}).get("description") == "failed")
    editor.screenshot("log-failed")
    editor.command("MLIR Lens: Show Passes That Changed Nothing")
    editor.command("MLIR Lens: Close Pass Log")
    editor.command("View: Close Primary Side Bar")
