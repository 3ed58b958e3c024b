"""The methods of `Dialect` that add patterns and passes. They are guarded where they are applied."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mlir_lens.api.results import Answering, Decorator, checked
from mlir_lens.passes.plugins import declared
from mlir_lens.passes.plugins.builder import Pattern

_Function = TypeVar("_Function", bound=Callable[..., object])


class RewritingMethods(Answering):
    def _adds_pattern(self, names: Sequence[str], in_pass: str, *, is_lowering: bool) -> Decorator[Pattern]:
        keys, pass_name = [checked(name, str) for name in names], declared.checked_pass_name(in_pass)

        def add(function: Pattern) -> Pattern:
            pattern = declared.PluginPattern(function, self._plugin, pass_name, is_lowering)
            self._plugin.implements(declared.Rewrites, *keys)(pattern)
            return function

        return add

    def canonicalizes(self, name: str, /, *names: str) -> Decorator[Pattern]:
        """A pattern that `--canonicalize` applies. Here and in the next two, a name may be a dialect's."""
        return self._adds_pattern((name, *names), declared.CANONICALIZE, is_lowering=False)

    def rewrites(self, name: str, /, *names: str, in_pass: str) -> Decorator[Pattern]:
        """A pattern of the pass of that name, which applies its patterns until none matches."""
        return self._adds_pattern((name, *names), in_pass, is_lowering=False)

    def lowers(self, name: str, /, *names: str, in_pass: str | None = None) -> Decorator[Pattern]:
        """The same, towards upstream's dialects, and by default in `NAME-lower`. Whatever makes code uses it too."""
        return self._adds_pattern((name, *names), in_pass or f"{self._plugin.name}-lower", is_lowering=True)

    def defines_pass(self, name: str, /, *, anchor: str | None = None) -> Callable[[_Function], _Function]:
        """A pass `(root, build, *, options...)`. It runs on each op named `anchor`, and by default on any."""
        declared.checked_pass_name(name)

        def add(function: _Function) -> _Function:
            self._plugin.implements(declared.WholePass, name)(declared.pass_of(function, self._plugin, name, anchor))
            return function

        return add
