import pytest

from tests.checks.gpu.marked import kernel
from tools.raw_client import DOCUMENT, RawClient, change, hover, opening

BALLOT = kernel("%t = gpu.thread_id x", "%votes = rocdl.ballot %p : i32", arguments="%p: i1")


@pytest.fixture
def server():
    """With the file open and its warning received."""
    client = RawClient()
    client.ask({"id": 0, "method": "initialize", "params": {"capabilities": {}}})
    client.send(opening(BALLOT))
    assert [published(client), published(client)] == [(1, []), (1, ["ballot-width"])]
    yield client
    assert client.process.communicate()[1] == b""


def published(client):
    params = client.receive()["params"]
    return params["version"], [each.get("code") for each in params["diagnostics"]]


def configuration(**settings):
    return {"method": "workspace/didChangeConfiguration", "params": {"settings": {"mlirLens": settings}}}


def test_a_warning_outlasts_an_edit_and_is_not_sent_twice(server):
    server.send(change(2, 2, 23, "y", end=(2, 24)))
    assert published(server) == (2, ["ballot-width"])
    server.send(change(3, 3, 31, "i64", end=(3, 34)))
    assert published(server) == (3, [])
    assert server.ask(hover(1, 2, column=5))["id"] == 1


@pytest.mark.parametrize("settings", [{"warnings": {"ignore": ["ballot-width"]}}, {"target": "gfx1100"}])
def test_settings_take_effect_without_an_edit(server, settings):
    server.send(configuration(**settings))
    assert published(server) == (1, [])
    server.send(configuration())
    assert published(server) == (1, ["ballot-width"])


def test_uniformity_hints_are_off_until_asked_for(server):
    line = {"start": {"line": 2, "character": 0}, "end": {"line": 3, "character": 0}}
    request = {"id": 1, "method": "textDocument/inlayHint", "params": {**DOCUMENT, "range": line}}
    assert [hint["label"] for hint in server.ask(request)["result"]] == [": index"]
    server.send(configuration(inlayHints={"uniformity": True}))
    assert [hint["label"] for hint in server.ask(request)["result"]] == [": index", "divergent"]
