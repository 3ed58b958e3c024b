"""Prints the IR of a chunk as mlir-opt's printing flags ask."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Any

from mlir_lens import ir
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.problems import span_of
from mlir_lens.ir import Attribute, Location, Operation, Value
from mlir_lens.ir.cloning import Cloner
from mlir_lens.ir.elements import DenseElementsAttr, DenseResourceAttr, SparseElementsAttr
from mlir_lens.ir.kinds import NO_ATTRIBUTES
from mlir_lens.ir.locations import DeferredLoc, FileLoc, UnknownLoc
from mlir_lens.passes.reproducers import without_reproducer
from mlir_lens.syntax.printing.printer import Naming, Printer
from mlir_lens.syntax.printing.whole_printer import print_program
from mlir_lens.syntax.tree.items import MetadataItem, OpItem
from mlir_lens.text.buffer import Buffer


class _LocationAliases:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._of_arguments: set[str] = set()

    def name(self, location: str, *, is_of_an_argument: bool = False) -> str:
        self._of_arguments.update([location] * is_of_an_argument)
        return self._names.setdefault(location, f"#loc{len(self._names) or ''}")

    def around(self, text: str) -> str:
        above, below = (
            "".join(f"{name} = {each}\n" for each, name in self._names.items() if (each in self._of_arguments) is side)
            for side in (True, False)
        )
        return above + text + below


class _LocatingPrinter(Printer):
    def __init__(
        self,
        locate: Callable[[Operation | Value], Location],
        aliases: _LocationAliases | None,
        naming: Naming,
        **more: Any,
    ) -> None:
        super().__init__(naming, **more)
        self._locate, self._aliases = locate, aliases

    def op(self, op: Operation) -> None:
        location = self._locate(op).render(self.show)
        spelled = f"loc({self._aliases.name(location)})" if self._aliases else location
        super().op(op)
        self.write(f" {spelled}")

    def argument(self, value: Value, attributes: Any = NO_ATTRIBUTES) -> str:
        location = self._locate(value).render(self.show)
        if self._aliases:
            self._aliases.name(location, is_of_an_argument=True)
        return f"{super().argument(value, attributes)} {location}"


def _elided(attribute: Attribute, most: int) -> Attribute:
    if isinstance(attribute, ir.ArrayAttr):
        return ir.ArrayAttr(tuple(_elided(each, most) for each in attribute))
    if isinstance(attribute, ir.DictionaryAttr):
        return ir.DictionaryAttr.of({name: _elided(each, most) for name, each in attribute.entries})
    if isinstance(attribute, DenseElementsAttr | SparseElementsAttr) and prod(attribute.type.shape or ()) > most:
        parts = (attribute,) if isinstance(attribute, DenseElementsAttr) else (attribute.indices, attribute.values)
        if any(prod(each.type.shape or ()) > most and len(set(each.stored)) > 1 for each in parts):
            return DenseResourceAttr(attribute.type, "__elided__")
    return attribute


@dataclass(frozen=True)
class Printout:
    chunk: Chunk
    file_name: str
    buffer: Buffer
    """Of the whole file."""
    is_generic: bool = False
    has_aliases: bool = True
    has_locations: bool = False
    most_elements: int | None = None
    keeps_reproducer: bool = True

    def of(self, op: Operation) -> str:
        """With no line end after its last line. Aliases and resources are up to `has_aliases` and `whole`."""
        if self.most_elements is not None:
            op = Cloner().op(op)
            for each in op.walk():
                each.attributes = {name: _elided(value, self.most_elements) for name, value in each.attributes.items()}
        aliases = _LocationAliases()
        locating = partial(_LocatingPrinter, self._location, aliases if self.has_aliases else None)
        printer: Callable[..., Printer] = locating if self.has_locations else Printer
        return print_program(
            op, is_generic=self.is_generic, has_aliases=self.has_aliases, make_printer=printer, framed=aliases.around
        ).removesuffix("\n")

    def whole(self, program: Operation) -> str:
        """With the resources of the chunk."""
        items = (item for item in self.chunk.source.root if isinstance(item, MetadataItem))
        sections = [self.chunk.text[slice(*item.span)] for item in items]
        sections = sections if self.keeps_reproducer else list(filter(None, map(without_reproducer, sections)))
        return "\n".join([self.of(program), "", *sections]) + "\n"

    def _location(self, place: Operation | Value) -> Location:
        """The parser keeps no location of an argument, so one that was written is taken to be that of its op."""
        owner = place if isinstance(place, Operation) else place.raw_owner
        op = owner if isinstance(owner, Operation) else owner and owner.region and owner.region.raw_parent
        item = op.origin if op and isinstance(op.origin, OpItem) else None
        written = (op and op.location) or (item and item.form.location)
        if isinstance(written, DeferredLoc):
            alias = self.chunk.source.alias_named(written.alias)
            return alias.value if alias and isinstance(alias.value, Location) else UnknownLoc()
        if written or (not any(span := span_of(place)) and item is None):
            return written or FileLoc(self.file_name, 0, 0)
        line, column = self.buffer.position(self.chunk.start + span.start)
        return FileLoc(self.file_name, line + 1, column + 1)
