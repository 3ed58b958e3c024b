"""Where no release is named, each item is read as the first release that can read it."""

from collections.abc import Callable
from typing import TypeVar

from mypy_extensions import mypyc_attr

from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.grammars.op_parser import Doubt, OpParser
from mlir_lens.syntax.grammars.trail import Borrowed
from mlir_lens.syntax.tree.items import Body
from mlir_lens.text.edits import Span

_Read = TypeVar("_Read")

UNDEFINED_ALIAS = "undefined symbol alias id"


@mypyc_attr(allow_interpreted_subclasses=True)
class ChoosingParser(OpParser):
    def __init__(self, text: str, context: Context) -> None:
        super().__init__(text, context)
        self.text_context = context
        """While an item is tried as another release's, `context` is that one's."""
        self._bodies: list[tuple[int, Body]] = []
        """Of the op being read, each with its start."""
        self.was_left_open = False
        """Of the last op that was read tolerantly."""

    def in_any_release(self, read: Callable[[], _Read], name: str = "") -> _Read:
        """If none can read it, the error is that of the one which gets furthest. `name` is the op's."""
        own = self.text_context
        if own.is_named:
            return read()
        start, traces, dialect = self.last_end, len(self.trail), self.default_dialect
        self.heeds_doubts = True
        try:
            return read()
        except ParseError as error:
            if error.diagnostic is None or error.diagnostic.message.startswith(UNDEFINED_ALIAS):
                raise
            refusal, is_doubt = error.diagnostic, isinstance(error, Doubt)
            place = Span(refusal.span.start, refusal.span.start)
            best, reached = own, self.pos
        finally:
            self.heeds_doubts = False

        def again(context: Context, *, heeds_doubts: bool) -> _Read:
            self.rewind(start)
            self.forget_since(traces)
            self.mentions = {at: text for at, text in self.mentions.items() if at < start}
            self._bodies, self.prefix, self.default_dialect = [], "", dialect
            self.context, self.heeds_doubts = context, heeds_doubts
            try:
                return read()
            finally:
                self.context, self.heeds_doubts = own, False

        for other in own.alternatives():
            try:
                result = again(other, heeds_doubts=True)
            except ParseError as error:
                if error.diagnostic is None and not is_doubt and other.definition(name):
                    best, reached = other, len(self.text)  # we cannot read its syntax, so it may accept this
                elif self.pos > reached and not is_doubt and error.diagnostic:
                    best, reached = other, self.pos
            else:
                self.trail.append(Borrowed(place, other.number, refusal.message))
                return result
        result = again(best, heeds_doubts=False)
        if best is not own:
            self.trail.append(Borrowed(place, best.number, refusal.message))
        return result
