"""Show Layout: the request for a client's own view, and an action whose command opens the drawing as text."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lsprotocol import types

from mlir_lens.files import write_whole
from mlir_lens.ide import Refused
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.features.preview import Json, as_json, place
from mlir_lens.lsp.server import Server
from mlir_lens.text.edits import Span

LAYOUT = "mlirLens/layout"
COMMAND = "mlirLens.layout"


def _actions(file: ClientFile, span: Span) -> Iterator[types.CodeAction]:
    from mlir_lens.ide.layouts.asking import types_at  # start-up time counts
    from mlir_lens.passes.patterns import Refusal

    with suppress(Refusal):
        found = types_at(file.document, span.start)
        title = "Show layout" if len(found) == 1 else "Show both layouts"
        params = {"textDocument": {"uri": file.uri}, "position": file.positions.position(span.start)}
        yield types.CodeAction(
            title, types.CodeActionKind.QuickFix, command=types.Command(title, COMMAND, arguments=[params])
        )


def _answer(server: Server, params: object) -> Json:
    from mlir_lens.ide.layouts import describing
    from mlir_lens.ide.layouts.drawing import drawing
    from mlir_lens.ide.layouts.showing import cost_at, shown_at
    from mlir_lens.passes.patterns import Refusal

    file, offset = place(server, params)
    try:
        shown = shown_at(file.document, offset)
    except Refusal as refusal:
        return {"problem": str(refusal)}
    layouts = [describing.as_json(each) | {"summary": describing.summary(each.layout)} for each in shown]
    if len(shown) == 1:
        return {"layouts": layouts, "text": drawing(shown)}
    movement = cost_at(file.document, offset) or describing.movement(shown[0].layout, shown[1].layout)
    return {"layouts": layouts, "movement": movement, "text": drawing(shown, cost=movement)}


class _Pages:
    """A client opens only files for us. They are removed when it shuts the server down."""

    def __init__(self) -> None:
        self._folder: TemporaryDirectory[str] | None = None
        self._count = 0

    def holding(self, text: str) -> Path:
        """Each has a new name, since an editor may not read an open file again."""
        self._folder = self._folder or TemporaryDirectory(prefix="mlir-lens-", ignore_cleanup_errors=True)
        self._count += 1
        write_whole(path := Path(self._folder.name, f"layout-{self._count}.txt"), f"{text}\n".encode())
        return path

    def remove(self) -> None:
        if self._folder:
            self._folder.cleanup()


def register(server: Server) -> None:
    pages = _Pages()
    server.fix_sources.append(_actions)

    @server.feature(LAYOUT)
    def on_layout(params: Any) -> Json:
        return _answer(server, as_json(params))

    @server.command(COMMAND)
    def on_command(*arguments: Any) -> Json:
        if "problem" in (answer := _answer(server, arguments[0] if arguments else None)):
            raise Refused(f"Cannot show a layout: {answer['problem']}")
        if server.client_supports("window.show_document.support"):
            server.window_show_document(
                types.ShowDocumentParams(pages.holding(answer["text"]).as_uri(), take_focus=True)
            )
        else:
            server.show(answer["text"], types.MessageType.Info)
        return answer

    @server.feature(types.SHUTDOWN)
    def on_shutdown(_: None) -> None:
        pages.remove()
