"""The patterns and passes that a context's plug-ins declare."""

import dataclasses
import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, NamedTuple

from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.memoizing import memoized
from mlir_lens.ir.plugins import Plugin
from mlir_lens.passes.registry import NoOptions, Pass, summary_of
from mlir_lens.syntax.context import Context

if TYPE_CHECKING:
    from mlir_lens.passes.plugins.builder import Pattern

CANONICALIZE = "canonicalize"
_PASS_NAME = re.compile(r"[A-Za-z][\w-]+", re.ASCII)


class PluginPattern(NamedTuple):
    function: "Pattern"
    plugin: Plugin
    pass_name: str
    is_lowering: bool


Rewrites: Hook[PluginPattern] = Hook()
"""By the name of an op, or of a dialect."""
WholePass: Hook[Pass] = Hook()


class PatternTable:
    def __init__(self, context: Context, only: Callable[[PluginPattern], bool]) -> None:
        self.by_name: dict[str, list[PluginPattern]] = {}
        for name, pattern in _answers(context, Rewrites):
            if only(pattern):
                self.by_name.setdefault(name, []).append(pattern)

    def __bool__(self) -> bool:
        return bool(self.by_name)

    def for_name(self, name: str) -> list[PluginPattern]:
        """An op that only another release can say has another name meanwhile, so a pattern for ours misses it."""
        return [*self.by_name.get(name, ()), *self.by_name.get(name.partition(".")[0], ())]


def _answers(context: Context, wanted: Hook[Any]) -> Iterator[tuple[str, Any]]:
    """Those of a later plug-in come first."""
    for plugin in context.plugins[::-1]:
        for (hook, name), answers in plugin.by_name.items():
            yield from ((name, answer) for _, answer in answers if hook is wanted)


@memoized()
def lowerings_in(context: Context, pass_name: str | None = None) -> PatternTable:
    return PatternTable(context, lambda each: each.is_lowering and pass_name in (None, each.pass_name))


def checked_pass_name(name: str) -> str:
    if not _PASS_NAME.fullmatch(name):
        raise ValueError(f"{name!r} is no name for a pass, which is a letter and then more letters, digits or dashes")
    return name


def _pass_of_patterns(context: Context, name: str) -> Pass:
    table = PatternTable(context, lambda each: each.pass_name == name)
    functions = {each.function for patterns in table.by_name.values() for each in patterns}
    summary = (len(functions) == 1 and summary_of(*functions)) or f"Rewrite {', '.join(table.by_name)}."

    def run(root: Operation, options: NoOptions) -> None:
        from mlir_lens.passes.plugins.running import run_patterns  # start-up time counts

        run_patterns(table, root)

    return Pass(name, summary, None, NoOptions, run)


def _options_of(function: Callable[..., object]) -> type:
    fields = []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY:
            if type(parameter.default) not in (bool, int, str):
                raise TypeError(f"the option '{name}' needs a default that is a bool, an int or a str")
            fields.append((name, type(parameter.default), parameter.default))
    return dataclasses.make_dataclass("Options", fields, frozen=True)


def pass_of(function: Callable[..., object], plugin: Plugin, name: str, anchor: str | None) -> Pass:
    """Its keyword-only parameters are its options."""
    if inspect.isgeneratorfunction(function):
        raise TypeError(f"the pass '{name}' must not yield")

    def run(root: Operation, options: object) -> None:
        from mlir_lens.passes.plugins.running import run_function  # start-up time counts

        run_function(wraps(function)(partial(function, **vars(options))), plugin, name, root)

    return Pass(name, summary_of(function), anchor, _options_of(function), run)


@memoized()
def passes_in(context: Context) -> Mapping[str, Pass]:
    names = dict.fromkeys(each.pass_name for _, each in _answers(context, Rewrites) if each.pass_name != CANONICALIZE)
    whole = dict(reversed(list(_answers(context, WholePass))))
    return {name: _pass_of_patterns(context, name) for name in names} | whole
