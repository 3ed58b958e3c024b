"""Guards a plug-in's functions, and checks the classes of their results."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from mlir_lens.document.plugins.answering import EVERYTHING
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.plugins import Plugin

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Class = TypeVar("_Class")
Decorator = Callable[[_Function], _Function]

_FULL_NAME = re.compile(r"\w+\.[\w.$]+")


def checked(value: object, expected: type[_Class]) -> _Class:
    if not isinstance(value, expected):
        raise TypeError(f"it gave {type(value).__name__} where {expected.__name__} is needed")
    return value


def full_name(name: object, example: str = "toy.pop") -> str:
    if not _FULL_NAME.fullmatch(checked(name, str)):
        raise ValueError(f"{name!r} is no full name, such as {example!r}")
    return str(name)


def full_names(*names: object) -> list[str]:
    return [full_name(name) for name in names]


def optional(function: Callable[..., object], expected: type[_Class]) -> Callable[..., _Class | None]:
    return lambda *arguments: None if (result := function(*arguments)) is None else checked(result, expected)


def each_of(results: Iterable[object] | None, expected: type[_Class]) -> Iterator[_Class]:
    if isinstance(results, expected):
        raise TypeError("it returned a result that it must yield")
    return (checked(result, expected) for result in results or ())


class Answering:
    """What the groups of `Dialect`'s methods share."""

    _plugin: Plugin

    def _answers(
        self,
        hook: Hook[Any],
        names: Sequence[str],
        adapted: Callable[[Any], Callable[..., object]],
        substitute: object = None,
        *passed: type[Exception],
    ) -> Decorator[_Function]:
        """The hook gets `substitute` where the adapted function raises anything but the `passed` exceptions."""
        keys = [checked(name, str) for name in names] or [EVERYTHING]

        def add(function: _Function) -> _Function:
            guarded = self._plugin.guarded(adapted(function), substitute, *passed, theirs=function)
            self._plugin.implements(hook, *keys)(guarded)
            return function

        return add
