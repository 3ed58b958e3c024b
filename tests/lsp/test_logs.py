"""The log explorer's requests, and the outline of a log."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from mlir_lens.lsp.features.preview import as_json
from tests.logs.writing import ADD, MUL, STORY, dump, function
from tests.lsp.editing import File


async def ask(client, name, path, **params):
    return as_json(await client.protocol.send_request_async(f"mlirLens/log{name}", {"uri": path.as_uri(), **params}))


async def test_a_log_on_disk_is_explored(client, tmp_path):
    (path := tmp_path / "a.log").write_text(STORY)
    listed = await ask(client, "Passes", path)
    assert [as_json(each)["number"] for each in listed["dumps"]] == [1, 2, 3, 4, 5, 6]
    assert (await ask(client, "Symbols", path))["symbols"] == ["f", "g"]
    changed, done = [], 0
    while done < 6:
        batch = await ask(client, "Changes", path, done=done, symbol="g")
        changed += [each["number"] for each in map(as_json, batch["changes"]) if each["changed"]]
        done = batch["done"]
    assert changed == [3, 5, 6]
    diff = await ask(client, "Diff", path, number=3)
    assert (diff["before"]["origins"][2], diff["after"]["origins"][3]) == ([1, 7], [3, 3])
    assert MUL in diff["after"]["text"].split("\n")[3]
    (step,) = (await ask(client, "Origin", path, number=6, offset=2))["steps"]
    assert as_json(step)["summary"] == "made by lower, dump 6 (a guess)"

    (source := tmp_path / "a.py").touch()
    path.write_text(dump("new", function("f", f'{ADD} loc("a.py":3:4)')))
    (place,) = (await ask(client, "Source", path, number=1, offset=2))["places"]
    assert as_json(place) == {"file": "a.py", "line": 3, "column": 4, "uri": source.as_uri()}
    assert "has changed" in (await ask(client, "Dump", path, number=2, revision=listed["revision"]))["problem"]

    assert "cannot read" in (await ask(client, "Passes", tmp_path / "gone"))["problem"]
    with pytest.raises(JsonRpcException, match="do not fit"):
        await ask(client, "Diff", path, number="one")


async def test_the_outline_of_a_log_has_its_passes(client):
    document = types.TextDocumentIdentifier(File(client, STORY).uri)
    passes = await client.text_document_document_symbol_async(types.DocumentSymbolParams(document))
    assert [(each.name, each.detail, each.children[0].name) for each in passes[::5]] == [
        ("after start", "", "builtin.module"),
        ("after lower (failed)", "@g", "@g"),
    ]
