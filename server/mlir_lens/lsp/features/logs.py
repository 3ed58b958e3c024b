"""Our requests about a log of passes on disk. docs/logs.md describes them."""

from concurrent.futures import Future
from functools import cache
from typing import TYPE_CHECKING, Any

from pygls.exceptions import JsonRpcInvalidParams

from mlir_lens.lsp.client_file import path_of
from mlir_lens.lsp.features.preview import as_json
from mlir_lens.lsp.server import Server

if TYPE_CHECKING:
    from pathlib import Path

    from mlir_lens.workspace.explored_logs import ExploredLogs, Question

_REQUESTS = ("Passes", "Symbols", "Changes", "Dump", "Extract", "Diff", "Origin", "Fate", "Source")


def _question(request: str, params: dict[str, Any], folders: "list[Path]") -> "Question":
    from mlir_lens.workspace import explored_logs as answers

    match request, {"symbol": None, "done": 0, **params}:
        case "Passes", _:
            return lambda log, _: answers.passes(log)
        case "Symbols", _:
            return lambda log, _: answers.symbols(log)
        case "Changes", {"done": int(done), "symbol": str() | None as symbol} if done >= 0:
            return lambda log, _: answers.changes(log, done, symbol)
        case "Dump" | "Extract", {"number": int(number)}:
            return lambda log, _: answers.text(log, number, is_extracted=request == "Extract")
        case "Diff", {"number": int(number), "symbol": str() | None as symbol}:
            return lambda log, _: answers.diff(log, number, symbol)
        case "Origin" | "Fate", {"number": int(number), "offset": int(offset)}:
            return lambda log, progress: answers.traced(log, progress, number, offset, is_forward=request == "Fate")
        case "Source", {"number": int(number), "offset": int(offset)}:
            return lambda log, _: answers.source(log, number, offset, folders)
    raise JsonRpcInvalidParams(f"the parameters do not fit mlirLens/log{request}")


def register(server: Server) -> None:
    @cache
    def logs() -> "ExploredLogs":
        from mlir_lens.workspace.explored_logs import ExploredLogs  # most sessions have no log

        return ExploredLogs(server.live.scheduler)

    def add(request: str) -> None:
        @server.feature(f"mlirLens/log{request}")
        def answer(params: Any) -> Future[Any]:
            match given := as_json(params):
                case {"uri": str(uri)} if (path := path_of(uri)) and "\0" not in str(path):
                    question = _question(request, given, [path.parent, *server.live.folders])
                    return logs().ask(path, given.get("revision"), question)
            raise JsonRpcInvalidParams("expected the uri of a file or folder")

    for request in _REQUESTS:
        add(request)
