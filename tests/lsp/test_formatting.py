from lsprotocol import types

from tests.lsp.editing import File

OPTIONS = types.FormattingOptions(tab_size=8, insert_spaces=False)


async def test_a_range_and_then_the_whole_file(client):
    file = File(client, 'module {\n"my.first"() {a = "😀",b} : () -> ()\n"my.second"() : () -> ()\n}\n')
    params = types.DocumentRangeFormattingParams(file.id, file.range_of("my.first"), OPTIONS)
    for edit in reversed(await client.text_document_range_formatting_async(params)):
        file.change(edit.range, edit.new_text)
    assert file.text == 'module {\n  "my.first"() {a = "😀", b} : () -> ()\n"my.second"() : () -> ()\n}\n'

    (edit,) = await client.text_document_formatting_async(types.DocumentFormattingParams(file.id, OPTIONS))
    assert (edit.range.start, edit.new_text) == (types.Position(2, 0), "  ")
