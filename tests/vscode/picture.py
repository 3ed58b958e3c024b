"""Makes the README's picture: `python -m tests.vscode.picture`."""

import shutil
import tempfile
from pathlib import Path

from tests.support import REPOSITORY, SAMPLES
from tests.vscode.editor import eventually
from tests.vscode.window import SCREENSHOTS, built_extension, installed_vscode, window

SAMPLE = "warp-reduction.mlir"
SETTINGS = {
    "editor.fontSize": 12,
    "editor.scrollBeyondLastLine": False,
    "workbench.activityBar.location": "hidden",
    "breadcrumbs.enabled": False,
    "editor.stickyScroll.enabled": False,
    "editor.lightbulb.enabled": "off",
}


def main(scratch):
    folder = scratch / "samples"
    shutil.copytree(SAMPLES, folder)
    vscode = installed_vscode(scratch, built_extension())
    with window(vscode, folder, is_trusted=True) as editor:
        vscode.configure(SETTINGS)
        editor.resize(1360, 600)
        editor.open_file(folder / SAMPLE)
        editor.click_lens("Preview NVVM")
        eventually(lambda: editor.lines("preview"))
        editor.press("Control+End")
        editor.click("gpu.shuffle xor %own", "source")
        eventually(lambda: [line for line in editor.lines("preview") if line["lit"] and "shfl" in line["text"]])
        editor.screenshot("readme")
    shutil.copy(SCREENSHOTS / "readme.png", REPOSITORY / "docs/images/preview.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
