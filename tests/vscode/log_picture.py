"""Makes the picture of docs/logs.md: `python -m tests.vscode.log_picture`."""

import shutil
import tempfile
from pathlib import Path

from tests.support import REPOSITORY
from tests.vscode.editor import eventually
from tests.vscode.picture import SETTINGS
from tests.vscode.test_logs import explore_iree
from tests.vscode.window import SCREENSHOTS, built_extension, installed_vscode, window


def take(vscode, editor, folder):
    vscode.configure({**SETTINGS, "workbench.activityBar.location": "default", "diffEditor.renderSideBySide": False})
    editor.resize(1360, 640)
    explore_iree(editor, folder)
    editor.click("linalg.matmul")
    editor.command("MLIR Lens: What Did This Become?")
    editor.pick("replaced by iree-codegen-gpu-generalize-named-ops, dump 344 (a guess)")
    eventually(editor.added_lines)
    editor.screenshot("log-explorer")
    shutil.copy(SCREENSHOTS / "log-explorer.png", REPOSITORY / "docs/images")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name, "logs")).mkdir()
        with window(vscode := installed_vscode(Path(name), built_extension()), folder) as editor:
            take(vscode, editor, folder)
