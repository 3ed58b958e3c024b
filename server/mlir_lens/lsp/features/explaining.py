"""Explaining a pipeline: the action on a RUN line, the command that it runs, and the quick fix afterwards."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from mlir_lens.checks.run_lines import RunLines, directives_in
from mlir_lens.lsp import diagnostics
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.features.code_actions import workspace_edit
from mlir_lens.lsp.features.preview import Json, place, preview_request
from mlir_lens.lsp.progress import Bar
from mlir_lens.lsp.server import Server
from mlir_lens.text.edits import Span

if TYPE_CHECKING:  # the passes take long to import, so they wait for the first request
    from mlir_lens.ide.explained_pipelines import Explained

EXPLAIN = "mlirLens.explainPipeline"
_TITLE = "Explain what keeps this pipeline from LLVM IR"


def _run_line_at(file: ClientFile, offset: int) -> Json | None:
    """As the preview names it."""
    buffer = file.document.buffer
    if not any(directives_in(buffer.line_text(line := buffer.line_of(offset)))):
        return None
    from mlir_lens.ide.preview.run_lines import run_lines

    text = file.document.text
    commands = RunLines(text).commands
    here = [each for each in commands if any(buffer.line_of(part.start) == line for part in each.directives)]
    own = run_lines(f"// RUN: {here[0].expanded}") if here else []
    texts = [each.text for each in run_lines(text)]
    return {"runLine": texts.index(own[0].text), "runLines": texts} if own and own[0].text in texts else None


def _actions(server: Server, file: ClientFile, span: Span) -> Iterator[types.CodeAction]:
    kind = types.CodeActionKind.QuickFix
    here = [each for each in file.explained if each.span.start <= span.end and span.start <= each.span.end]
    for fix in here[0].fixes if here else ():
        shown = [diagnostics.converted(file, each) for each in here]
        yield types.CodeAction(fix.title, kind, shown, edit=workspace_edit(server, file, fix.edits))
    if not here and (line := _run_line_at(file, span.start)):
        params = {"textDocument": {"uri": file.uri}, "position": file.positions.position(span.start), "view": "run"}
        yield types.CodeAction(_TITLE, kind, command=types.Command(_TITLE, EXPLAIN, arguments=[params | line]))


def _finish(server: Server, file: ClientFile, found: "Explained") -> Json:
    file.explained = found.diagnostics
    server.live.show(file)
    server.show(found.message, types.MessageType.Info if found.status == "works" else types.MessageType.Warning)
    return {"status": found.status, "message": found.message, "flags": found.flags}


def register(server: Server) -> None:
    server.fix_sources.append(partial(_actions, server))

    @server.command(EXPLAIN)
    def on_explain(*arguments: Any) -> Future[Json]:
        from mlir_lens.ide.explained_pipelines import explained
        from mlir_lens.project.opt_programs import outside_opt

        file, offset = place(server, params := arguments[0] if arguments else {})
        if (request := preview_request({"view": "run", **params}, offset)).view not in ("run", "pipeline"):
            raise JsonRpcInvalidParams("view must be run or pipeline")
        configuration = server.live.configure(file)
        compiler = outside_opt(file.project, configuration.trust, file.release.number if file.release else None)
        task = partial(explained, request=request, chips=configuration.chips, compiler=compiler)
        answer = server.live.in_a_worker(file, "the explanation", task, partial(_finish, server, file))
        bar = Bar(server, "Trying pipelines")
        answer.add_done_callback(lambda _: bar.end())
        return answer
