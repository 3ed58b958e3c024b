"""One program: its text, syntax and IR, kept in step through edits."""

from mlir_lens.document.binder import Binder
from mlir_lens.document.linker import Dirt, Linker
from mlir_lens.document.verdicts import Verdicts
from mlir_lens.ir import Operation
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.source import Source
from mlir_lens.text.edits import Edit


class Chunk:
    """Its offsets count from its own start."""

    def __init__(self, text: str, context: Context, start: int = 0) -> None:
        self.context = context
        self.start = start
        """Where it lies in its document."""
        self.source = Source(context)
        self.module = Operation(context.kind("builtin.module"))
        """Holds the top-level ops, whether or not they are one module themselves."""
        self._linker = Linker(self.source.root, self.module)
        self.scopes = self._linker.scopes
        self.binder = Binder(self._linker)
        self.verdicts = Verdicts(context)
        self.apply(Edit(0, 0, text), text)

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def program(self) -> Operation:
        """The op that mlir-opt works on: the one top-level module, or else one made around all the ops."""
        ops = self.module.regions[0].entry
        return (
            ops._first
            if ops._first and ops._first is ops._last and ops._first.name == "builtin.module"
            else self.module
        )

    def apply(self, edit: Edit, text: str) -> None:
        """`text` is the chunk's text with `edit` made. The IR follows at once; verdicts wait for `settle`."""
        linker = self._linker
        for splices in self.source.apply(edit, text):
            for splice in splices:
                linker.apply(splice)
            self.binder.bind(linker.dirt)
            for scope in list(linker.dirt.unfinished):
                if scope.body in self.scopes:
                    linker.finish(scope)
            self.verdicts.note(linker.dirt)
            linker.dirt = Dirt()
