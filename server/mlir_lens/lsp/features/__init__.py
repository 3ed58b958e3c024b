"""The requests that the server answers: one module for each family, with a `register(server)`."""

import importlib
import pkgutil

from mlir_lens.lsp.server import Server
from mlir_lens.workspace import ChosenRelease


def make_server(*, trusts_everything: bool, release: ChosenRelease | None = None) -> Server:
    server = Server(trusts_everything=trusts_everything, release=release)
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}").register(server)
    return server
