"""Completion and rename, in VS Code."""

import pytest

from tests.vscode.editor import eventually

pytestmark = pytest.mark.xdist_group("vscode")

KERNEL = """\
gpu.module @kernels {
  gpu.func @swap_pairs(%mine: f32) kernel {
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32  // all lanes
    gpu.return
  }
  gpu.func @other(%mine: f32) kernel {
    gpu.return
  }
}
"""


def test_an_op_and_then_a_value_are_completed(editor, open_file):
    open_file("completed.mlir", KERNEL)
    eventually(editor.lenses)  # the server is up
    editor.click("all lanes")
    editor.press("End", "Enter")

    editor.type("%theirs, %valid = ")
    editor.error_lines()  # the server has caught up
    editor.type("gpu.shuf")
    eventually(editor.suggestions, lambda labels: labels[:1] == ["gpu.shuffle"])
    editor.screenshot("completion")
    editor.press("Tab")
    eventually(editor.suggestions, lambda labels: {"xor", "up", "down", "idx"} <= set(labels))
    editor.press("Tab")
    editor.wait_for_text("%theirs, %valid = gpu.shuffle xor ")

    editor.type("%mi")
    eventually(editor.suggestions, lambda labels: labels[:1] == ["%mine"])
    editor.press("Tab")
    editor.wait_for_text("gpu.shuffle xor %mine,")


def test_a_value_is_renamed_in_its_own_function_only(editor, open_file):
    text = KERNEL.replace("    gpu.return", "    %twice = arith.addf %mine, %mine : f32\n    gpu.return")
    open_file("renamed.mlir", text)
    eventually(editor.lenses)

    editor.rename("%mine", "%own")
    editor.wait_for_text("arith.addf %own, %own")
    assert editor.text() == text.replace("%mine", "%own", 3)
