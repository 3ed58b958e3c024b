"""The base of types and attributes: equal values are one object, so comparing them is `is`."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar, dataclass_transform
from weakref import WeakValueDictionary

_Instance = TypeVar("_Instance")
_instances: WeakValueDictionary[Hashable, "Interned"] = WeakValueDictionary()

Show = Callable[["Interned"], str]
"""Spells a nested type or attribute. Printers pass one that knows the aliases."""


class _Interning(type):
    def __call__(cls, *arguments: Any, **named: Any) -> Any:
        if not named and (known := _instances.get((cls, arguments))) is not None:
            return known
        made = super().__call__(*arguments, **named)
        made = _instances.setdefault((cls, made.fields()), made)
        if not named:
            _instances[cls, arguments] = made
        return made


class Interned(metaclass=_Interning):
    __slots__ = ("__weakref__", "_text")
    __match_args__: ClassVar[tuple[str, ...]] = ()
    _text: str

    def fields(self) -> tuple[Any, ...]:
        return tuple(getattr(self, name) for name in self.__match_args__)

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

    def __str__(self) -> str:
        try:
            return self._text
        except AttributeError:
            object.__setattr__(self, "_text", self.render(str))
            return self._text

    def __repr__(self) -> str:
        """As MLIR's diagnostics spell it: `f"{type!r}"` is quoted, an attribute is not."""
        return str(self)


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
    return dataclass(frozen=True, slots=True, eq=False, repr=False)(cls)


class Family(Protocol):
    """What the instances of one dialect type or attribute share."""

    name: str
    parameter_names: tuple[str, ...]
    classes: frozenset[str]
    """Its class and interfaces, as constraints name them."""

    def spell_body(self, values: tuple[Any, ...], show: Show) -> str:
        """The text after the mnemonic."""

    def render(self, parameters: tuple[Any, ...], show: Show) -> str:
        """The text after the `!` or `#`."""


class Parameterized:
    """Access by name to the parameters of a dialect's type or attribute."""

    __slots__ = ()
    family: Family
    parameters: tuple[Any, ...]

    @property
    def name(self) -> str:
        return self.family.name

    def __getitem__(self, parameter: str) -> Any:
        return self.parameters[self.family.parameter_names.index(parameter)]
