"""An editor with no protocol."""

import time

from mlir_lens.text.edits import Edit
from mlir_lens.workspace.editor import Editor
from mlir_lens.workspace.live import LiveWorkspace
from mlir_lens.workspace.open_file import OpenFile


class PlainEditor(Editor):
    def __init__(self, **options):
        self.workspace = LiveWorkspace(self, **options)
        self.told, self.shown = [], {}

    def tell(self, severity, message):
        self.told.append(message)

    def withheld(self, programs, settings_file):
        self.told += programs

    def show_diagnostics(self, file):
        self.shown[file] = [*file.shown, *file.compiler_news()]

    def open(self, path, text=None):
        file = OpenFile(path.as_uri(), path, path.read_text() if text is None else text, 1)
        self.workspace.add(file)
        return file

    def replace(self, file, old, new):
        start = file.given_buffer.text.index(old)
        file.change([Edit(start, start + len(old), new)], file.version + 1)

    def until(self, condition):
        scheduler, deadline = self.workspace.scheduler, time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            if not scheduler.is_idle:
                scheduler.run_next()
            elif not self.workspace.work():
                time.sleep(0.005)

    def flagged(self, file):
        """The texts under its diagnostics, once it is analysed."""
        self.until(lambda: file.is_warned)
        return [file.document.buffer.slice(*each.span) for each in self.shown[file]]

    def result(self, answer):
        self.until(answer.done)
        return answer.result()
