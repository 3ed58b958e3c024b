"""The builtin locations."""

from collections.abc import Callable
from enum import IntEnum

from mlir_lens.bytecode.fields import Fields, Piece, with_commas
from mlir_lens.ir import Attribute, Show
from mlir_lens.ir.attributes import quote
from mlir_lens.ir.interning import interned
from mlir_lens.ir.locations import FileLoc, UnknownLoc


class _Code(IntEnum):
    CALL_SITE = 10
    POINT = 11
    FUSED = 12
    FUSED_WITH_METADATA = 13
    NAME = 14
    UNKNOWN = 15
    RANGE = 22


@interned
class _Composite(Attribute):
    """Unlike the locations of `ir`, it may show those inside it by their aliases."""

    pieces: tuple[Piece, ...]
    """What is not text is a location, unless it follows a `<`."""

    def render(self, show: Show) -> str:
        texts = [""]
        for piece in self.pieces:
            text = piece if isinstance(piece, str) else show(piece)
            texts.append(text[len("loc(") : -1] if text.startswith("loc(") and texts[-1] != "<" else text)
        return f"loc({''.join(texts)})"


def read(f: Fields, code: int) -> Attribute | None:
    pieces: tuple[Piece, ...]
    match code:
        case _Code.UNKNOWN:
            return UnknownLoc()
        case _Code.POINT | _Code.RANGE:
            return _in_a_file(f, code)
        case _Code.CALL_SITE:
            pieces = "callsite(", f.attribute(), " at ", f.attribute(), ")"
        case _Code.NAME:
            pieces = quote(f.name()), "(", f.attribute(), ")"
        case _Code.FUSED | _Code.FUSED_WITH_METADATA:
            members = with_commas(f.many(f.attribute))
            metadata: tuple[Piece, ...] = () if code == _Code.FUSED else ("<", f.attribute(), ">")
            pieces = "fused", *metadata, "[", *members, "]"
        case _:
            return None
    return _Composite(pieces)


def position(f: Fields, nested: Callable[[], FileLoc | None]) -> FileLoc | None:
    """`nested` reads a location inside this one."""
    match code := f.number():
        case _Code.POINT | _Code.RANGE:
            return _in_a_file(f, code)
        case _Code.CALL_SITE:
            return nested() or nested()
        case _Code.NAME:
            f.number()
            return nested()
        case _Code.FUSED | _Code.FUSED_WITH_METADATA:
            return next(filter(None, (nested() for _ in range(f.count()))), None)
    return None


def _in_a_file(f: Fields, code: int) -> FileLoc:
    file = f.name()
    match f.many(lambda: f.number() % 2**32, 2 if code == _Code.POINT else None):
        case ():
            return FileLoc(file, 0)
        case (line,):
            return FileLoc(file, line)
        case (line, column):
            return FileLoc(file, line, column)
        case (line, column, end_column):
            return FileLoc(file, line, column, (line, end_column))
        case (line, column, end_line, end_column):
            return FileLoc(file, line, column, (end_line, end_column))
    raise f.damaged("a location has too many numbers")
