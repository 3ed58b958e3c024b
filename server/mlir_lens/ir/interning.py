"""The base of types and attributes: equal values are one object, so comparing them is `is`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self, TypeVar, cast, dataclass_transform
from weakref import WeakValueDictionary

_Instance = TypeVar("_Instance")
_instances: WeakValueDictionary[object, Any] = WeakValueDictionary()
_allocate: Callable[[Any], Any] = object.__new__

Show = Callable[["Interned"], str]
"""Spells a nested type or attribute. Printers pass one that knows the aliases."""


class Interned:
    __slots__ = ("__weakref__", "_text")
    __match_args__: ClassVar[tuple[str, ...]] = ()
    _set_fields: ClassVar[Callable[..., None]]
    _text: str

    def __new__(cls, *arguments: Any, **named: Any) -> Self:
        known: Self | None = None if named else _instances.get((cls, arguments))
        if known is not None:
            return known
        made: Self = _allocate(cls)
        cls._set_fields(made, *arguments, **named)
        fields = made.fields()
        made = _instances.setdefault((cls, fields), made)
        if not named and arguments != fields:
            _instances[cls, arguments] = made
        return made

    def fields(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in self.__match_args__])

    def parts(self) -> Iterator["Interned"]:
        """The types and attributes directly inside this one."""
        pending = list(self.fields())
        while pending:
            field = pending.pop()
            if isinstance(field, Interned):
                yield field
            elif isinstance(field, tuple):
                pending += field

    def render(self, show: Show) -> str:
        raise NotImplementedError

    def render_at_any_depth(self, show: Show) -> str:
        """For a `show` that remembers. Python 3.12 and later limit the depth of calls through C, such as `join`."""
        try:
            return self.render(show)
        except RecursionError:
            for part in _innermost_first(self):
                show(part)
            return self.render(show)

    def __str__(self) -> str:
        try:
            return self._text
        except AttributeError:
            object.__setattr__(self, "_text", self.render_at_any_depth(str))
            return self._text

    def __repr__(self) -> str:
        """As MLIR's diagnostics spell it: `f"{type!r}"` is quoted, an attribute is not."""
        return str(self)


def _innermost_first(whole: Interned) -> Iterator[Interned]:
    seen, path = {whole}, [(whole, whole.parts())]
    while path:
        if (part := next((each for each in path[-1][1] if each not in seen), None)) is not None:
            seen.add(part)
            path.append((part, part.parts()))
        elif (done := path.pop()[0]) is not whole:
            yield done


class Type(Interned):
    __slots__ = ()

    def __repr__(self) -> str:
        return f"'{self}'"


class Attribute(Interned):
    __slots__ = ()

    @property
    def is_implied_in_memref(self) -> bool:
        """Whether a memref type means the same without this layout or memory space."""
        return False


@dataclass_transform(frozen_default=True, eq_default=False)
def interned(cls: type[_Instance]) -> type[_Instance]:
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out, slowly
    made: Any = dataclass(frozen=True, slots=True, eq=False, repr=False)(cls)
    made._set_fields = made.__init__
    del made.__init__  # which Python would run again on the instance that `__new__` finds
    return cast(type[_Instance], made)


class AttrOrTypeDef(Protocol):
    """What the instances of one dialect type or attribute share."""

    @property
    def name(self) -> str: ...

    @property
    def parameter_names(self) -> tuple[str, ...]: ...

    @property
    def classes(self) -> frozenset[str]:
        """Its class and interfaces, as constraints name them."""

    def spell_body(self, values: tuple[Any, ...], show: Show) -> str:
        """The text after the mnemonic."""

    def render(self, parameters: tuple[Any, ...], show: Show) -> str:
        """The text after the `!` or `#`."""


class Parameterized:
    """Access by name to the parameters of a dialect's type or attribute."""

    __slots__ = ()
    definition: AttrOrTypeDef
    parameters: tuple[Any, ...]

    @property
    def name(self) -> str:
        return self.definition.name

    def __getitem__(self, parameter: str) -> Any:
        return self.parameters[self.definition.parameter_names.index(parameter)]

    def get(self, parameter: str) -> Any:
        """For one that only some releases have. An instance that leaves it out may have another's definition."""
        return self[parameter] if parameter in self.definition.parameter_names else None
