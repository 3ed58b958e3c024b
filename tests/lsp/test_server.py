"""The server, through a real client."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.editing import File

KERNEL = """\
gpu.module @kernels {
  gpu.func @swap(%data: memref<?xf32>, %by: i32, %width: i32) kernel {
    %tid = gpu.thread_id x  // which element
    %mine = memref.load %data[%tid] : memref<?xf32>
    %theirs, %valid = gpu.shuffle xor %mine, %by, %width : f32
    memref.store %theirs, %data[%tid] : memref<?xf32>
    gpu.return
  }
}
"""


async def test_every_error_is_shown_at_once_and_goes_when_mended(client):
    file = File(client, KERNEL)
    assert await file.diagnostics() == []
    file.replace("gpu.thread_id", "gpu.thred_id")
    file.replace("%mine, %by", "%mine, %mine")
    typo, mismatch = await file.diagnostics()
    assert file.slice(typo.range) == "gpu.thred_id"
    assert (file.slice(mismatch.range), mismatch.range.start) == ("%mine", file.at("%mine, %width", 0))
    assert "expects different type than prior uses: 'i32' vs 'f32'" in mismatch.message
    (note,) = mismatch.related_information
    assert (note.message, note.location.range.start) == ("prior use here", file.at("%mine", 0))

    file.apply((await file.actions("gpu.thred_id"))["Change to 'gpu.thread_id'"].edit)
    file.replace("%mine, %mine", "%mine, %by")
    assert await file.diagnostics() == []
    assert file.text == KERNEL


async def test_navigation_works_in_a_file_with_errors(client):
    file = File(client, KERNEL.replace("memref.load %data[%tid]", "memref.load %data[%tid").removesuffix("}\n"))
    use = file.at("%mine, %by")
    found = await client.text_document_definition_async(types.DefinitionParams(file.id, use))
    assert found.range == file.range_of("%mine")
    params = types.ReferenceParams(types.ReferenceContext(False), file.id, file.at("%tid"))
    assert [each.range.start.line for each in await client.text_document_references_async(params)] == [3, 5]
    hover = await client.text_document_hover_async(types.HoverParams(file.id, file.at("%by, %width :")))
    assert "%by : i32" in hover.contents.value
    (module,) = await client.text_document_document_symbol_async(types.DocumentSymbolParams(file.id))
    assert (module.name, [child.name for child in module.children]) == ("@kernels", ["@swap"])


async def test_an_op_is_lowered_when_its_action_is_resolved(client):
    file = File(client, KERNEL.replace("\n", "\r\n"))
    action = (await file.actions("gpu.thread_id"))["Lower gpu.thread_id to ROCDL"]
    assert (action.kind, action.edit) == ("refactor.rewrite.lower.op.rocdl", None)
    file.apply((await client.code_action_resolve_async(action)).edit)
    lowered = """\
    %tid_i32 = rocdl.workitem.id.x : i32  // which element
    %tid = arith.index_cast %tid_i32 : i32 to index
"""
    assert file.text == KERNEL.replace("    %tid = gpu.thread_id x  // which element\n", lowered).replace("\n", "\r\n")
    assert await file.diagnostics() == []


async def test_an_action_is_not_resolved_for_a_later_version(client):
    file = File(client, KERNEL)
    action = (await file.actions("gpu.thread_id"))["Lower gpu.thread_id to NVVM"]
    file.replace("gpu.module", "// moved\ngpu.module")
    with pytest.raises(JsonRpcException, match="has changed"):
        await client.code_action_resolve_async(action)


async def test_an_error_disables_only_the_lowerings_that_hold_it(client):
    file = File(client, KERNEL.replace("%theirs, %data", "%nobody, %data"))
    actions = await file.actions("gpu.thread_id", only=["refactor"])
    assert actions["Lower gpu.thread_id to NVVM"].disabled is None
    assert "use of undeclared SSA value name" in actions["Lower function @swap to NVVM"].disabled.reason


async def test_a_refusal_that_shows_only_on_trying_changes_nothing_and_is_told(client):
    file = File(client, KERNEL.replace("gpu.return", "%p = arith.constant true\n%v = gpu.ballot %p : i7\ngpu.return"))
    title = "Lower function @swap to NVVM"
    assert "i32 or i64" in (await file.actions("gpu.func"))[title].disabled.reason
    action = (await file.actions("gpu.func", trigger_kind=types.CodeActionTriggerKind.Automatic))[title]
    resolved = await client.code_action_resolve_async(action)
    assert not resolved.edit.document_changes[0].edits
    assert "i32 or i64" in client.messages[-1].message


async def test_a_client_that_cannot_resolve_gets_the_edit_at_once(uninitialized_client):
    await uninitialized_client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    file = File(uninitialized_client, KERNEL)
    action = (await file.actions("gpu.thread_id"))["Lower gpu.thread_id to NVVM"]
    assert "nvvm.read.ptx.sreg.tid.x" in action.edit.changes[file.uri][0].new_text


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 27), ("utf-16", 24), ("utf-32", 23)])
async def test_positions_count_in_the_encoding_that_the_client_chooses(uninitialized_client, encoding, column):
    general = types.GeneralClientCapabilities(position_encodings=[encoding])
    await uninitialized_client.initialize_session(types.InitializeParams(types.ClientCapabilities(general=general)))
    file = File(uninitialized_client, '// \f\u2028\n"a.b"() {s = "é😀"} :   oops\n')
    error, *_ = [each for each in await file.diagnostics() if each.severity == types.DiagnosticSeverity.Error]
    assert error.range.start == types.Position(1, column)
    past_the_end = types.Range(types.Position(1, column), types.Position(1, 999))
    change = types.TextDocumentContentChangePartial(past_the_end, "() -> ()")
    file.version += 1
    versioned = types.VersionedTextDocumentIdentifier(file.version, file.uri)
    uninitialized_client.text_document_did_change(types.DidChangeTextDocumentParams(versioned, [change]))
    assert [each.code for each in await file.diagnostics()] == ["unknown-dialect"]


async def test_closing_a_file_clears_its_diagnostics(client):
    file = File(client, "arith.oops")
    assert len(await file.diagnostics()) == 1
    client.text_document_did_close(types.DidCloseTextDocumentParams(file.id))
    assert not (await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)).diagnostics
