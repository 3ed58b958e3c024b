"""textDocument/prepareCallHierarchy, callHierarchy/incomingCalls and outgoingCalls"""

from collections.abc import Callable

from lsprotocol import types

from mlir_lens.document import Document
from mlir_lens.ide.call_hierarchy import Calls, function_at, incoming_calls, outgoing_calls
from mlir_lens.ide.outline import Entry
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.server import Server


def _item(file: ClientFile, entry: Entry) -> types.CallHierarchyItem:
    whole, name = map(file.positions.range, (entry.span, entry.name_span))
    return types.CallHierarchyItem(entry.name, types.SymbolKind.Function, file.uri, whole, name, detail=entry.detail)


def register(server: Server) -> None:
    def follow(
        item: types.CallHierarchyItem, calls: Callable[[Document, int], list[Calls]]
    ) -> list[tuple[types.CallHierarchyItem, list[types.Range]]]:
        """An item that an edit has moved leads nowhere, rather than to another function's calls."""
        file = server.file(item.uri)
        offset = file.positions.offset(item.selection_range.start)
        function = function_at(file.document, offset)
        found = calls(file.document, offset) if function and function.name == item.name else []
        return [(_item(file, other), [*map(file.positions.range, spans)]) for other, spans in found]

    @server.feature(types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)
    def prepare(params: types.CallHierarchyPrepareParams) -> list[types.CallHierarchyItem] | None:
        file, offset = server.place(params)
        function = function_at(file.document, offset)
        return function and [_item(file, function)]

    @server.feature(types.CALL_HIERARCHY_INCOMING_CALLS)
    def incoming(params: types.CallHierarchyIncomingCallsParams) -> list[types.CallHierarchyIncomingCall]:
        return [types.CallHierarchyIncomingCall(*each) for each in follow(params.item, incoming_calls)]

    @server.feature(types.CALL_HIERARCHY_OUTGOING_CALLS)
    def outgoing(params: types.CallHierarchyOutgoingCallsParams) -> list[types.CallHierarchyOutgoingCall]:
        return [types.CallHierarchyOutgoingCall(*each) for each in follow(params.item, outgoing_calls)]
