"""Show Layout, through the protocol."""

from pathlib import Path
from urllib.parse import urlparse

import pytest

from tests.layouts.kernels import KERNEL
from tools.raw_client import DOCUMENT, change, opening, position, started


@pytest.fixture(scope="module")
def client():
    with started() as client:
        client.send(opening(KERNEL))
        yield client


def place_of(text):
    before = KERNEL[: KERNEL.index(text) + 1].split("\n")
    return position(len(before) - 1, len(before[-1]))


def layout_at(client, text):
    params = DOCUMENT | {"position": place_of(text)}
    return client.reply({"id": 1, "method": "mlirLens/layout", "params": params})["result"]


def commands_at(client, text):
    params = DOCUMENT | {"range": {"start": place_of(text), "end": place_of(text)}, "context": {"diagnostics": []}}
    actions = client.reply({"id": 1, "method": "textDocument/codeAction", "params": params})["result"]
    return [each["command"] for each in actions if each.get("command", {}).get("command") == "mlirLens.layout"]


def executing(command):
    params = {"command": command["command"], "arguments": command["arguments"]}
    return {"id": "run", "method": "workspace/executeCommand", "params": params}


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("%large", ["tensor<256x256xf16, #mma>"]),
        ("tt.splat", ["tensor<32x16xf16, #rows>"]),
        ("tensor<64xf16", ["tensor<64xf16, #ttg.slice<{dim = 1, parent = #mma}>>"]),
        ("#cube =", ["tensor<4x8x8xf16, #cube>"]),
        ("#swizzled =", ["!ttg.memdesc<16x64xf16, #swizzled, #smem, mutable>"]),
        ("%buffer", ["!ttg.memdesc<16x64xf16, #swizzled, #smem, mutable>"]),
        ("convert_layout", ["tensor<32x16xf16, #rows>", "tensor<32x16xf16, #mma>"]),
    ],
)
def test_the_types_at_a_place_are_spelt_with_the_aliases_of_the_file(client, text, types):
    assert [each["type"] for each in layout_at(client, text)["layouts"]] == types
    assert [each["title"] for each in commands_at(client, text)] == [
        ["Show layout", "Show both layouts"][len(types) - 1]
    ]


def test_a_conversion_has_bases_words_and_a_drawing(client):
    answer = layout_at(client, "convert_layout")
    assert [each["warp"] for each in answer["layouts"]] == [[[8, 0], [16, 0]], [[0, 8], [16, 0]]]
    assert answer["layouts"][0]["summary"] == "4 warps of 32 lanes, with 4 elements a thread."
    assert answer["movement"].startswith("Through workgroup memory. Elements move to other warps")
    assert "3:31" in answer["text"]


def test_where_there_is_nothing_to_draw_it_says_why(client):
    assert "no tensor here" in layout_at(client, "tt.return")["problem"]
    assert commands_at(client, "tt.return") == []
    assert layout_at(client, "%huge") == {"problem": "a drawing has at most 1,048,576 elements"}
    assert "1,048,576" in client.reply(executing(*commands_at(client, "%huge")))["error"]["message"]
    assert client.reply({"id": 1, "method": "mlirLens/layout", "params": DOCUMENT})["error"]["code"] == -32602


def test_a_client_that_cannot_open_a_file_gets_a_message(client):
    client.send(executing(*commands_at(client, "%stack")))
    shown = client.until(lambda message: message.get("method") == "window/showMessage")[-1]
    assert "[3, :, :]" in shown["params"]["message"]


def test_another_editor_opens_the_drawing_of_the_text_as_it_is_now():
    with started({"window": {"showDocument": {"support": True}}}) as client:
        client.send(opening(KERNEL))
        (command,) = commands_at(client, "%stack")
        at = place_of("<4x8x8")
        client.send(change(2, at["line"], at["character"], "3", (at["line"], at["character"] + 1)))
        assert "power of two" in layout_at(client, "%stack")["problem"]
        client.send(change(3, at["line"], at["character"], "2", (at["line"], at["character"] + 1)))

        client.send(executing(command))
        request = client.until(lambda message: message.get("method") == "window/showDocument")[-1]
        page = Path(urlparse(request["params"]["uri"]).path)
        assert page.read_text().startswith("tensor<2x8x8xf16, #cube>\n")
        client.reply({"id": "last", "method": "shutdown"})
        assert not page.parent.exists()
