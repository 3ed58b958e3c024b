"""The requests that the server answers: one module for each family, with a `register(server)`."""

import importlib
import pkgutil

from mlir_lens.lsp.server import Server


def make_server() -> Server:
    server = Server()
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}").register(server)
    return server
