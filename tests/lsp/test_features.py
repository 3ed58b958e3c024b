"""The protocol side of the features that read a file, through a real client."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import client_capabilities

from tests.lsp.editing import File

PROGRAM = """\
// é🙂
func.func @callee(%flag: i1) {
  "my.say"() {text = "🙂", to = @callee} : () -> ()
  %id = gpu.thread_id x
  %won = spirv.GroupNonUniformElect <Device> : i1
  scf.if %flag {
    func.call @callee(%won) : (i1) -> ()
  }
  return
}
"""


async def test_rename_and_highlights(client):
    file = File(client, PROGRAM)
    place = file.at("@callee}")
    assert (
        file.slice(await client.text_document_prepare_rename_async(types.PrepareRenameParams(file.id, place)))
        == "@callee"
    )
    highlights = await client.text_document_document_highlight_async(types.DocumentHighlightParams(file.id, place))
    kinds = types.DocumentHighlightKind
    assert [each.kind for each in highlights] == [kinds.Write, kinds.Read, kinds.Read]
    file.apply(await client.text_document_rename_async(types.RenameParams(file.id, place, "again")))
    assert file.text == PROGRAM.replace("@callee", "@again")
    with pytest.raises(JsonRpcException, match=r"%flag would clash .* line 2"):
        await client.text_document_rename_async(types.RenameParams(file.id, file.at("%won"), "flag"))


def decoded(file, data):
    line = column = 0
    for lines, columns, length in zip(data[::5], data[1::5], data[2::5], strict=True):
        line, column = line + lines, columns if lines else column + columns
        yield file.slice(types.Range(types.Position(line, column), types.Position(line, column + length)))


async def test_semantic_tokens_in_full_by_delta_and_in_a_range(client):
    file = File(client, "// -----\n".join([PROGRAM] * 3).replace("\n", "\r\n"))

    async def full():
        return await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(file.id))

    old = await full()
    assert "text to @callee %id gpu.thread_id x" in " ".join(word for word in decoded(file, old.data) if word[0] != '"')
    file.replace("%id = gpu.thread_id x", "my.op\r\n\r\n")
    params = types.SemanticTokensDeltaParams(file.id, old.result_id)
    (edit,) = (await client.text_document_semantic_tokens_full_delta_async(params)).edits
    new = list((await full()).data)
    assert [*old.data[: edit.start], *edit.data, *old.data[edit.start + edit.delete_count :]] == new
    assert len(edit.data) < len(new) / 2
    last_line = types.Position(file.text.count("\n") - 1, 0)
    params = types.SemanticTokensRangeParams(file.id, types.Range(last_line, last_line))
    words = list(decoded(file, (await client.text_document_semantic_tokens_range_async(params)).data))
    assert words == list(decoded(file, new))[-len(words) :]
    assert "my.op" not in words


async def test_folds_selections_hints_and_calls(client):
    file = File(client, PROGRAM)
    folds = await client.text_document_folding_range_async(types.FoldingRangeParams(file.id))
    assert [(fold.start_line, fold.end_line) for fold in folds] == [(1, 8), (5, 6)]
    params = types.SelectionRangeParams(file.id, [file.at("%won)")])
    (selection,) = await client.text_document_selection_range_async(params)
    assert (file.slice(selection.range), file.slice(selection.parent.range)) == ("%won", "(%won)")
    (hint,) = await client.text_document_inlay_hint_async(types.InlayHintParams(file.id, file.range_of(PROGRAM)))
    assert (hint.position, hint.label) == (file.at("%id", 3), ": index")
    params = types.CallHierarchyPrepareParams(file.id, file.at("return"))
    (item,) = await client.text_document_prepare_call_hierarchy_async(params)
    (incoming,) = await client.call_hierarchy_incoming_calls_async(types.CallHierarchyIncomingCallsParams(item))
    (outgoing,) = await client.call_hierarchy_outgoing_calls_async(types.CallHierarchyOutgoingCallsParams(item))
    assert incoming.from_ == outgoing.to == item
    assert [each.start.line for each in incoming.from_ranges] == [2, 6]


async def test_a_quick_fix_comes_with_its_edit_and_a_change_of_form_is_resolved(client):
    file = File(client, PROGRAM)
    fix = (await file.actions("<Device>", only=["quickfix"]))["Change the scope to Subgroup"]
    assert "execution scope must be" in fix.diagnostics[0].message
    file.apply(fix.edit)
    action = (await file.actions("gpu.thread_id"))["Write gpu.thread_id in generic form"]
    assert (action.kind, action.edit) == ("refactor.rewrite.form", None)
    file.apply((await client.code_action_resolve_async(action)).edit)
    generic = '"gpu.thread_id"() <{dimension = #gpu<dim x>}> : () -> index'
    assert file.text == PROGRAM.replace("Device", "Subgroup").replace("gpu.thread_id x", generic)


async def test_the_workspace_gives_symbols_and_the_files_of_locations(uninitialized_client, tmp_path):
    client, folder = uninitialized_client, types.WorkspaceFolder(tmp_path.as_uri(), "project")
    for name, text in {"closed.mlir": "func.func @on_disk()", "open.mlir": "func.func @old()", "k.py": ""}.items():
        (tmp_path / name).write_text(text)
    capabilities = client_capabilities("visual-studio-code")
    await client.initialize_session(types.InitializeParams(capabilities, workspace_folders=[folder]))
    text = 'func.func private @now() loc(#there)\nmy.op loc(#gone)\n#there = loc("k.py":3:5)\n#gone = loc("no.py":1:1)'
    file = File(client, text, (tmp_path / "open.mlir").as_uri())
    symbols = await client.workspace_symbol_async(types.WorkspaceSymbolParams("o"))
    assert [(each.name, each.location.uri.rpartition("/")[2]) for each in symbols] == [
        ("@now", "open.mlir"),
        ("@on_disk", "closed.mlir"),
    ]
    (source,) = await client.text_document_definition_async(types.DefinitionParams(file.id, file.at("#there")))
    assert (source.uri, source.range.start) == ((tmp_path / "k.py").as_uri(), types.Position(2, 4))
    alias = await client.text_document_definition_async(types.DefinitionParams(file.id, file.at("#gone")))
    assert (alias.uri, alias.range.start.line) == (file.uri, 3)
