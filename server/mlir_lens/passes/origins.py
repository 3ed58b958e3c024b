"""Where the text of an op is, for the lowerings that put that into the program, as a failed assertion's message."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from mlir_lens.ir import Location, Operation
from mlir_lens.ir.locations import FileLoc
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.buffer import Buffer

_source: ContextVar[tuple[str, Buffer, int] | None] = ContextVar("source", default=None)


@contextmanager
def reading_from(name: str, buffer: Buffer, chunk_start: int) -> Iterator[None]:
    token = _source.set((name, buffer, chunk_start))
    try:
        yield
    finally:
        _source.reset(token)


def source_in_force() -> tuple[str, Buffer, int] | None:
    """What `reading_from` was given."""
    return _source.get()


def location_of(op: Operation) -> Location | None:
    """Its own `loc(...)`, or else the place of its text."""
    if op.location or not (source := _source.get()) or not isinstance(op.origin, OpItem):
        return op.location
    name, buffer, chunk_start = source
    line, column = buffer.position(chunk_start + op.origin.name_span.start)
    return FileLoc(name, line + 1, column + 1)
