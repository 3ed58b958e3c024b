"""textDocument/hover"""

from typing import TYPE_CHECKING

from lsprotocol import types

from mlir_lens.ide.markdown import paragraphs
from mlir_lens.ide.running.reports import describe_lanes
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.server import Server
from mlir_lens.workspace.cost_hints import known_cost_hints

if TYPE_CHECKING:
    from mlir_lens.ide.hover import Hover


def _in_a_test(file: ClientFile, offset: int) -> "Hover | None":
    if not file.document.may_be_test:
        return None
    from mlir_lens.ide.check_matches import check_hover  # only a test needs them
    from mlir_lens.ide.run_line_help import run_line_hover

    matched = check_hover(file.test_results, offset) if file.test_results else None
    return matched or run_line_hover(file.document, offset)


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def on_hover(params: types.HoverParams) -> types.Hover | None:
        from mlir_lens.ide.hover import hover  # start-up time counts

        file, offset = server.place(params)
        if (found := _in_a_test(file, offset) or hover(file.document, offset)) is None:
            return None
        report = file.run.report if file.run else None
        costs = (hint.markdown for hint in known_cost_hints(file) if hint.span.touches(offset))
        markdown = paragraphs(*costs, found.markdown, describe_lanes(file.document, offset, report) if report else None)
        formats = server.client_supports("text_document.hover.content_format", [types.MarkupKind.Markdown])
        kind = types.MarkupKind.Markdown if types.MarkupKind.Markdown in formats else types.MarkupKind.PlainText
        return types.Hover(types.MarkupContent(kind, markdown), file.positions.range(found.span))
