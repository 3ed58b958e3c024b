"""Builds the extension, and opens it in a real VS Code."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support import REPOSITORY, program
from tests.vscode.code_server import CodeServer
from tests.vscode.editor import Editor
from tests.vscode.processes import process_group, run

HERE = Path(__file__).parent
EXTENSION = REPOSITORY / "vscode-extension"
SCREENSHOTS = REPOSITORY / "build/screenshots"


def npm_install(package):
    installed = package / "node_modules/.package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (package / "package-lock.json").stat().st_mtime:
        run([program("npm"), "ci"], cwd=package)


def built_extension():
    npm_install(EXTENSION)
    run([program("npm"), "run", "package"], cwd=EXTENSION)
    return REPOSITORY / "dist/mlir-lens.vsix"


def installed_vscode(home, vsix):
    """Keep `home` short: code-server puts a Unix socket under it."""
    vscode = CodeServer(Path(program(REPOSITORY / ".tools/code-server/bin/code-server")), home)
    npm_install(HERE)
    vscode.install(vsix)
    return vscode


@contextmanager
def window(vscode, folder, *, is_trusted=False):
    """Yields an `Editor` on the folder."""
    command = [program("node"), HERE / "driver.mjs", program("chromium"), SCREENSHOTS]
    vscode.configure({})
    with (
        vscode.serving(is_trusted=is_trusted) as url,
        process_group(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as driver,
    ):
        editor = Editor(driver)
        editor.open_folder(url, folder)
        yield editor
