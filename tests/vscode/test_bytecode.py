"""A bytecode file, as VS Code shows it."""

import pytest

from tests.bytecode.writing import DIVERGENT, emitted
from tests.vscode.editor import eventually

pytestmark = pytest.mark.xdist_group("vscode")


def test_bytecode_opens_as_read_only_text_that_follows_the_file(editor, folder):
    (file := folder / "wait.mlirbc").write_bytes(content := emitted(DIVERGENT))
    editor.open_file(file, "wait.mlirbc.mlir")
    editor.wait_for_highlight("gpu.thread_id")
    assert eventually(editor.tabs, lambda tabs: len(tabs) == 1) == ["wait.mlirbc.mlir"]
    assert "Lowers to" in editor.hover("gpu.thread_id")
    eventually(lambda: editor.hover("gpu.barrier"), lambda hover: "divergent-barrier" in hover)
    editor.screenshot("bytecode")

    editor.click("gpu.return")
    editor.type("typed")
    assert "typed" not in editor.text()
    assert file.read_bytes() == content

    file.write_bytes(emitted(DIVERGENT.replace("@wait", "@rebuilt")))
    editor.wait_for_text("@rebuilt")
    file.write_bytes(content[:100])
    editor.wait_for_text("cut short or corrupt")
