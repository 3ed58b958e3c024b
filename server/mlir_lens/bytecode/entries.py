"""The types and attributes of a file. Each is read when it is first named."""

import itertools
import re
from collections.abc import Callable, Mapping
from typing import Any

from mlir_lens import ir
from mlir_lens.bytecode.encodings import ATTRIBUTES, TYPES, locations
from mlir_lens.bytecode.fields import Fields
from mlir_lens.bytecode.stream import Budget, BytecodeError, Stream, UnknownEncoding
from mlir_lens.bytecode.tables import Entry, Tables
from mlir_lens.ir import Attribute, Type
from mlir_lens.ir.attributes import spell_name
from mlir_lens.ir.floats import FORMATS
from mlir_lens.ir.locations import FileLoc
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN
from mlir_lens.syntax.limits import MAX_ALIAS_DEPTH

_IDENTITY = re.compile(rf"{STRING_PATTERN}|\bdistinct\[(?P<number>[0-9]+)\]")


class Entries:
    def __init__(self, tables: Tables, context: Context) -> None:
        self.tables, self.context = tables, context
        self.budget = Budget(tables.size)
        self._identities = itertools.count()
        self._known: dict[tuple[object, Entry], tuple[Any, int]] = {}
        """Each with the number of levels inside it."""
        self._open: dict[tuple[object, Entry], int] = {}
        """Those being read, outermost first, each with the levels found inside it so far."""

    def attribute(self, user: Stream, index: int | None = None) -> Attribute:
        attribute: Attribute = self._once(self._attribute, user.choose(self.tables.attributes, "attribute", index))
        return attribute

    def type(self, user: Stream, index: int | None = None) -> Type:
        type: Type = self._once(self._type, user.choose(self.tables.types, "type", index))
        return type

    def position(self, user: Stream) -> FileLoc | None:
        """The place in a source file that a location names first. Nothing else of it has to be readable."""
        position: FileLoc | None = self._once(self._position, user.choose(self.tables.attributes, "attribute"))
        return position

    def new_identity(self) -> int:
        return next(self._identities)

    def _once(self, read: Callable[[Entry], object], entry: Entry) -> Any:
        key = read, entry
        if key not in self._known:
            if key in self._open:
                raise entry.data.damaged("a type or an attribute contains itself")
            _check_depth(len(self._open))
            self._open[key] = 0
            self._known[key] = read(entry), _check_depth(self._open.pop(key))
        value, depth = self._known[key]
        if self._open:
            outer = next(reversed(self._open))
            self._open[outer] = max(self._open[outer], depth + 1)
        return value

    def _attribute(self, entry: Entry) -> object:
        return (
            self._decoded(entry, ATTRIBUTES, "an attribute") if entry.is_encoded else ir.OpaqueAttr(self._text(entry))
        )

    def _type(self, entry: Entry) -> object:
        if entry.is_encoded:
            return self._decoded(entry, TYPES, "a type")
        return ir.FloatType(text) if (text := self._text(entry)) in FORMATS else ir.OpaqueType(text)

    def _position(self, entry: Entry) -> FileLoc | None:
        if not entry.is_encoded or entry.dialect != "builtin":
            return None
        fields = Fields(entry.data, self)
        return locations.position(fields, lambda: self.position(fields))

    def _decoded(self, entry: Entry, readers: Mapping[str, Callable[[Fields], object]], what: str) -> object:
        fields, read = Fields(entry.data, self), readers.get(entry.dialect)
        if read is None or (value := read(fields)) is None or fields.left:
            raise UnknownEncoding(
                f"{what} of the dialect '{spell_name(entry.dialect)}' is in an encoding of that dialect's own, which "
                f"we do not know (at byte {entry.data.pos}); the compiler that wrote this bytecode can print it as text"
            )
        return value

    def _text(self, entry: Entry) -> str:
        """Each is printed by itself, so its `distinct[0]` is not that of another."""
        data = entry.data.again().take(entry.data.left)
        text = data[:-1].decode("utf-8", "replace")
        if not text or data.find(0) != len(data) - 1 or "\ufffd" in text:
            raise entry.data.damaged("a type or an attribute is not text")
        if "distinct[" not in text or not self.context.has_dialect(entry.dialect):
            return text
        identities: dict[str, int] = {}

        def renumbered(found: re.Match[str]) -> str:
            number = found["number"]
            if number and number not in identities:
                identities[number] = self.new_identity()
            return f"distinct[{identities[number]}]" if number else found[0]

        return _IDENTITY.sub(renumbered, text)


def _check_depth(depth: int) -> int:
    if depth > MAX_ALIAS_DEPTH:
        raise BytecodeError(f"this bytecode nests types or attributes more than {MAX_ALIAS_DEPTH:,} levels deep")
    return depth
