"""A file as an editor holds it, in UTF-16 positions."""

from lsprotocol import types

from tools.raw_client import offset_of


def position(text, offset):
    before = text[:offset].replace("\r\n", "\n").split("\n")
    return types.Position(len(before) - 1, len(before[-1].encode("utf-16-le")) // 2)


class File:
    def __init__(self, client, text, uri="file:///kernel.mlir"):
        self.client, self.text, self.uri, self.version = client, text, uri, 1
        self.id = types.TextDocumentIdentifier(uri)
        item = types.TextDocumentItem(uri, "mlir", self.version, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def at(self, needle, inside=1):
        return position(self.text, self.text.index(needle) + inside)

    def range_of(self, needle):
        return types.Range(self.at(needle, 0), self.at(needle, len(needle)))

    def offset(self, place):
        return offset_of(self.text, place.line, place.character)

    def slice(self, range):
        return self.text[self.offset(range.start) : self.offset(range.end)]

    def change(self, range, new):
        self.text = self.text[: self.offset(range.start)] + new + self.text[self.offset(range.end) :]
        self.version += 1
        change = types.TextDocumentContentChangePartial(range, new)
        versioned = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(versioned, [change]))

    def replace(self, old, new):
        self.change(self.range_of(old), new)

    def apply(self, workspace_edit):
        (changes,) = workspace_edit.document_changes
        assert changes.text_document.version == self.version
        for edit in reversed(changes.edits):
            self.change(edit.range, edit.new_text)

    async def diagnostics(self):
        """Those of the present version."""
        while True:
            published = await self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
            if (published.uri, published.version) == (self.uri, self.version):
                return list(published.diagnostics)

    async def actions(self, needle, **context):
        cursor = types.Range(self.at(needle), self.at(needle))
        params = types.CodeActionParams(self.id, cursor, types.CodeActionContext([], **context))
        return {action.title: action for action in await self.client.text_document_code_action_async(params)}
