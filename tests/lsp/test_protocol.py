"""What a well-behaved client cannot send, so these tests write the bytes themselves."""

import pytest

from tests.lsp.raw_client import DOCUMENT, RawClient, change, hover, opening

LARGE = "".join(f"func.func @f{n}(%x: f32) {{\n  %y = arith.negf %x : f32\n  return\n}}\n" for n in range(10_000))


def outline(id):
    return {"id": id, "method": "textDocument/documentSymbol", "params": DOCUMENT}


@pytest.fixture
def raw():
    client = RawClient()
    assert client.ask(hover(1, 0))["error"]["code"] == -32002
    assert "capabilities" in client.ask({"id": 2, "method": "initialize", "params": {"capabilities": {}}})["result"]
    yield client
    assert client.ask({"id": "last", "method": "shutdown"})["id"] == "last"
    client.send({"method": "exit"})
    _, log = client.process.communicate(timeout=60)
    assert (client.process.returncode, log) == (0, b"")


def test_a_malformed_message_gets_an_error_and_the_server_goes_on(raw):
    for message, code in [
        (b"{not json", -32700),
        (b"[1, 2]", -32700),
        (b"\xff\xfe", -32700),
        (b'{"id": 3, "method": "shutdown"}', -32600),
        ({"id": 4}, -32600),
        ({"id": 5, "method": "no/such"}, -32601),
        ({"id": 6, "method": "textDocument/hover", "params": {"position": "here"}}, -32602),
        ({"id": 7, "method": "textDocument/hover"}, -32602),
        (hover(8, 0), -32602),
    ]:
        assert raw.ask(message)["error"]["code"] == code, message
    raw.send({"method": "textDocument/didChange", "params": 7})
    assert raw.ask(opening("\ud800 \0"))["params"]["diagnostics"]
    assert raw.ask(hover(9, 1_000_000))["result"] is None


def test_a_hover_overtakes_the_analysis_of_a_large_file(raw):
    raw.send(opening(LARGE), outline(3), hover(4, 20_001))
    first = raw.receive()
    assert (first["id"], "%y : f32" in first["result"]["contents"]["value"]) == (4, True)
    assert raw.receive()["params"]["diagnostics"] == []
    assert len(raw.receive()["result"]) == 10_000


def test_a_large_file_gets_semantic_tokens_for_ranges_only(raw):
    assert raw.ask(opening(LARGE))["params"]["diagnostics"] == []
    assert raw.ask({"id": 3, "method": "textDocument/semanticTokens/full", "params": DOCUMENT})["result"] is None
    in_view = {"start": {"line": 8, "character": 0}, "end": {"line": 40, "character": 0}}
    params = {**DOCUMENT, "range": in_view}
    assert raw.ask({"id": 4, "method": "textDocument/semanticTokens/range", "params": params})["result"]["data"]


def test_a_waiting_request_can_be_cancelled_and_an_edit_supersedes_it(raw):
    cancellation = {"method": "$/cancelRequest", "params": {"id": 3}}
    raw.send(opening(LARGE), outline(3), cancellation, outline(4), change(2, 0, 0, "\n"))
    assert {each["id"]: each["error"]["code"] for each in (raw.receive(), raw.receive())} == {3: -32800, 4: -32801}
    assert raw.receive()["params"]["version"] == 2
