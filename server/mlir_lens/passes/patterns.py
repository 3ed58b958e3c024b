"""Patterns, indexed by the op that they rewrite."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, Generic, TypeVar

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.builder import Builder

_Rewriter = TypeVar("_Rewriter", bound=Builder, contravariant=True)
_Pattern = TypeVar("_Pattern", bound=Callable[..., Any])


class Kept(Enum):
    CHANGED = "changed"
    """The pattern has changed the op, which stays."""


Replacement = Value | Sequence[Value] | Operation | Kept | None
"""What takes the place of the op's results. The driver then erases the op."""


class Refusal(Exception):
    """A pattern does not apply. Raise it before changing any existing op; new ops are taken back.

    The reason is for the user: "width 32 differs from the target's subgroup size 64". Give none where the pattern
    is simply not meant for the op.
    """

    def __init__(self, reason: str = "") -> None:
        super().__init__(reason)
        self.reason = reason


class PassError(Exception):
    """A pass cannot be completed."""

    def __init__(self, op: Operation, reason: str, message: str = "") -> None:
        """`message` is what `opt` says, where that is mlir-opt's wording."""
        super().__init__(message or reason)
        self.op = op
        self.reason = reason


class Patterns(Generic[_Rewriter]):
    def __init__(self, *included: Patterns[_Rewriter]) -> None:
        """An op's own patterns are tried first, in order, and then those of `included`."""
        self._own: dict[str, list[Callable[[Operation, _Rewriter], Replacement]]] = {}
        self._included = included
        self._found: dict[str, list[Callable[[Operation, _Rewriter], Replacement]]] = {}

    def lowers(self, *names: str) -> Callable[[_Pattern], _Pattern]:
        """Add a pattern, `(op, build) -> Replacement`."""

        def register(pattern: _Pattern) -> _Pattern:
            for name in names:
                self._own.setdefault(name, []).append(pattern)
            return pattern

        return register

    def of(self, name: str) -> list[Callable[[Operation, _Rewriter], Replacement]]:
        """Ask only once the sets are complete."""
        if name not in self._found:
            included = (pattern for other in self._included for pattern in other.of(name))
            self._found[name] = [*self._own.get(name, ()), *included]
        return self._found[name]
