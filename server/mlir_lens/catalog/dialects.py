"""A dialect as one context has it: its definitions, and the answers of every value that speaks of it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from mlir_lens.catalog.enums import Enum
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.catalog.terms import Vocabulary
from mlir_lens.ir.hooks import Answers, Hook

_Answer = TypeVar("_Answer")

Definer: Hook[Callable[[DialectFacts], None]] = Hook()
"""By dialect: adds to its facts, or changes them. A dialect that the release lacks starts with none."""


class LoadedDialect:
    def __init__(
        self,
        name: str,
        release: int,
        facts: DialectFacts,
        upstream: Answers,
        extra: Sequence[Answers],
        context: Vocabulary,
    ) -> None:
        self.name = name
        self.release = release
        self.facts = facts
        self._upstream = upstream
        self._extra = extra
        self._context = context
        self._above: dict[Hook[Any], list[Answers]] = {}
        for define in self.answers(Definer, name):
            define(facts)

    @cached_property
    def enums(self) -> dict[str, Enum]:
        return {key: Enum(facts) for key, facts in self.facts["enums"].items()}

    @cached_property
    def op_names(self) -> tuple[str, ...]:
        return tuple(f"{self.name}.{mnemonic}" for mnemonic in self.facts["ops"])

    def _layers(self, hook: Hook[Any], with_upstream: bool) -> Sequence[Answers]:
        if not with_upstream:
            return self._extra
        if hook not in self._above:
            self._above[hook] = list(hook.upstream(self.name))
        return [self._upstream, *self._above[hook], *self._extra]

    def answers(self, hook: Hook[_Answer], name: str, *, with_upstream: bool = True) -> list[_Answer]:
        """Upstream's first, so that a rule may rely on those before it."""
        return [answer for layer in self._layers(hook, with_upstream) for answer in layer.to(hook, name, self.release)]

    def overriding(self, hook: Hook[_Answer], *names: str, with_upstream: bool = True) -> list[_Answer]:
        """For each name in turn, with upstream's last. An answer for fewer releases comes before one for more."""
        layers = self._layers(hook, with_upstream)[::-1]
        return [
            answer
            for name in names
            for layer in layers
            for answer in layer.to(hook, name, self.release, narrowest_first=True)
        ]

    def hook(self, hook: Hook[_Answer], name: str) -> _Answer | None:
        """A name with another dialect's prefix, such as the class `LLVM.LLVMVoidType`, is that one's to answer."""
        answers = self.overriding(hook, name)
        return answers[0] if answers else self._context.hook(hook, name) if "." in name else None

    def make(self, name: str, parameters: Sequence[Any]) -> Any:
        return self._context.make(name, parameters)
