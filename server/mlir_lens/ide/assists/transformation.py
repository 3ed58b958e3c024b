"""An assist that runs the code of a pass on a copy of the IR."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mlir_lens.document.rewriting.attempts import CannotRewrite, attempt, require_no_errors
from mlir_lens.document.rewriting.draft import Draft, outermost_below_modules
from mlir_lens.document.rewriting.rereading import checked_edits
from mlir_lens.ide.assists.site import Site
from mlir_lens.ide.lowerings import text_length
from mlir_lens.ir import Operation
from mlir_lens.passes.policy import IN_PLACE
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.releases import BASE
from mlir_lens.text.edits import Edit


@dataclass(frozen=True)
class Transformation:
    site: Site
    name: str
    title: str
    subject: Operation
    change: Callable[[Operation, Rewriter], None]
    """Is given the copy of the subject. It refuses by a `PassError` or a `Refusal`."""
    needs: Callable[[Operation], Sequence[Operation]] = lambda subject: ()
    """The other symbols that the change must see whole."""
    family: str = "gpu"

    @property
    def kind(self) -> str:
        return f"refactor.rewrite.{self.family}.{self.name}"

    def _changed(self) -> Draft:
        chunk = self.site.chunk
        require_no_errors(chunk, [outermost_below_modules(self.subject)])
        if needed := self.needs(self.subject):
            require_no_errors(chunk, needed)
        draft = Draft(chunk, [self.subject, *needed])
        with attempt(draft, self.subject):
            self.change(draft.copy_of(self.subject), Rewriter(chunk.context.under(BASE), IN_PLACE))
        return draft

    def edits(self) -> list[Edit]:
        """In the document's offsets. Raises `CannotRewrite`."""
        return checked_edits(self._changed(), self.site.document.buffer.newline)

    def obstacle(self, *, most_text: int) -> str | None:
        """Why it cannot work. It is tried only where it has to copy no more text than `most_text`."""
        copied = outermost_below_modules(self.subject)
        try:
            if text_length([copied]) <= most_text:
                self._changed()
            else:
                require_no_errors(self.site.chunk, [copied])
        except CannotRewrite as refusal:
            return str(refusal)
        return None
