"""The syntax of a text: items, and the bodies of regions that hold further items.

No node holds an absolute offset. Offsets inside an item are its *own* coordinates: they count from its
start, as if its bodies were empty. So an edit changes only the lengths of the items around it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import accumulate
from operator import add
from typing import Any, NamedTuple

from mypy_extensions import mypyc_attr

from mlir_lens.ir import Attribute, Location, Operation, Type
from mlir_lens.ir.kinds import OpKind
from mlir_lens.syntax.grammars.trail import Trace
from mlir_lens.syntax.tree.siblings import Sibling, Siblings
from mlir_lens.text.edits import Span

ANY_DIALECT = "*"
"""The default dialect inside an op whose syntax we do not know."""


class Item(Sibling):
    __slots__ = ("reach", "traces")

    bodies: tuple[Body, ...] = ()
    """In the order of the text."""
    names: tuple[str, ...] = ()
    """The values and blocks that its own text names, in order. An index into it is a *slot*."""

    def __init__(self) -> None:
        self.lead = self.length = 0
        self.reach = 0
        """How far past its end lies the last token that reading it looked at."""
        self.traces: tuple[Trace, ...] = ()

    @property
    def offsets(self) -> tuple[int, ...]:
        """Where each of `names` starts."""
        return ()

    @property
    def body(self) -> Body:
        """The one that holds it."""
        body = self.page.owner
        assert isinstance(body, Body)
        return body

    @property
    def start(self) -> int:
        body = self.body
        return body.start + body.offset_of(self) + self.lead

    @property
    def span(self) -> Span:
        return Span(start := self.start, start + self.length)

    def place(self, own: Span) -> Span:
        """From own coordinates to those of the text."""
        start, end = own.shifted(self.start)
        for body in self.bodies:
            start += body.length if own.start >= body.own_offset else 0
            end += body.length if own.end > body.own_offset or own.start >= body.own_offset else 0
        return Span(start, end)

    def slot_span(self, slot: int) -> Span:
        return self.place(Span(self.offsets[slot], self.offsets[slot] + len(self.names[slot])))

    def content(self) -> tuple[object, ...]:
        """Two items with equal content are interchangeable."""
        return type(self), self.traces, self.names, self.offsets, self.bodies


class Reading(Enum):
    """How an op's text was read."""

    CUSTOM = auto()
    GENERIC = auto()
    TOLERANT = auto()
    """Only its names and regions are known: it is broken, or in a syntax that we do not know."""


class OperandForm(NamedTuple):
    slot: int
    number: int
    type: Type


class RegionForm(NamedTuple):
    is_written: bool
    arguments: tuple[tuple[int, Type], ...]
    """Slots and types. In a tolerant reading they are guesses: each may be a use instead."""


@dataclass(slots=True)
class OpForm:
    """All that an op's text says apart from its names, so ops that differ only in those share one."""

    kind: OpKind
    reading: Reading
    name_gap: int
    """From the end of the last result's name, or from the start, to the op's name."""
    name_length: int
    gaps: tuple[int, ...]
    """The length of the text before each name, back to the previous one."""
    result_counts: tuple[int, ...]
    """One for each name before the `=`. Those are the first slots."""
    result_types: tuple[Type, ...]
    operands: tuple[OperandForm, ...]
    attributes: Mapping[str, Attribute]
    successors: tuple[int, ...]
    regions: tuple[RegionForm, ...]
    location: Location | None
    extra: Hashable
    verdict: Any = field(default=None, compare=False)
    """The verifier's `SharedVerdict` for ops of this form, once the document has looked it up."""


def _in_text_order(region_bodies: tuple[Body, ...]) -> tuple[Body, ...]:
    for number, body in enumerate(region_bodies):
        body.number = number
    return tuple(sorted(region_bodies, key=lambda body: body.own_offset))


class OpItem(Item):
    __slots__ = ("_offsets", "bodies", "form", "names", "op")

    op: Operation

    def __init__(self, form: OpForm, names: tuple[str, ...], bodies: tuple[Body, ...] = ()) -> None:
        self.lead = self.length = self.reach = 0
        self.traces = ()
        self.form = form
        self.names = names
        self._offsets: tuple[int, ...] | None = None
        self.bodies = _in_text_order(bodies) if bodies else ()

    @property
    def region_bodies(self) -> Sequence[Body]:
        """In the order of the written regions. `scf.index_switch` has its first region at the end of its text."""
        return sorted(self.bodies, key=lambda body: body.number) if len(self.bodies) > 1 else self.bodies

    @property
    def offsets(self) -> tuple[int, ...]:
        if self._offsets is None:
            self._offsets = tuple(accumulate(map(add, self.form.gaps, (0, *map(len, self.names)))))
        return self._offsets

    @property
    def name_span(self) -> Span:
        last = len(self.form.result_counts) - 1
        start = self.form.name_gap + (self.offsets[last] + len(self.names[last]) if last >= 0 else 0)
        return Span(start, start + self.form.name_length).shifted(self.start)

    def content(self) -> tuple[object, ...]:
        return *super().content(), self.form


class LabelItem(Item):
    """`^name(%a: i32):`. Slot 0 is the block's name, and the arguments follow."""

    __slots__ = ("_offsets", "names", "types")

    def __init__(self, names: tuple[str, ...], offsets: tuple[int, ...], types: tuple[Type, ...]) -> None:
        super().__init__()
        self.names = names
        self._offsets = offsets
        self.types = types

    @property
    def offsets(self) -> tuple[int, ...]:
        return self._offsets

    def content(self) -> tuple[object, ...]:
        return *super().content(), self.types


class AliasItem(Item):
    """`#name = ...` or `!name = ...`"""

    __slots__ = ("depth", "name", "nesting", "parts", "value")

    def __init__(self, name: str, value: Type | Attribute | None) -> None:
        super().__init__()
        self.name = name
        self.value = value
        """None where it could not be read."""
        self.depth = self.parts = 0
        """How deeply other aliases nest in it, and how many it stands for."""
        self.nesting = 0
        """About how deeply its brackets nest, with those aliases written out."""

    def content(self) -> tuple[object, ...]:
        return *super().content(), self.name, self.value, self.depth, self.parts, self.nesting


class MetadataItem(Item):
    """`{-# ... #-}`"""

    __slots__ = ()


class UnreadItem(Item):
    """Text that has been skipped for now. It probably holds whole ops."""

    __slots__ = ()

    def content(self) -> tuple[object, ...]:
        return (self,)


class Standstill:
    """The time between two changes of a tree, for which its bodies may remember where they start."""

    __slots__ = ("is_over",)

    def __init__(self, *, is_over: bool = False) -> None:
        self.is_over = is_over


_NO_STANDSTILL = Standstill(is_over=True)


@mypyc_attr(serializable=True)
class Body(Siblings[Item]):
    """What lies between a region's braces, or a whole text."""

    __slots__ = (
        "default_dialect",
        "far_reaching",
        "is_closed",
        "known_start",
        "length",
        "number",
        "own_offset",
        "owner",
        "standstill",
    )

    def __init__(self, default_dialect: str) -> None:
        super().__init__()
        self.default_dialect = default_dialect
        self.owner: OpItem | None = None
        self.number = 0
        """Among its owner's written regions."""
        self.own_offset = 0
        """Where it lies in its owner's own coordinates."""
        self.length = 0
        self.is_closed = True
        self.far_reaching: tuple[Item, ...] = ()
        """The items whose reading looked beyond the line on which the next one starts."""
        self.known_start = 0
        self.standstill = _NO_STANDSTILL
        """That for which `known_start` holds. Whoever changes the tree ends the root's, and then gives it a new one."""

    @property
    def start(self) -> int:
        body = self
        below: list[tuple[Body, OpItem]] = []
        while body.standstill.is_over and (owner := body.owner) is not None:
            below.append((body, owner))
            body = owner.body
        for inner, holder in reversed(below):
            inner.known_start = body.known_start + body.offset_of(holder) + holder.lead + inner.offset_in_owner()
            inner.standstill, body = body.standstill, inner
        return self.known_start

    def offset_in_owner(self) -> int:
        bodies = self.owner.bodies if self.owner else ()
        if len(bodies) < 2:
            return self.own_offset
        return self.own_offset + sum([body.length for body in bodies if body.own_offset < self.own_offset])

    @property
    def span(self) -> Span:
        return Span(start := self.start, start + self.length)

    def walk(self) -> Iterator[Item]:
        for item in self:
            yield item
            for body in item.bodies:
                yield from body.walk()

    def item_at(self, offset: int) -> Item | None:
        """The innermost item whose text holds `offset`, its end included."""
        return self.item_within(offset - self.start)

    def item_within(self, relative: int) -> Item | None:
        """The same, for an offset from its own start. It does not climb to the root."""
        item, begin = self.locate(relative)
        if item is None or relative < begin + item.lead:
            return self.before(item) if relative == begin else None
        relative -= begin + item.lead
        for body in item.bodies:
            if 0 <= relative - body.own_offset <= body.length:
                return body.item_within(relative - body.own_offset) or item
            relative -= body.length
        return item


class Splice(NamedTuple):
    """A run of siblings that took the place of another."""

    body: Body
    removed: list[Item]
    added: list[Item]
