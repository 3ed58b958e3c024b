"""How dialects say what their definitions cannot.

A hook is a question, such as "how is this op parsed" or "is it a barrier". A dialect is a value that holds answers.
Neither knows a context, and nothing here is filled in by importing a module.
"""

from __future__ import annotations

import importlib
import importlib.util
import pkgutil
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from mlir_lens.releases import ALL

_Answer = TypeVar("_Answer")

Key = str | re.Pattern[str]
"""The name of an op, a trait, a dialect or whatever else the hook says; or a pattern for whole names."""


class Answers:
    """Answers to hooks, in the order in which they were given. Each holds for a range of releases."""

    def __init__(self, *parts: Answers, since: int = ALL[0], until: int = ALL[-1]) -> None:
        """`since` and `until`, here and in `implements`, are the first and the last release."""
        self.releases = range(since, until + 1)
        self.by_name: dict[tuple[Hook[Any], str], list[tuple[range, Any]]] = {}
        self.by_pattern: list[tuple[Hook[Any], re.Pattern[str], tuple[range, Any]]] = []
        for part in parts:
            for key, answers in part.by_name.items():
                self.by_name.setdefault(key, []).extend(answers)
            self.by_pattern += part.by_pattern

    def implements(
        self, hook: Hook[_Answer], *keys: Key, since: int = 0, until: int = 0
    ) -> Callable[[_Answer], _Answer]:
        """A decorator. For an answer that is no function, call it."""
        releases = range(since or self.releases[0], (until or self.releases[-1]) + 1)

        def add(answer: _Answer) -> _Answer:
            for key in keys:
                if isinstance(key, str):
                    self.by_name.setdefault((hook, key), []).append((releases, answer))
                else:
                    self.by_pattern.append((hook, key, (releases, answer)))
            return answer

        return add

    def to(self, hook: Hook[_Answer], name: str, release: int, *, narrowest_first: bool = False) -> list[_Answer]:
        matching = [entry for each, pattern, entry in self.by_pattern if each is hook and pattern.fullmatch(name)]
        entries = self.by_name.get((hook, name), []) + matching
        if narrowest_first:
            entries.sort(key=lambda entry: len(entry[0]))
        return [answer for releases, answer in entries if release in releases]


class Answering(Protocol):
    def hooks(self, hook: Hook[_Answer]) -> Sequence[_Answer]: ...


class Hook(Generic[_Answer]):
    def __init__(self, upstream: Callable[[str], Iterable[Answers]] = lambda dialect: ()) -> None:
        """`upstream` loads the answers of one of our own dialects, where they live in a layer above `dialects`."""
        self.upstream = upstream

    def of(self, kind: Answering) -> _Answer | None:
        """The most specific answer for a kind of op."""
        answers = kind.hooks(self)
        return answers[0] if answers else None


class Interface(Hook[_Answer]):
    """A hook whose answers hold also for a project's own definition of the op, if that keeps the op's parts."""


def in_package(package: str) -> Callable[[str], list[Answers]]:
    """Loads the values called `dialect` from the package's module of a dialect's name, and from the modules in that."""

    def load(dialect: str) -> list[Answers]:
        name = f"{package}.{dialect}"
        if not (dialect.isidentifier() and importlib.util.find_spec(name)):
            return []
        whole = importlib.import_module(name)
        parts = pkgutil.iter_modules(getattr(whole, "__path__", []), f"{name}.")
        modules = whole, *(importlib.import_module(part.name) for part in parts)
        return [module.dialect for module in modules if hasattr(module, "dialect")]

    return load
