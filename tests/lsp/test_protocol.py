"""What a well-behaved client cannot send, so these tests write the bytes themselves."""

import json

import pytest

from tools.raw_client import DOCUMENT, RawClient, change, hover, opening, started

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


@pytest.mark.parametrize("header", [b"content-length:%d", b"Content-Type: text/x; charset=utf-8\r\nCONTENT-LENGTH: %d"])
def test_headers_are_read_in_any_case_and_order(raw, header):
    body = json.dumps({"jsonrpc": "2.0", "id": 3, "method": "no/such"}).encode()
    raw.process.stdin.write(header % len(body) + b"\r\n\r\n" + body)
    raw.process.stdin.flush()
    assert raw.receive()["id"] == 3


def test_after_shutdown_requests_are_refused_and_notifications_dropped():
    with started() as client:
        client.ask({"id": 1, "method": "shutdown"})
        client.send(opening("oops"))
        assert client.ask(hover(2, 0))["error"]["code"] == -32600
        client.send({"method": "exit"})
        assert client.process.wait(60) == 0


def first_chip(client):
    params = {**DOCUMENT, "position": {"line": 0, "character": 0}}
    return client.reply({"id": 1, "method": "mlirLens/chips", "params": params})["result"][0]["name"]


def new_settings(settings):
    return {"method": "workspace/didChangeConfiguration", "params": {"settings": settings}}


def test_only_settings_that_mention_us_replace_ours():
    with started(options={"target": "sm_75"}) as client:
        client.send(opening("gpu.module @kernels {\n}\n"))
        for others in ({}, None, {"python": {"target": "sm_80"}}):
            client.send(new_settings(others))
            assert first_chip(client) == "sm_75"
        for ours in ({"mlirLens": {"target": "sm_80"}}, {"mlirLens.target": "sm_86"}, {"target": "sm_89"}):
            client.send(new_settings(ours))
            assert first_chip(client) in str(ours)


def test_settings_are_asked_for_at_the_start_and_after_a_bare_notification():
    with started({"workspace": {"configuration": True}}, {"target": "sm_70"}) as client:
        client.send(opening("gpu.module @kernels {\n}\n"))
        for section, chip in [(None, "sm_70"), ({"target": "sm_75"}, "sm_75"), ({}, "sm_70")]:
            question = client.until(lambda each: each.get("method") == "workspace/configuration")[-1]
            assert question["params"]["items"] == [{"section": "mlirLens"}]
            client.send({"id": question["id"], "result": [section]})
            assert first_chip(client) == chip
            client.send(new_settings(None))


def test_a_text_with_colour_codes_reads_as_a_clean_one_and_keeps_its_places(raw):
    line = "  \x1b[36m%y\x1b[0m = arith.\x1b[1mnegf\x1b[m \x1b[36m%x\x1b[0m : f32"
    assert raw.ask(opening(f"func.func @f(%x: f32) {{\n{line}\n  return\n}}\n"))["params"]["diagnostics"] == []
    column = line.index("%x")
    assert "%x : f32" in raw.ask(hover(3, 1, column + 1))["result"]["contents"]["value"]
    (error,) = raw.ask(change(2, 1, column + 2, "z"))["params"]["diagnostics"]
    assert error["range"]["start"] == {"line": 1, "character": column}


def test_lenses_are_refreshed_when_a_settings_file_changes_the_chip(tmp_path):
    with started({"workspace": {"codeLens": {"refreshSupport": True}}}) as client:
        client.ask(opening("gpu.module @kernels {\n}\n", (tmp_path / "k.mlir").as_uri()))
        client.ask(hover(1, 0))
        (tmp_path / "mlir-lens.toml").write_text('target = "sm_75"\n')
        assert client.receive()["method"] == "workspace/codeLens/refresh"


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_byte_order_mark_keeps_its_column_and_no_edit_of_ours_touches_it(raw, is_typed):
    text = "  func.func private @f(f33)\n"
    published = raw.ask(opening("\ufeff" * (not is_typed) + text))
    published = raw.ask(change(2, 0, 0, "\ufeff")) if is_typed else published
    (error,) = published["params"]["diagnostics"]
    assert error["range"]["start"] == {"line": 0, "character": 1 + text.index("f33")}
    assert raw.ask(change(3, 0, 26, "2", end=(0, 27)))["params"]["diagnostics"] == []

    def ask(method, **params):
        return raw.reply({"id": 1, "method": f"textDocument/{method}", "params": DOCUMENT | params})["result"]

    assert ask("semanticTokens/full")["data"][:2] == [0, 3]
    (edit,) = ask("formatting", options={"tabSize": 2, "insertSpaces": True})
    assert (edit["range"]["start"]["character"], edit["range"]["end"]["character"], edit["newText"]) == (1, 3, "")
    assert raw.ask(change(4, 0, 0, "", end=(0, 1)))["params"]["diagnostics"] == []
    assert ask("semanticTokens/full")["data"][:2] == [0, 2]


def test_trust_follows_the_folders_of_the_workspace(tmp_path):
    (tmp_path / "mlir-lens.toml").write_text('[compiler]\nopt = "./opt"')
    elsewhere = {"uri": (tmp_path / "elsewhere").as_uri(), "name": "elsewhere"}
    with started(options={"trusted": True}) as client:
        event = {"added": [elsewhere], "removed": []}
        client.send({"method": "workspace/didChangeWorkspaceFolders", "params": {"event": event}})
        assert "will not run" in client.ask(opening("", (tmp_path / "k.mlir").as_uri()))["params"]["message"]
