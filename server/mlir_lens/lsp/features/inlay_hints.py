"""textDocument/inlayHint"""

from concurrent.futures import Future
from typing import Any

from lsprotocol import types

from mlir_lens.ide.inlay_hints import inlay_hints, uniformity_hints
from mlir_lens.ide.plugin_help import plugin_hints
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.server import Server
from mlir_lens.text.edits import Span
from mlir_lens.workspace.cost_hints import cost_hints_for
from mlir_lens.workspace.scheduling import Superseded

_MOST_LINES = 5_000
"""Some clients ask for the whole file at each keystroke."""
_SECONDS_WAITED = 0.3
"""An answer without the costs makes their hints blink, and a late one holds up those of the types."""

_Hints = list[types.InlayHint]


def _explained(file: ClientFile, offset: int, label: str, markdown: str) -> types.InlayHint:
    tooltip = types.MarkupContent(types.MarkupKind.Markdown, markdown) if markdown else None
    return types.InlayHint(file.positions.position(offset), label, tooltip=tooltip, padding_left=True)


def _with_costs(server: Server, file: ClientFile, span: Span, hints: _Hints, costs: Future[Any]) -> Future[_Hints]:
    """Where they take long, a client that can be told to ask again first gets the other hints."""
    answer: Future[_Hints] = Future()

    def finish(_: object) -> None:
        error = costs.exception()
        found = (
            []
            if error
            else [_explained(file, place.end, *rest) for place, *rest in costs.result() if span.touches(place.end)]
        )
        if answer.done():
            if found and not answer.cancelled():
                server.refresh("inlay_hint")
        elif isinstance(error, Superseded):
            answer.set_exception(error)
        else:
            answer.set_result([*hints, *found])

    costs.add_done_callback(finish)
    if not answer.done() and server.client_supports("workspace.inlay_hint.refresh_support"):
        server.live.scheduler.later(_SECONDS_WAITED, lambda: None if answer.done() else answer.set_result(hints))
    return answer


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def on_inlay_hint(params: types.InlayHintParams) -> _Hints | Future[_Hints]:
        file = server.file(params.text_document.uri)
        start, end = file.positions.span(params.range)
        span = Span(start, min(end, file.document.buffer.line_start(params.range.start.line + _MOST_LINES)))
        hints = [
            types.InlayHint(file.positions.position(offset), label, types.InlayHintKind.Type)
            for offset, label in inlay_hints(file.document, span)
        ]
        hints += (_explained(file, offset, *hint) for offset, hint in plugin_hints(file.document, span))
        if server.option("inlayHints.uniformity") is True:
            hints += (
                types.InlayHint(file.positions.position(offset), label, padding_left=True)
                for offset, label in uniformity_hints(file.document, span)
            )
        costs = cost_hints_for(server.live, file, span) if server.option("inlayHints.costs") is not False else None
        return _with_costs(server, file, span, hints, costs) if costs else hints
