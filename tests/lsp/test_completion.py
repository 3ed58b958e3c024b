from lsprotocol import types

from tests.lsp.editing import File

TEXT = "func.func @f(%x: f32) {\n  %v, %ok = gpu.shuf\n  return\n}\n"


async def completed(client, file, needle):
    params = types.CompletionParams(file.id, file.at(needle, len(needle)))
    return (await client.text_document_completion_async(params)).items


async def test_an_op_is_a_snippet_whose_docs_come_on_request(client):
    file = File(client, TEXT)
    item = (await completed(client, file, "gpu.shuf"))[0]
    assert (item.label, item.documentation) == ("gpu.shuffle", None)
    assert (file.slice(item.text_edit.range), item.insert_text_format) == ("gpu.shuf", types.InsertTextFormat.Snippet)
    assert item.text_edit.new_text.startswith("gpu.shuffle ${1|xor,")
    assert "```mlir\ngpu.shuffle mode %value" in (await client.completion_item_resolve_async(item)).documentation.value

    file.replace("gpu.shuf", "gpu.shuffle xor %")
    assert [(each.label, each.detail) for each in await completed(client, file, "xor %")] == [("%x", "f32")]


async def test_a_client_without_snippets_gets_plain_text(uninitialized_client):
    await uninitialized_client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    item = (await completed(uninitialized_client, File(uninitialized_client, TEXT), "gpu.shuf"))[0]
    assert (item.text_edit.new_text, item.insert_text_format) == ("gpu.shuffle", None)
    assert isinstance((await uninitialized_client.completion_item_resolve_async(item)).documentation, str)


async def test_an_op_with_nothing_to_fill_in_comes_with_all_its_words(client):
    file = File(client, "func.func @f() {\n  %t = gpu.wa\n  return\n}\n")
    item = (await completed(client, file, "gpu.wa"))[0]
    assert (item.label, item.text_edit.new_text) == ("gpu.wait", "gpu.wait async")
