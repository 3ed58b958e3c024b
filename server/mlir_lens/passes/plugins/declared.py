"""The patterns and passes that a context's plug-ins declare."""

import dataclasses
import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, NamedTuple

from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.kinds import OpKind
from mlir_lens.ir.memoizing import memoized
from mlir_lens.ir.plugins import Plugin, cause_of
from mlir_lens.passes.patterns import Kept, PassError, Patterns, Refusal
from mlir_lens.passes.plugins.applying import Applier, Pattern, rewrite_each
from mlir_lens.passes.plugins.builder import Scope
from mlir_lens.passes.plugins.journal import Journal
from mlir_lens.passes.registry import NoOptions, Pass, summary_of
from mlir_lens.passes.rewriter import Rewriter, record_refusal
from mlir_lens.releases import BASE
from mlir_lens.syntax.context import Context, context_of

CANONICALIZE = "canonicalize"
_PASS_NAME = re.compile(r"[A-Za-z][\w-]+", re.ASCII)


class PluginPattern(NamedTuple):
    function: Pattern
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
    for plugin in context.plugins:
        for (hook, name), answers in plugin.by_name.items():
            yield from ((name, answer) for _, answer in answers if hook is wanted)


@memoized()
def lowerings_in(context: Context, pass_name: str | None = None) -> PatternTable:
    return PatternTable(context, lambda each: each.is_lowering and pass_name in (None, each.pass_name))


def context_around(op: Operation) -> Context:
    """That in which passes work on its program."""
    return context_of([op, *op.ancestors()][-1]).under(BASE)


def checked_pass_name(name: str) -> str:
    if not _PASS_NAME.fullmatch(name):
        raise ValueError(f"the name of the pass {name!r} may have only letters, digits and dashes")
    return name


@contextmanager
def _blaming(plugin: Plugin, op: Operation) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (Exception, SystemExit) as error:
        raise PassError(op, f"the plug-in '{plugin.name}' failed on '{op.name}': {cause_of(error)}") from None


class Outcome(NamedTuple):
    made: list[Operation]
    refusals: dict[Operation, str]
    """For each op that has a pattern and is still there. The reason may be empty."""


def apply_table(table: PatternTable, ops: Iterable[Operation], root: Operation) -> Outcome:
    """To `ops`, which lie in `root`, and to what comes of them, until nothing applies. Raises `PassError`."""
    applier = Applier(Scope(root, context_around(root)))
    made, refusals = dict[Operation, None](), dict[Operation, str]()

    def rewrite(op: Operation) -> Journal | None:
        for pattern in () if op.is_opaque else table.for_name(op.name):
            applier.require_an_end(pattern.function, op)
            try:
                with _blaming(pattern.plugin, op):
                    journal = applier.apply(pattern.function, op)
            except Refusal as refusal:
                journal, refusals[op] = None, refusals.get(op) or refusal.reason
            if journal:
                made.update(dict.fromkeys(journal.made))
                for erased in journal.erased:
                    made.pop(erased, None)
                    refusals.pop(erased, None)
                refusals.pop(op, None)
                return journal
            refusals.setdefault(op, "")
        return None

    rewrite_each(ops, rewrite, repeats=True)
    return Outcome(list(made), refusals)


def _run_patterns(table: PatternTable, root: Operation, options: NoOptions) -> None:
    for op, reason in apply_table(table, list(root.walk())[1:], root).refusals.items():
        record_refusal(op, reason)


def _pass_of_patterns(context: Context, name: str) -> Pass:
    table = PatternTable(context, lambda each: each.pass_name == name)
    functions = {each.function for patterns in table.by_name.values() for each in patterns}
    summary = (len(functions) == 1 and summary_of(*functions)) or f"Rewrite {', '.join(table.by_name)}."
    return Pass(name, summary, None, NoOptions, partial(_run_patterns, table))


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

    def run(root: Operation, options: object) -> None:
        try:
            with _blaming(plugin, root):
                Applier(Scope(root, context_around(root))).run(partial(function, **vars(options)), root)
        except Refusal as refusal:
            raise PassError(root, refusal.reason or f"{name} has failed") from None

    return Pass(name, summary_of(function), anchor, _options_of(function), run)


@memoized()
def passes_in(context: Context) -> Mapping[str, Pass]:
    names = dict.fromkeys(each.pass_name for _, each in _answers(context, Rewrites) if each.pass_name != CANONICALIZE)
    return {name: _pass_of_patterns(context, name) for name in names} | dict(_answers(context, WholePass))


class Canonicalizations(Patterns[Rewriter]):
    """For one run of `canonicalize`. A pattern that fails is passed over, since the program is right without it."""

    def __init__(self, root: Operation) -> None:
        super().__init__()
        context = context_around(root)
        self._table = PatternTable(context, lambda each: each.pass_name == CANONICALIZE)
        self._applier = Applier(Scope(root, context))

    def _all(self, kind: OpKind) -> Sequence[Callable[[Operation, Rewriter], Kept]]:
        return [wraps(each.function)(partial(self._apply, each)) for each in self._table.for_name(kind.name)]

    def _apply(self, pattern: PluginPattern, op: Operation, build: Rewriter) -> Kept:
        self._applier.require_an_end(pattern.function, op)
        if not (journal := pattern.plugin.guarded(self._applier.apply, None, Refusal)(pattern.function, op)):
            raise Refusal
        build.made += journal.survivors()
        build.released += journal.released
        return Kept.CHANGED
