"""The logs that an editor explores. They are read from disk, on threads of their own, and are no documents."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from mlir_lens.logs import LogError
from mlir_lens.logs.diff import Shown, rows_of
from mlir_lens.logs.extraction import document_text, extracted
from mlir_lens.logs.index import Progress, dumps_in
from mlir_lens.logs.log import Log
from mlir_lens.logs.storage import revision_of
from mlir_lens.logs.tracing import op_at, source_of, trace
from mlir_lens.logs.wording import dump_as_json, step_as_json
from mlir_lens.trust import is_remote
from mlir_lens.workspace.scheduling import Scheduler, stoppable

Json = dict[str, object]
Question = Callable[[Log, Progress], Json]

_MOST_LOGS = 3
_SECONDS_A_BATCH = 0.15
"""A diff waits for the batch of marks that is in progress."""


class ExploredLogs:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._logs: dict[Path, tuple[str, Log]] = {}
        self._lock = threading.Lock()

    def ask(self, path: Path, revision: str | None, question: Question) -> Future[Json]:
        """About that revision of the log, or else the one on disk. What goes wrong is answered as a `problem`."""
        is_cancelled = threading.Event()

        def progress(done: int, total: int) -> None:
            if is_cancelled.is_set():
                raise LogError("the request was cancelled")

        def work() -> Json:
            with self._lock:
                try:
                    current, log = self._opened(path, revision, progress)
                    return {**question(log, progress), "revision": current}
                except LogError as error:
                    return {"problem": str(error)}

        return stoppable(self._scheduler.in_background(work, lambda answer: answer), is_cancelled.set)

    def _opened(self, path: Path, revision: str | None, progress: Progress) -> tuple[str, Log]:
        known = self._logs.get(path)
        if known is None or known[0] != revision:
            current = revision_of(path)
            if revision not in (None, current):
                raise LogError("the log has changed since it was read")
            if known is None or known[0] != current:
                known = current, Log(dumps_in(path, progress))
        self._logs.pop(path, None)
        self._logs[path] = known
        if len(self._logs) > _MOST_LOGS:
            del self._logs[next(iter(self._logs))]
        return known


def passes(log: Log) -> Json:
    dumps = [
        {**dump_as_json(dump), "partner": (other := log.partners.get(dump)) and other.number} for dump in log.dumps
    ]
    return {"dumps": dumps}


def symbols(log: Log) -> Json:
    """Those that passes run on, and the functions of a few modules from all through the log."""
    modules = [dump for dump in log.dumps if dump.is_module]
    found = {dump.subject.symbol for dump in log.dumps}
    for dump in (*modules[:: len(modules) // 8 + 1], *modules[-1:]):
        found |= {part.identity.symbol for part in log.read(dump).root.walk() if part.identity.is_function}
    return {"symbols": sorted(filter(None, found))}


def changes(log: Log, done: int, symbol: str | None) -> Json:
    """The next batch."""
    batch, deadline = [], time.monotonic() + _SECONDS_A_BATCH
    for dump in log.quickest_order[done:]:
        if change := log.change(dump) if symbol is None else log.function_change(dump, symbol):
            batch.append({"number": dump.number, **change._asdict()})
        done += 1
        if time.monotonic() > deadline:
            break
    return {"changes": batch, "done": done, "total": len(log.dumps)}


def text(log: Log, number: int, *, is_extracted: bool) -> Json:
    dump = log.dump(number)
    return {"text": extracted(log, dump) if is_extracted else document_text(log.read(dump))}


def diff(log: Log, number: int, symbol: str | None) -> Json:
    """Both sides start with the dump's header, so that neither gets errors for being part of a program."""
    rows = rows_of(log, dump := log.dump(number), symbol)
    header = Shown(log.read(dump).lines[0], number, 0)

    def side(at: int) -> Json:
        lines = [header, *(line for row in rows if (line := row[at]))]
        return {"text": "".join(f"{line.text}\n" for line in lines), "origins": [[*line[1:]] for line in lines]}

    return {"before": side(0), "after": side(1)}


def traced(log: Log, progress: Progress, number: int, offset: int, *, is_forward: bool) -> Json:
    steps = trace(log, op_at(log, log.dump(number), offset), is_forward=is_forward, progress=progress)
    return {"steps": list(map(step_as_json, steps))}


def source(log: Log, number: int, offset: int, folders: list[Path]) -> Json:
    """A relative path starts at one of the folders."""
    places = source_of(op_at(log, log.dump(number), offset))
    return {"places": [{**place._asdict(), "uri": _uri_of(place.file, folders)} for place in places]}


def _uri_of(name: str, folders: list[Path]) -> str | None:
    for folder in () if is_remote(name) else folders:
        with suppress(OSError, ValueError):
            if (folder / name).is_file():
                return Path(os.path.normpath(folder / name)).as_uri()
    return None
