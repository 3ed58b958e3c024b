"""Fixtures that give a test a real VS Code with a fresh build of the extension."""

import fcntl
import os
import shutil
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.vscode.code_server import CodeServer
from tests.vscode.editor import Editor
from tests.vscode.processes import process_group, run
from tests.vscode.programs import ROOT, require

HERE = Path(__file__).parent
EXTENSION = ROOT / "vscode-extension"


@pytest.fixture(scope="session")
def programs():
    return {
        "code-server": require("code-server", ROOT / ".tools/code-server/bin/code-server"),
        "chromium": require("chromium", "chromium-browser"),
        "node": require("node"),
        "npm": require("npm"),
    }


@pytest.fixture(scope="session")
def vsix(programs, tmp_path_factory):
    """Built once a run, however many xdist workers there are."""
    base = tmp_path_factory.getbasetemp()
    built = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "mlir-lens.vsix"
    with (EXTENSION / "package.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not built.exists():
            for package in (EXTENSION, HERE):
                install_if_stale(programs["npm"], package)
            run([programs["npm"], "run", "package"], cwd=EXTENSION)
            shutil.copy(ROOT / "dist/mlir-lens.vsix", built)
    return built


def install_if_stale(npm, package):
    installed = package / "node_modules/.package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (package / "package-lock.json").stat().st_mtime:
        run([npm, "ci"], cwd=package)


@pytest.fixture
def vscode(programs, vsix, tmp_path_factory):
    # The path is short because code-server puts a Unix socket under it.
    server = CodeServer(programs["code-server"], tmp_path_factory.mktemp("code"))
    server.install(vsix)
    yield server
    print(server.extension_log())  # pytest shows this only after a failure


@pytest.fixture
def open_editor(programs, vscode, tmp_path, request):
    """`open_editor(files)` writes `files` into a folder, opens the first, and returns an `Editor`."""

    def open_editor(files, *, settings=None, trusted=True):
        folder = tmp_path / "kernels"
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        vscode.configure(settings or {})
        url = stack.enter_context(vscode.serving(trusted=trusted))
        command = [programs["node"], HERE / "driver.mjs", programs["chromium"], ROOT / "build/screenshots"]
        editor = Editor(stack.enter_context(process_group(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)))
        stack.callback(last_screenshot, editor)
        editor.open(url, folder, folder / next(iter(files)))
        return editor

    def last_screenshot(editor):
        # A dead browser has failed the test already.
        with suppress(AssertionError, BrokenPipeError):
            editor.screenshot(f"last/{request.node.name}")

    with ExitStack() as stack:
        yield open_editor
