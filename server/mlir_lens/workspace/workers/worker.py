"""The child process. It keeps the last document, so that the next order costs only what has changed."""

import logging
import os
import pickle
import sys
from contextlib import suppress
from typing import BinaryIO

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.interpreter import prepare_own_process
from mlir_lens.project import Project
from mlir_lens.project.context import ProjectContext
from mlir_lens.project.plugins import load_plugins
from mlir_lens.text.edits import difference
from mlir_lens.trust import acting_with
from mlir_lens.workspace.workers.pool import Dialects, Order, Step


def _serve(orders: BinaryIO, replies: BinaryIO) -> None:
    def send(reply: object) -> None:
        replies.write(pickle.dumps(reply))
        replies.flush()

    def tell(done: int, total: int) -> None:
        send(Step(done, total))

    document = Document("", dialects.upstream())
    while True:
        message: Order | Dialects = pickle.load(orders)
        if isinstance(message, Dialects):
            base = dialects.upstream_with(load_plugins(message.plugins).plugins)
            for plugin in base.plugins:
                plugin.on_fault = send
            project = Project(ProjectContext(base, message.imported) if message.imported else base)
            document = Document("", project.context_for(message.release))
            continue
        if message.name != document.name:
            document = Document(message.text, document.context, name=message.name)
        elif message.text != document.text:
            document.apply(difference(document.text, message.text))
        document.chips, document.ignored, document.overruled = message.chips, message.ignored, message.overruled
        with acting_with(message.trust):
            send(message.task(document, tell) if message.tells_steps else message.task(document))


if __name__ == "__main__":
    prepare_own_process()
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError):
        _serve(sys.stdin.buffer, output)
    os._exit(0)
