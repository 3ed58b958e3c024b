from lsprotocol import types

from tests.lsp.editing import File

TEXT = "// RUN: mlir-opt %s --symbol-dce\nfunc.func private @f() -> i32\n"


async def after_a_dash(client, file, needle):
    context = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, "-")
    params = types.CompletionParams(file.id, file.at(needle, len(needle)), context=context)
    return (await client.text_document_completion_async(params)).items


async def test_a_dash_completes_passes_in_a_run_line_and_nothing_elsewhere(client):
    file = File(client, TEXT)
    item, *others = await after_a_dash(client, file, "--symbol-")
    assert "symbol-privatize" in [each.label for each in others]
    assert (item.label, file.slice(item.text_edit.replace)) == ("symbol-dce", "symbol-dce")
    assert item.documentation.startswith("Remove the private functions")
    assert not await after_a_dash(client, file, ") -")


async def test_a_pass_has_a_hover(client):
    file = File(client, TEXT)
    found = await client.text_document_hover_async(types.HoverParams(file.id, file.at("dce")))
    assert file.slice(found.range) == "symbol-dce"
    assert "a pass that mlir-lens has" in found.contents.value
