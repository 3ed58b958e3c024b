"""Makes the picture of docs/layouts.md: `python -m tests.vscode.layout_picture`."""

import shutil
import tempfile
from pathlib import Path

from tests.layouts.kernels import KERNEL
from tests.support import REPOSITORY
from tests.vscode.editor import eventually
from tests.vscode.picture import SETTINGS
from tests.vscode.window import SCREENSHOTS, built_extension, installed_vscode, window


def take(vscode, editor, folder):
    shown = {"editor.wordWrap": "on", "editor.inlayHints.enabled": "on", "workbench.colorTheme": "Default Light Modern"}
    vscode.configure({**SETTINGS, **shown})
    editor.resize(1360, 800)
    (folder / "tiles.ttgir").write_text(KERNEL)
    editor.open_file(folder / "tiles.ttgir")
    editor.wait_for_text("through workgroup memory")
    editor.select_refactor("convert_layout", "Show both layouts", "Control+Period")
    editor.press("Enter")
    eventually(editor.is_light)
    editor.layout_view()
    editor.point_at_cell(0, [18, 11, 16])
    eventually(editor.layout_view, lambda view: view["readouts"][0].startswith("[18, 11]"))
    editor.screenshot("layout-view")
    shutil.copy(SCREENSHOTS / "layout-view.png", REPOSITORY / "docs/images")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name, "kernels")).mkdir()
        with window(vscode := installed_vscode(Path(name), built_extension()), folder) as editor:
            take(vscode, editor, folder)
