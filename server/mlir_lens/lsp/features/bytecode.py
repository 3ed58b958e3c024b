"""Our request for the text of a bytecode file."""

from concurrent.futures import Future
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from mlir_lens.lsp.client_file import path_of
from mlir_lens.lsp.features.preview import as_json
from mlir_lens.lsp.server import Server
from mlir_lens.workspace.bytecode_files import Outcome, text_of_bytecode

DECODE = "mlirLens/decodeBytecode"


def register(server: Server) -> None:
    @server.feature(DECODE)
    def on_decode(params: Any) -> Future[Outcome]:
        match as_json(params):
            case {"uri": str(uri)} if path := path_of(uri):
                return text_of_bytecode(server.live, path)
        raise JsonRpcInvalidParams("expected the uri of a file")
