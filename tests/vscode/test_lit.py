"""A lit test in VS Code: it fails as it is typed, is updated, and runs in the Test Explorer."""

import pytest

from tests.support import MLIR_OPT, program
from tests.vscode.editor import eventually
from tests.vscode.test_preview import is_lit, line_with
from tests.vscode.window import installed_vscode, window

pytestmark = pytest.mark.xdist_group("vscode")

TEST = """\
// RUN: mlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @twice
// CHECK:         %[[FOUR:.*]] = arith.constant 4 : i32
// CHECK:         arith.muli %{{.*}}, %[[FOUR]]
func.func @twice(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %double = arith.muli %x, %two : i32
  %again = arith.muli %double, %two : i32
  return %again : i32
}
"""


def wait_for_lens(editor, text):
    eventually(editor.remarks, lambda shown: text in shown)


@pytest.fixture
def editor(vsix, tmp_path_factory):
    """VS Code runs no test in a folder that is not trusted."""
    program(MLIR_OPT)
    folder = tmp_path_factory.mktemp("suite")
    (folder / "twice.mlir").write_text(TEST)
    (folder / "sanitized.mlir").write_text(f"// REQUIRES: asan\n{TEST}")
    with window(installed_vscode(tmp_path_factory.mktemp("code"), vsix), folder, is_trusted=True) as editor:
        editor.open_file(folder / "twice.mlir")
        yield editor
        editor.screenshot("last/lit")


def test_a_broken_expectation_fails_is_updated_and_passes(editor):
    wait_for_lens(editor, "Passes, with mlir-opt")
    assert "%c4_i32 = arith.constant 4" in editor.hover("FOUR:")

    editor.click("constant 4")
    editor.press("End")
    editor.type("0")
    wait_for_lens(editor, "Fails, with mlir-opt")
    assert "expected string not found" in editor.hover("FOUR:")
    editor.command("Testing: Focus on Test Explorer View")
    eventually(editor.side_bar, lambda text: "sanitized.mlir" in text)
    editor.command("Test: Run All Tests")
    eventually(editor.side_bar, lambda text: "0/1" in text and "requires the feature" in text)
    editor.screenshot("lit-failing")

    editor.select_refactor("FOUR:", "Update the CHECK lines that fail here", "Control+Period")
    editor.press("Enter")
    wait_for_lens(editor, "Passes, with mlir-opt")
    editor.command("Test: Run Tests in Current File")
    eventually(editor.side_bar, lambda text: "1/1" in text)

    editor.click("%double =")
    editor.command("MLIR Lens: Show Preview...")
    editor.pick("canonicalize")
    line_with(editor, "preview", "// ")
    editor.click("FOUR:", "source")
    line_with(editor, "preview", "arith.constant 4", is_lit)
    editor.screenshot("lit-passing")
