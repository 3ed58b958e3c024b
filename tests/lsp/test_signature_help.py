from lsprotocol import types

from tests.lsp.editing import File


async def test_the_active_parameter_is_given_in_the_units_of_the_client(client):
    file = File(client, 'func.func @"😀"(%n: index, %x: f32) {\n  call @"😀"(%n, \n}\n')
    found = await client.text_document_signature_help_async(types.SignatureHelpParams(file.id, file.at("(%n, ", 5)))
    (signature,) = found.signatures
    start, end = signature.parameters[found.active_parameter].label
    assert signature.label.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le") == "%x: f32"
