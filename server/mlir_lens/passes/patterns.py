"""Patterns, indexed by the op that they rewrite."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from itertools import chain
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from mlir_lens.ir import Attribute, Operation, Value
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.kinds import OpKind
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.sealing import guarded

_Rewriter = TypeVar("_Rewriter", bound=Builder, contravariant=True)
_Pattern = TypeVar("_Pattern", bound=Callable[..., Any])


class Kept(Enum):
    CHANGED = "changed"
    """The pattern has changed the op, which stays."""


def updated(op: Operation, operands: Iterable[Value], **attributes: Attribute) -> Kept:
    op.set_operands(operands)
    for name, value in attributes.items():
        op.set_attribute(name, value)
    return Kept.CHANGED


def updated_if_different(op: Operation, operands: Sequence[Value], **attributes: Attribute) -> Kept | None:
    is_same = tuple(operands) == op.operands and all(op.attributes[name] is new for name, new in attributes.items())
    return None if is_same else updated(op, operands, **attributes)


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


Pattern = Callable[[Operation, _Rewriter], Replacement]


class Patterns(Generic[_Rewriter]):
    def __init__(
        self, *included: Patterns[_Rewriter], only: Callable[[OpKind, Pattern[Any]], bool] | None = None
    ) -> None:
        """An op's own patterns are tried first, in order, and then those of `included`. `only` picks among them."""
        self._own: dict[str, list[Pattern[_Rewriter]]] = {}
        self._included = included
        self._only = only
        self._found: WeakKeyDictionary[OpKind, list[Pattern[_Rewriter]]] = WeakKeyDictionary()

    def lowers(self, *names: str) -> Callable[[_Pattern], _Pattern]:
        """Add a pattern, `(op, build) -> Replacement`. Only the module that makes the set does so."""

        def register(pattern: _Pattern) -> _Pattern:
            for name in names:
                self._own.setdefault(name, []).append(pattern)
            return pattern

        return register

    def for_kind(self, kind: OpKind) -> list[Pattern[_Rewriter]]:
        if (found := self._found.get(kind)) is None:
            all_patterns = self._all(guarded(kind))
            found = self._found[kind] = [each for each in all_patterns if not self._only or self._only(kind, each)]
        return found

    def _all(self, kind: OpKind) -> Iterable[Pattern[_Rewriter]]:
        return chain(self._own.get(kind.hook_name, ()), *(other.for_kind(kind) for other in self._included))


class OpenPatterns(Patterns[_Rewriter], Hook[Pattern[_Rewriter]]):
    """A set that a dialect may add to, for its own contexts: `@toy.implements(patterns, "toy.add")`.

    Its patterns come before ours. A context remembers the hooks that it is asked, so make these only on import.
    """

    def __init__(self, *included: Patterns[_Rewriter]) -> None:
        Patterns.__init__(self, *included)
        Hook.__init__(self)

    def _all(self, kind: OpKind) -> Iterable[Pattern[_Rewriter]]:
        return chain(kind.hooks(self), super()._all(kind))
