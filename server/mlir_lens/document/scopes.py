"""The names that each region defines, and how a use finds its definition."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mlir_lens import ir
from mlir_lens.ir import Block, Operation, Region, Type, Value
from mlir_lens.syntax.tree.items import Body, Item, LabelItem, OpItem


class HeaderName(Value):
    """An argument that an op's header names for its region. Where we cannot read the op, it is only a guess.

    One object serves as both, so that its uses need no new binding when the header is broken or mended.
    """

    __slots__ = ("is_guess", "scope")

    def __init__(self, type: Type, name: str, scope: Scope, is_guess: bool = False) -> None:
        super().__init__(type, name)
        self.scope = scope
        self.is_guess = is_guess

    def gives_way_to(self, outer: Value) -> bool:
        """Whether the header rather uses that definition: it is already visible there, and of the stated type."""
        has_other_type = (
            ir.UNKNOWN not in (self.type, outer.type) and self.type is not outer.type and "#" not in outer.name
        )
        return visible_from(outer) <= self.scope.body.start and not has_other_type


def as_guess(value: object) -> HeaderName | None:
    return value if isinstance(value, HeaderName) and value.is_guess else None


class Scope:
    __slots__ = (
        "body",
        "children",
        "counters",
        "entry",
        "guesses",
        "implied",
        "inner_names",
        "is_counted",
        "labels",
        "parent",
        "region",
        "repeats",
        "values",
    )

    def __init__(self, body: Body, parent: Scope | None, *, is_counted: bool = False) -> None:
        self.body = body
        self.parent = parent
        self.children: set[Scope] | None = None
        self.region = Region()
        self.entry = Block()
        """Holds the arguments that the owner names, and the ops before the first label. It may be left unused."""
        self.entry.origin = body
        self.values: dict[str, Value] = {}
        """By the name without `#`: the value, or the first of a group."""
        self.repeats: dict[str, list[Value]] | None = None
        """Further definitions of a name in `values`."""
        self.guesses: dict[str, HeaderName] | None = None
        self.labels: dict[LabelItem, Block] | None = None
        self.implied: Operation | None = None
        """The terminator that the text leaves out."""
        self.is_counted = is_counted
        """Whether `inner_names` is kept. A module's would hold every name of the file, and seldom be asked."""
        self.counters: tuple[Scope, ...] = ()
        """The scopes around it that keep `inner_names`."""
        if parent:
            self.counters = (*parent.counters, parent) if parent.is_counted else parent.counters
        self.inner_names: dict[str, int] | None = None
        """How often each name is defined or guessed in the scopes inside it."""

    def count(self, name: str, change: int) -> None:
        for outer in self.counters:
            names = outer.inner_names = outer.inner_names or {}
            names[name] = names.get(name, 0) + change
            if not names[name]:
                del names[name]

    def may_hold_inside(self, names: set[str]) -> bool:
        return not self.is_counted or (self.inner_names is not None and not self.inner_names.keys().isdisjoint(names))

    @property
    def may_shadow(self) -> bool:
        """An op that we have no definition of may start a new space of names."""
        owner = self.region.raw_parent
        return owner is not None and owner.is_opaque and not owner.kind.is_registered

    def define(self, name: str, value: Value) -> None:
        if self.counters:
            self.count(name, 1)
        if self.values.setdefault(name, value) is not value:
            self.repeats = self.repeats or {}
            self.repeats.setdefault(name, []).append(value)

    def define_arguments(self, arguments: Sequence[Value]) -> None:
        self.entry.set_arguments(arguments)
        for argument in arguments:
            self.define(argument.name, argument)

    def undefine(self, name: str, value: Value) -> None:
        self.count(name, -1)
        if not self.repeats or name not in self.repeats:
            del self.values[name]
            return
        others = self.repeats[name]
        if self.values[name] is value:
            self.values[name] = others.pop()
        else:
            others.remove(value)
        if not others:
            del self.repeats[name]

    def definitions(self, name: str) -> list[Value]:
        """Its own, in no set order."""
        if name not in self.values:
            return []
        return [self.values[name], *(self.repeats.get(name, ()) if self.repeats else ())]

    def contested_names(self) -> set[str]:
        """Those that it defines twice, or that a scope around it defines too."""
        names, outer = set(self.repeats or ()), self.parent
        counts = self.counters[0].inner_names if self.counters else None
        if counts and {counts.get(name) for name in self.values} == {1}:
            outer = self.counters[0]  # no scope in between has any of them
        while outer:
            if outer.values:
                names |= outer.values.keys() & self.values.keys()
            outer = outer.parent
        return names

    def contested_among(self, names: set[str]) -> set[str]:
        """The same, for some of its names."""
        contested = (self.repeats or {}).keys() & names
        for outer in self.parent.outwards() if self.parent else ():
            contested |= outer.values.keys() & names
        return contested

    def is_sole_holder(self, name: str) -> bool:
        """Of an argument's name: whether nothing else in, around or inside it defines or guesses that."""
        is_twice = name in (self.repeats or ()) or (name in self.values and name in (self.guesses or ()))
        around = [outer for outer in self.outwards() if name in outer.values or name in (outer.guesses or ())]
        return not is_twice and len(around) == 1 and not self.may_hold_inside({name})

    def outwards(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def inwards(self) -> Iterator[Scope]:
        pending = [self]
        while pending:
            yield (scope := pending.pop())
            pending += scope.children or ()

    def find(self, name: str, user: Item) -> Value | None:
        scope: Scope | None = self
        guess = None
        while scope:
            if (value := scope.values.get(name)) is not None:
                if scope.repeats and name in scope.repeats:
                    value = _nearest(scope.definitions(name), user.start)
                return value if guess is None or guess.gives_way_to(value) else guess
            if guess is None and scope.guesses:
                guess = scope.guesses.get(name)
            scope = scope.parent
        return guess


def _nearest(values: list[Value], offset: int) -> Value:
    values.sort(key=lambda value: (visible_from(value), value.index))
    return next((value for value in reversed(values) if visible_from(value) <= offset), values[0])


def stem(name: str) -> str:
    """`%pair` of `%pair#1`."""
    return name.partition("#")[0]


def member(first: Value, number: int) -> Value | None:
    """The value that `#number` picks from a group."""
    if number == 0:
        return first
    owner, at = first.raw_owner, first.index + number
    results = owner.results if isinstance(owner, Operation) else ()
    return results[at] if at < len(results) and results[at].name == f"{stem(first.name)}#{number}" else None


def definition_site(value: Value) -> tuple[Item, int] | None:
    """The item that defines it, and the slot of its name."""
    if isinstance(value, ir.StandIn):
        return definition_site(value.real) if value.real else None
    guess = as_guess(value)
    origin = guess.scope.body if guess else value.raw_owner and value.raw_owner.origin
    if isinstance(origin, LabelItem):
        return origin, value.index + 1
    if isinstance(origin, OpItem):
        remaining = value.index
        for slot, count in enumerate(origin.form.result_counts):
            if (remaining := remaining - count) < 0:
                return origin, slot
    if isinstance(origin, Body) and (owner := origin.owner):
        written = [region for region in owner.form.regions if region.is_written]
        slots = [slot for slot, _ in written[origin.number].arguments]
        if guess:
            return owner, next(slot for slot in slots if owner.names[slot] == value.name)
        if value.index < len(slots):
            return owner, slots[value.index]
    return None


def visible_from(value: Value) -> int:
    """Where in the text MLIR's parser learns of it: a result only after its op's regions."""
    owner = value.raw_owner
    origin = owner.origin if owner else None
    if isinstance(origin, Body):
        return origin.start
    assert isinstance(origin, Item)
    return origin.span.end
