"""Where the text of an op is, for the lowerings that put that into the program, as a failed assertion's message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from mlir_lens.ir import Location, Operation
from mlir_lens.ir.locations import FileLoc
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.buffer import Buffer

_locate: ContextVar[Callable[[OpItem], Location] | None] = ContextVar("locate", default=None)


@contextmanager
def reading_from(name: str, buffer: Buffer, chunk_start: int) -> Iterator[None]:
    def locate(item: OpItem) -> Location:
        line, column = buffer.position(chunk_start + item.name_span.start)
        return FileLoc(name, line + 1, column + 1)

    token = _locate.set(locate)
    try:
        yield
    finally:
        _locate.reset(token)


def location_of(op: Operation) -> Location | None:
    """Its own `loc(...)`, or else the place of its text."""
    locate = _locate.get()
    return op.location or (locate(op.origin) if locate and isinstance(op.origin, OpItem) else None)
