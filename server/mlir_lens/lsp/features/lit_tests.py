"""Lit tests: the lens with a RUN line's result, what a directive matches in a preview, and a whole run on request."""

from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from mlir_lens.ide import Refused
from mlir_lens.lsp.client_file import ClientFile, path_of
from mlir_lens.lsp.features.preview import Json, as_json, place
from mlir_lens.lsp.server import Server
from mlir_lens.project import Project
from mlir_lens.text.encodings import NOT_UTF8
from mlir_lens.workspace.scheduling import stoppable

if TYPE_CHECKING:  # only a test needs it
    from mlir_lens.lit_tests.running import Verdict

MATCHED_LINES = "mlirLens/matchedLines"
RUN_TEST = "mlirLens/runTest"
_LONGEST_TITLE = 160


def _lenses(file: ClientFile) -> list[types.CodeLens]:
    return [
        types.CodeLens(file.positions.range(each.span), types.Command(each.message[:_LONGEST_TITLE], ""))
        for each in file.test_summaries
    ]


def _text_of(server: Server, uri: str) -> str:
    if file := server.live.files.get(uri):
        return file.given_buffer.text
    if (path := path_of(uri)) is None or not path.is_file():
        raise Refused("it is no file")
    try:
        return path.read_bytes().decode()
    except (OSError, UnicodeDecodeError) as error:
        raise Refused(f"cannot read it: {error.strerror}" if isinstance(error, OSError) else NOT_UTF8) from None


def _report(file: ClientFile, verdict: "Verdict") -> Json:
    from mlir_lens.lit_tests.failures import named

    problems = [{"range": file.positions.range(each.span), "message": each.message} for each in verdict.problems]
    source = verdict.runner or named(verdict.sources)
    return {"status": verdict.status.value, "problems": problems, "source": source, "log": verdict.log}


def _run(server: Server, uri: str) -> Json | Future[Json]:
    """On a file of its own, so that an edit does not end the run."""
    from mlir_lens.lit_tests.suites import run_in_its_suite

    try:
        file = ClientFile(types.TextDocumentItem(uri, "mlir", 0, _text_of(server, uri)), server.encoding)
    except Refused as refusal:
        return {"status": "failed", "problems": [{"message": str(refusal)}], "source": "", "log": ""}
    live = server.live
    configuration = file.project_configuration = live.configure(file)

    def start(project: Project) -> Json | Future[Json]:
        file.join(project)
        task = partial(run_in_its_suite, setup=file.test_setup(may_execute=True))
        return live.in_a_worker(file, "running the test", task, partial(_report, file))

    if configuration.settings.file in (None, *live.projects):
        return start(live.project(configuration))
    return stoppable(live.scheduler.in_background(live.loader(configuration), start), lambda: None)


def register(server: Server) -> None:
    server.lens_sources.append(_lenses)

    @server.feature(MATCHED_LINES)
    def on_matched_lines(params: Any) -> list[int] | Future[list[int]]:
        file, offset = place(server, params := as_json(params))
        if not isinstance(preview := params.get("preview"), str):
            raise JsonRpcInvalidParams("preview must be a string")
        if not file.test_results:
            return []
        from mlir_lens.ide.check_matches import lines_in_preview

        line = file.document.buffer.line_span(file.document.buffer.line_of(offset))
        return server.live.scheduler.in_background(partial(lines_in_preview, file.test_results, line, preview), list)

    @server.feature(RUN_TEST)
    def on_run_test(params: Any) -> Json | Future[Json]:
        match as_json(params):
            case {"textDocument": {"uri": str(uri)}}:
                return _run(server, uri)
        raise JsonRpcInvalidParams("expected a textDocument")
