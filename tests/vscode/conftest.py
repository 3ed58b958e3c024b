"""Fixtures that give a test a real VS Code with a fresh build of the extension. It starts slowly, so all share one."""

import json
from contextlib import suppress

import pytest

from tests.vscode.window import built_extension, installed_vscode, window


@pytest.fixture(scope="package")
def vsix():
    return built_extension()


@pytest.fixture(scope="package")
def vscode(tmp_path_factory, vsix):
    return installed_vscode(tmp_path_factory.mktemp("code"), vsix)


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    """It is never trusted, so the programs that it names must not be run."""
    folder = tmp_path_factory.mktemp("kernels", numbered=False)
    (folder / ".vscode").mkdir()
    settings = {"mlirLens.python": "folder-python", "mlirLens.server.command": ["folder-server"]}
    (folder / ".vscode/settings.json").write_text(json.dumps(settings))
    return folder


@pytest.fixture(scope="package")
def shared_editor(vscode, folder):
    with window(vscode, folder) as editor:
        yield editor


@pytest.fixture
def editor(shared_editor, vscode, request):
    """With no file open, and the default settings."""
    earlier_log = vscode.extension_log()
    yield shared_editor
    print(vscode.extension_log().removeprefix(earlier_log))  # pytest shows this only after a failure
    with suppress(AssertionError, BrokenPipeError):  # a dead browser has failed the test already
        shared_editor.screenshot(f"last/{request.node.name}")
        shared_editor.close_all()
    vscode.configure({})


@pytest.fixture
def open_file(editor, folder):
    """`open_file(name, text)`. Each test takes a name of its own."""

    def open_file(name, text):
        (folder / name).write_text(text)
        editor.open_file(folder / name)

    return open_file
