"""The text of a bytecode file, through the protocol."""

import pytest
from pygls.exceptions import JsonRpcException

from mlir_lens.lsp.features.preview import as_json
from tests.bytecode.writing import DIVERGENT, emitted
from tests.lsp.editing import File


async def decoded(client, uri):
    return as_json(await client.protocol.send_request_async("mlirLens/decodeBytecode", {"uri": uri}))


async def test_the_text_has_the_settings_of_the_file(client, tmp_path):
    (tmp_path / "mlir-lens.toml").write_text('target = "gfx942"\n')
    (path := tmp_path / "wait.mlirbc").write_bytes(emitted(DIVERGENT))
    text = (await decoded(client, path.as_uri()))["text"]
    assert "gpu.barrier loc(" in text

    elsewhere = File(client, text, "mlir-bytecode:/wait.mlirbc.mlir")
    while not (found := await elsewhere.diagnostics()):
        pass
    assert [each.code for each in found] == ["divergent-barrier"]
    beside = File(client, text, f"mlir-bytecode:{path}.mlir")
    place = {"textDocument": {"uri": beside.uri}, "position": {"line": 3, "character": 8}}
    chips = await client.protocol.send_request_async("mlirLens/chips", place)
    assert [chip["name"] for chip in chips if chip["chosenBy"] == "settings"] == ["gfx942"]


async def test_what_has_no_text_says_why(client, tmp_path):
    (tmp_path / "cut").write_bytes(b"ML\xefR\x0d")
    (tmp_path / "text").write_text(DIVERGENT)
    for name, words in {"cut": "cut short", "text": "not MLIR bytecode", "gone": "cannot read", "": "no plain"}.items():
        assert words in (await decoded(client, (tmp_path / name).as_uri()))["problem"]
    with pytest.raises(JsonRpcException, match="expected the uri of a file"):
        await decoded(client, "untitled:1")
