"""The requests that the server answers: one module for each family, with a `register(server)`."""

import importlib
import pkgutil

from mlir_lens.lsp.server import Server


def make_server(*, trusts_everything: bool) -> Server:
    server = Server(trusts_everything=trusts_everything)
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}").register(server)
    return server
