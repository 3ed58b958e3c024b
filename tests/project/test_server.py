"""A project through a real client."""

import asyncio
from pathlib import Path

import pytest
from lsprotocol import types
from pygls import uris
from pytest_lsp import client_capabilities

from tests.lsp.editing import File
from tests.project.projects import add_settings, replace_in, script


async def start(client, folder, **options):
    folders = [types.WorkspaceFolder(folder.as_uri(), folder.name)]
    capabilities = client_capabilities("visual-studio-code")
    await client.initialize_session(
        types.InitializeParams(capabilities, workspace_folders=folders, initialization_options=options)
    )


def opened(client, path, text=None):
    return File(client, path.read_text() if text is None else text, path.as_uri())


def save(file):
    file.client.text_document_did_save(types.DidSaveTextDocumentParams(file.id))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


def shown(file):
    return file.client.diagnostics.get(file.uri, ())


async def test_the_toy_dialect_has_hover_definitions_completion_and_errors(client, toy):
    await start(client, toy)
    file = opened(client, toy / "smooth.mlir")
    for needle, words, record in (
        ("toy.push", "If the queue is full", "Toy_PushOp"),
        ("toy.thin", "Keeps some elements", "Toy_ThinOp"),
        ("!toy.queue", "in the order in which they came", "Toy_QueueType"),
        ("#toy.bank", "memory bank", "Toy_BankAttr"),
        ("drop_oldest", "what a full queue does", "Toy_Overflow"),
    ):
        hover = await client.text_document_hover_async(types.HoverParams(file.id, file.at(needle)))
        assert words in hover.contents.value
        place = await client.text_document_definition_async(types.DefinitionParams(file.id, file.at(needle)))
        line = Path(uris.to_fs_path(place.uri)).read_text().split("\n")[place.range.start.line]
        assert line[place.range.start.character :].startswith(record)
    assert not shown(file)

    offers = await client.text_document_completion_async(types.CompletionParams(file.id, file.at("toy.blend", 6)))
    resolved = await client.completion_item_resolve_async(offers.items[0])
    assert (resolved.label, resolved.documentation.value.split("\n")[0]) == ("toy.blend", "The mean of two numbers")
    offers = await client.text_document_completion_async(types.CompletionParams(file.id, file.at("drop_oldest", 5)))
    assert {item.label for item in offers.items} == {"drop_oldest", "drop_newest"}

    file.replace("toy.pop", "toy.popp")
    assert [file.slice(each.range) for each in await file.diagnostics()] == ["toy.popp"]
    assert client.registrations[0].registrations[0].method == types.WORKSPACE_DID_CHANGE_WATCHED_FILES


async def test_files_are_read_again_when_a_record_or_the_settings_change(client, toy):
    await start(client, toy)
    file, ops = opened(client, toy / "smooth.mlir"), toy / "include/Toy/ToyOps.td"
    assert await file.diagnostics() == []
    replace_in(ops, '"blend"', '"mix"')  # the server is not told
    await until(lambda: shown(file))
    assert file.slice(shown(file)[0].range) == "toy.blend"

    replace_in(ops, "AnyFloat", "AnyFlot")
    change = types.FileEvent(ops.as_uri(), types.FileChangeType.Changed)
    for _ in range(2):
        client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([change]))
    await until(lambda: shown(file)[0].code == "unknown-dialect")

    (toy / "mlir-lens.toml").write_text("[dialects]\ntablegen = 3")
    await until(lambda: len(client.messages) > 1)
    first, second = (each.message for each in client.messages)
    assert "Variable not defined: 'AnyFlot'" in first
    assert "'dialects.tablegen' must be a list" in second


async def test_the_compiler_runs_on_save_and_in_the_preview_without_holding_up_the_server(client, tmp_path):
    gate = tmp_path / "gate"
    mark = script(tmp_path / "toy-opt", f'while [ ! -e "{gate}" ]; do sleep 0.05; done\nexec mlir-opt-22 "$@"')
    (tmp_path / "mlir-lens.toml").write_text('[compiler]\nopt = "./toy-opt"')
    await start(client, tmp_path, trusted=True)
    text = 'arith.nothing\n// -----\n%0 = "emitc.constant"() <{value = 1 : i64}> : () -> i32\n// -----\nmodule {}\n'
    file = opened(client, tmp_path / "a.mlir", text)
    save(file)
    params = {"textDocument": {"uri": file.uri}, "position": {"line": 4, "character": 0}, "view": "pipeline"}
    preview = client.protocol.send_request_async("mlirLens/preview", params | {"pipeline": "symbol-dce"})
    await until(mark.exists)
    assert await client.text_document_hover_async(types.HoverParams(file.id, file.at("module")))
    gate.touch()
    result = await preview
    assert (result.title, result.text, result.origins[0]) == ("After symbol-dce, by toy-opt", "module {\n}\n", [4, 4])
    await until(lambda: len(shown(file)) > 1)
    assert [(each.source, each.range.start.line) for each in shown(file)] == [("mlir-lens", 0), ("toy-opt", 2)]

    file.replace("arith.nothing", "\n")
    assert [file.slice(each.range) for each in await file.diagnostics()] == ['"emitc.constant"']


@pytest.mark.parametrize("case", ["through the settings", "another folder"])
async def test_nothing_runs_unless_the_client_trusts_this_workspace(client, toy, case):
    marks = script(toy / "bin/tblgen", ""), script(toy / "bin/toy-opt", "")
    add_settings(toy, 'tblgen = "bin/tblgen"\n[compiler]\nopt = "bin/toy-opt"')
    if case == "another folder":
        await start(client, toy.with_name("other"), trusted=True)
    else:
        await start(client, toy, mlirLens={"trusted": True})
        client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"trusted": True}))
    file = opened(client, toy / "smooth.mlir")
    assert await file.diagnostics() == []
    save(file)
    params = {"textDocument": {"uri": file.uri}, "position": {"line": 4, "character": 0}, "view": "pipeline"}
    await client.protocol.send_request_async("mlirLens/preview", params | {"pipeline": "cse"})
    assert not any(mark.exists() for mark in marks)
    assert ["will not run" in each.message for each in client.messages] == [True]


async def test_a_worker_has_the_projects_dialects_on_top_of_the_release(client, toy):
    settings = toy / "mlir-lens.toml"
    settings.write_text(f"mlir = 21\n{settings.read_text()}")
    await start(client, toy)
    body = "%v = vector.splat %x : vector<4xf32>\n  %y = toy.blend %x, %x : f32"
    file = opened(client, toy / "old.mlir", f"func.func @f(%x: f32) {{\n  {body}\n  return\n}}\n")
    assert await file.diagnostics() == []
    params = {"textDocument": {"uri": file.uri}, "position": {"line": 1, "character": 4}, "view": "pipeline"}
    result = await client.protocol.send_request_async("mlirLens/preview", params | {"pipeline": "symbol-dce"})
    assert body in result.text
