"""What the built .vsix holds."""

import json
import re
import struct
from zipfile import ZipFile

import pytest

from tests.support import LICENCE, REPOSITORY
from tests.vscode.window import EXTENSION

pytestmark = pytest.mark.xdist_group("vscode")


@pytest.fixture
def files(vsix):
    with ZipFile(vsix) as archive:
        return {name.removeprefix("extension/"): archive.read(name) for name in archive.namelist()}


def test_it_has_our_licence_and_notice(files):
    assert json.loads(files["package.json"])["license"] == LICENCE
    assert files["LICENSE.txt"] == (REPOSITORY / "LICENSE").read_bytes()
    assert files["NOTICE"] == (REPOSITORY / "NOTICE").read_bytes()


def test_each_bundled_package_has_its_notice(files):
    _, *parts = re.split(r"(?m)^======== (\S+) .* ========$", files["THIRD-PARTY-NOTICES.txt"].decode())
    notices = dict(zip(parts[::2], parts[1::2], strict=True))
    python = {found[1] for name in files if (found := re.search(r"(\w+)-[^/]*\.dist-info/", name))} - {"mlir_lens"}
    npm = json.loads((EXTENSION / "package.json").read_text())["dependencies"]
    assert notices.keys() >= {*python, "lark", "pygls", *npm, "vscode-jsonrpc", "brace-expansion"}
    assert [name for name, text in notices.items() if "copyright" not in text.lower()] == []


def test_no_file_is_under_a_licence_that_the_notices_lack(files):
    copyleft = re.compile(rb"GNU General Public License|Mozilla Public License")
    assert [name for name, data in files.items() if name.endswith((".py", ".js")) and copyleft.search(data)] == []


def test_it_has_the_layout_view_and_not_its_sources(files):
    assert {name for name in files if "webview" in name} == {"out/webview/main.js", "out/webview/style.css"}


def test_it_has_an_icon_for_dense_screens(files):
    icon = files[json.loads(files["package.json"])["icon"]]
    assert (icon[1:4], struct.unpack(">II", icon[16:24])) == (b"PNG", (256, 256))
