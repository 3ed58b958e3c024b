"""The requests that the server answers: one module for each family, with a `register(server)`."""

from mlir_lens.lsp.features import code_actions, configuration, hover, navigation, outline
from mlir_lens.lsp.server import Server


def make_server() -> Server:
    server = Server()
    for feature in (code_actions, configuration, hover, navigation, outline):
        feature.register(server)
    return server
