"""The sections of a file, and the tables that its ops refer to by number."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from mlir_lens.bytecode.stream import Budget, BytecodeError, Damaged, Stream
from mlir_lens.text.encodings import BYTECODE_MAGIC


class Version(IntEnum):
    """Of the format, each named for what it brought."""

    DIALECT_VERSIONS = 1
    NESTED_SECTIONS = 2
    USE_LIST_ORDERS = 3
    OPTIONAL_ARGUMENT_LOCATIONS = 4
    PROPERTIES = 5
    SPARSE_SEGMENT_SIZES = 6


class Section(IntEnum):
    STRINGS = 0
    DIALECTS = 1
    ENTRIES = 2
    ENTRY_SIZES = 3
    OPS = 4
    RESOURCES = 5
    RESOURCE_SIZES = 6
    DIALECT_VERSIONS = 7
    PROPERTIES = 8


class OpName(NamedTuple):
    name: str
    was_registered: bool


class Entry(NamedTuple):
    """A type or an attribute, not yet read."""

    dialect: str
    is_encoded: bool
    """Otherwise it is text."""
    data: Stream


class Resource(NamedTuple):
    owner: str
    key: str
    kind: int
    data: Stream


class Tables:
    def __init__(self, content: bytes) -> None:
        file = Stream(content, len(BYTECODE_MAGIC), len(content))
        self.size = len(content)
        self._budget = Budget(self.size)
        self.version = file.number()
        if self.version > max(Version):
            raise BytecodeError(f"this bytecode has version {self.version}, and the newest we know is {max(Version)}")
        self.producer = bytes(iter(file.byte, 0)).decode("utf-8", "replace")
        self._sections: dict[int, Stream] = {}
        while file.left:
            identity, section = file.section()
            if identity > max(Section) or self._sections.setdefault(identity, section) is not section:
                raise file.damaged(f"section {identity} is unknown or repeated")
        self.strings = _strings(self.section(Section.STRINGS))
        dialects = self.section(Section.DIALECTS)
        self._dialects = list(dialects.many(lambda: self._dialect(dialects)))
        self.op_names = list(self._op_names(dialects))
        self.attributes, self.types = self._entries()
        self.properties = self._properties() if Section.PROPERTIES in self._sections else []
        self.external_resources: list[Resource] = []
        self.dialect_resources: list[Resource] = []
        if Section.RESOURCE_SIZES in self._sections:
            self._read_resources()

    def section(self, identity: Section) -> Stream:
        if identity not in self._sections:
            raise Damaged(f"it has no section of {identity.name.lower().replace('_', ' ')}")
        return self._sections[identity].again()

    def _string(self, stream: Stream, index: int | None = None) -> str:
        return stream.choose(self.strings, "string", index)

    def _dialect(self, stream: Stream) -> str:
        index, has_version = stream.flagged() if self.version >= Version.DIALECT_VERSIONS else (stream.number(), False)
        if has_version:
            stream.section()
        return self._string(stream, index)

    def _grouped(self, stream: Stream) -> Iterator[str]:
        """The dialect of each item that is left in the stream. The caller reads the item."""
        while stream.left:
            dialect = stream.choose(self._dialects, "dialect")
            for _ in range(stream.count()):
                yield dialect

    def _op_names(self, stream: Stream) -> Iterator[OpName]:
        if self.version >= Version.OPTIONAL_ARGUMENT_LOCATIONS:
            stream.count()
        for dialect in self._grouped(stream):
            index, was_registered = stream.flagged() if self.version >= Version.PROPERTIES else (stream.number(), False)
            mnemonic = self._string(stream, index)
            name = f"{dialect}.{mnemonic}" if mnemonic else dialect
            self._budget.spend(len(name))
            yield OpName(name, was_registered)

    def _entries(self) -> tuple[list[Entry], list[Entry]]:
        sizes, data = self.section(Section.ENTRY_SIZES), self.section(Section.ENTRIES)
        attribute_count, type_count = sizes.count(), sizes.count()
        entries = []
        for dialect in self._grouped(sizes):
            size, is_encoded = sizes.flagged()
            entries.append(Entry(dialect, is_encoded, data.part(size)))
        if len(entries) != attribute_count + type_count:
            raise sizes.damaged("the types and attributes are miscounted")
        return entries[:attribute_count], entries[attribute_count:]

    def _properties(self) -> list[Stream]:
        stream = self.section(Section.PROPERTIES)
        return list(stream.many(lambda: stream.part(stream.number()))) if stream.left else []

    def _read_resources(self) -> None:
        sizes, data = self.section(Section.RESOURCE_SIZES), self.section(Section.RESOURCES)

        def resource(owner: str) -> Resource:
            key, size = self._string(sizes), sizes.number()
            return Resource(owner, key, sizes.byte(), data.part(size))

        for _ in range(sizes.count()):
            owner = self._string(sizes)
            self.external_resources += [resource(owner) for _ in range(sizes.count())]
        self.dialect_resources += map(resource, self._grouped(sizes))


def _strings(stream: Stream) -> list[str]:
    """Their sizes are listed backwards, and count a final NUL."""
    sizes = stream.many(stream.number)
    strings = [stream.take(size)[:-1].decode("utf-8", "surrogateescape") for size in reversed(sizes)]
    stream.finish()
    return strings
