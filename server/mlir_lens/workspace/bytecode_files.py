"""The text of a bytecode file on disk, for an editor. A worker decodes it, since a large one takes seconds."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from mlir_lens.document import Document
from mlir_lens.process import ProcessError
from mlir_lens.project import Project
from mlir_lens.text.encodings import BYTECODE_MAGIC
from mlir_lens.workspace.file import File
from mlir_lens.workspace.live import LiveWorkspace
from mlir_lens.workspace.scheduling import stoppable
from mlir_lens.workspace.workers.pool import Work

Outcome = dict[str, str]
"""It has either a `text`, or the `problem` that there is none for."""


def text_of_bytecode(live: LiveWorkspace[Any], path: Path) -> Future[Outcome]:
    """With the dialects of the file's project. Cancelling the result ends the work."""
    configuration = live.configuration(path)

    def start(project: Project) -> Future[Outcome]:
        empty = File(path, path.name, "", configuration, project).document
        task = partial(_decode, path=path, release=empty.context.number if empty.context.is_named else None)
        work = Work("reading the bytecode", task, empty, configuration.trust, None)
        return stoppable(live.scheduler.in_background(partial(_perform, work), lambda outcome: outcome), work.cancel)

    if configuration.settings.file in (None, *live.projects):
        return start(live.project(configuration))
    loading: Future[Outcome | Future[Outcome]] = live.scheduler.in_background(live.loader(configuration), start)
    return stoppable(loading, lambda: None)


def _perform(work: Work[Outcome]) -> Outcome:
    try:
        return work.perform()
    except ProcessError as error:
        return {"problem": str(error)}


def _decode(empty: Document, path: Path, release: int | None) -> Outcome:
    from mlir_lens.bytecode import BytecodeError, decode  # only a worker needs it

    try:
        if path.exists() and not path.is_file():
            return {"problem": "it is no plain file"}
        with path.open("rb") as file:
            if file.read(len(BYTECODE_MAGIC)) != BYTECODE_MAGIC:
                return {"problem": "it is not MLIR bytecode"}
            content = BYTECODE_MAGIC + file.read()
        return {"text": decode(content, empty.context.under(release) if release else empty.context.unnamed).text}
    except OSError as error:
        return {"problem": f"cannot read it: {error.strerror}"}
    except BytecodeError as error:
        return {"problem": str(error)}
