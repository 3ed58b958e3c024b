"""Caches that belong to a context or a definition, and so end with it."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


def memoized(most: int | None = None) -> Callable[[_Function], _Function]:
    """`lru_cache`, kept in the `caches` of the function's first argument."""

    def decorate(function: _Function) -> _Function:
        @wraps(function)
        def look_up(owner: Any, *arguments: Any, **named: Any) -> Any:
            if (cached := owner.caches.get(function)) is None:
                cached = owner.caches[function] = lru_cache(most)(partial(function, owner))
            return cached(*arguments, **named)

        return cast(_Function, look_up)

    return decorate
