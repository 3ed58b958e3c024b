"""All that rests on pygls's private names and inner workings. pyproject.toml pins the release that is tested."""

from collections.abc import Iterable
from concurrent.futures import Future
from functools import cache, partial
from typing import TYPE_CHECKING, Any, BinaryIO

import attrs
import cattrs
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter
from pygls.protocol import LanguageServerProtocol, default_converter, lsp_method

from mlir_lens.ide import Refused
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.workspace.scheduling import Superseded

if TYPE_CHECKING:
    from mlir_lens.lsp.server import Server


def _translated(future: Future[Any]) -> Future[Any]:
    if future.cancelled() or not isinstance(error := future.exception(), Refused):
        return future
    code = types.LSPErrorCodes.ContentModified if isinstance(error, Superseded) else types.LSPErrorCodes.RequestFailed
    refused: Future[Any] = Future()
    refused.set_exception(JsonRpcException(str(error), code.value, error.data))
    return refused


def _json_name(field: str) -> str:
    first, *others = field.removesuffix("_").split("_")
    return first + "".join(map(str.title, others))


class _Capabilities:
    """Stands in for lsprotocol's classes, each of which would be compiled. An editor's first message has a hundred."""

    def __init__(self, members: object, *_: object) -> None:
        self._members = members if isinstance(members, dict) else {}

    def __getattr__(self, field: str) -> object:
        member = self._members.get(_json_name(field))
        return _Capabilities(member) if isinstance(member, dict) else member


def converter() -> cattrs.Converter:
    """It only reads messages."""
    reader: cattrs.Converter = default_converter()  # type: ignore[no-untyped-call]
    reader.register_structure_hook_func(lambda cls: cls is types.ClientCapabilities, _Capabilities)
    reader.register_unstructure_hook_func(attrs.has, lambda message: message)
    return reader


@cache
def _fields(message_class: type) -> list[tuple[str, str, object]]:
    """Each with its name in JSON, and the value with which it is left out."""
    fields = []
    for field in attrs.fields(message_class):
        left_out = attrs.NOTHING if types.is_special_property(message_class, field.name) else field.default
        fields.append((field.name, _json_name(field.name), left_out))
    return fields


class Protocol(LanguageServerProtocol):
    """pygls's own store of documents is slow on large files, and splits lines at characters that LSP does not."""

    _server: "Server"

    def write_to(self, output: BinaryIO) -> None:
        self.set_writer(StdoutWriter(output))

    def _serialize_message(self, data: Any) -> Any:
        """pygls would have cattrs compile a function for each class, and the first answer has dozens."""
        if hasattr(data, "__attrs_attrs__"):
            fields = _fields(data.__class__)
            return {key: value for name, key, left_out in fields if (value := getattr(data, name)) != left_out}
        return list(data) if isinstance(data, Iterable) else super()._serialize_message(data)

    def refuse(self, request: object, code: int, message: str) -> None:
        """Also one that has no id, which pygls would leave out."""
        self._send_data({"jsonrpc": "2.0", "id": request, "error": {"code": code, "message": message}})

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        """A handler may return a future of the workspace, and is then answered when that is done."""
        if not future.cancelled() and future.exception() is None and isinstance(later := future.result(), Future):
            self._server.awaited[msg_id] = later
            later.add_done_callback(partial(self._send_handler_result, msg_id=msg_id))
        else:
            self._server.awaited.pop(msg_id, None)
            super()._send_handler_result(_translated(future), msg_id=msg_id)

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self._server.live.add(ClientFile(params.text_document, self._server.encoding))

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if params.text_document.uri in self._server.live.files:  # VS Code sends one more after "Revert and Close"
            file = self._server.file(params.text_document.uri)
            file.change(map(file.edit_for, params.content_changes), params.text_document.version)

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        if (uri := params.text_document.uri) in self._server.live.files:
            self._server.live.close(uri)
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
