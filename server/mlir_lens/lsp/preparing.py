"""Loads the code of a feature in short steps. All at once, it would hold up a hover or an edit."""

import logging
from collections.abc import Iterator

from lsprotocol import types

from mlir_lens.importing import in_steps
from mlir_lens.lsp.protocol import Protocol
from mlir_lens.project import installed
from mlir_lens.releases import BY_PREFERENCE

_log = logging.getLogger(__name__)

_LOWERINGS = tuple(f"passes.conversions.gpu_to_{target}" for target in ("nvvm", "rocdl", "spirv"))
_ASSISTS = tuple(f"ide.assists.{name}" for name in ("map_loops", "outline_launch", "expand_reduction", "loops"))
_FOR_REQUESTS = {
    types.TEXT_DOCUMENT_CODE_LENS: ("ide.preview.choices", "ide.resources", "ide.running.programs"),
    types.TEXT_DOCUMENT_CODE_ACTION: ("ide.actions", *_ASSISTS, *_LOWERINGS),
}
"""Editors send these unasked. A module that is missing here is imported in one step, when it is needed."""
_FOR_WARNINGS = ("checks.gpu.scan", "checks.gpu.bounds")
_FOR_HOVERS_AND_ERRORS = ("ide.hover", "ide.describe_uniformity", "document.advice")
_FOR_TYPING = ("ide.completion.offers", "ide.run_line_help", "ide.signature_help", "ide.navigation")
_FILE, _PLACE = {"textDocument": {"uri": ""}}, {"line": 0, "character": 0}
_SAMPLES = {
    types.TEXT_DOCUMENT_HOVER: {**_FILE, "position": _PLACE},
    types.TEXT_DOCUMENT_CODE_ACTION: {
        **_FILE,
        "range": {"start": _PLACE, "end": _PLACE},
        "context": {"diagnostics": []},
    },
}
"""The reader of each kind of message is generated when the first one comes."""


def _importing(modules: tuple[str, ...]) -> Iterator[None]:
    return in_steps(*(f"mlir_lens.{name}" for name in modules))


def _ahead_of_need(protocol: Protocol) -> Iterator[None]:
    for method, params in _SAMPLES.items():
        protocol.structure_message({"jsonrpc": "2.0", "id": 0, "method": method, "params": params})
        yield
    yield from _importing(_FOR_HOVERS_AND_ERRORS + _FOR_TYPING)
    yield from installed.indexing(BY_PREFERENCE[0])


class Preparation:
    def __init__(self, steps: Iterator[None]) -> None:
        self._steps = steps
        self.is_done = False

    def work(self) -> bool:
        """Take a step. Returns whether one was left."""
        try:
            for _ in self._steps:
                return True
        except Exception:  # whoever needs the code fails in its turn, and says so
            _log.exception("loading code ahead failed")
        self.is_done = True
        return False


class Preparations:
    def __init__(self, protocol: Protocol) -> None:
        self.for_requests = {method: Preparation(_importing(modules)) for method, modules in _FOR_REQUESTS.items()}
        self.for_warnings = Preparation(_importing(_FOR_WARNINGS))
        self.ahead_of_need = Preparation(_ahead_of_need(protocol))
