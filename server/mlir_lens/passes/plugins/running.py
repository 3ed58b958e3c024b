"""Runs the patterns and passes of plug-ins. A fault in one becomes an error that names the plug-in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial, wraps
from typing import NamedTuple

from mlir_lens.ir import Operation
from mlir_lens.ir.kinds import OpKind
from mlir_lens.ir.plugins import Plugin, PrintingAside, cause_of
from mlir_lens.passes.patterns import Kept, PassError, Patterns, Refusal
from mlir_lens.passes.plugins.applying import Applier, rewrite_each
from mlir_lens.passes.plugins.builder import Builder, Scope
from mlir_lens.passes.plugins.declared import CANONICALIZE, PatternTable, PluginPattern
from mlir_lens.passes.plugins.journal import Journal
from mlir_lens.passes.rewriter import Rewriter, record_refusal
from mlir_lens.releases import BASE
from mlir_lens.syntax.context import Context, context_of


def context_around(op: Operation) -> Context:
    """That in which passes work on its program."""
    return context_of([op, *op.ancestors()][-1]).under(BASE)


@contextmanager
def _blaming(plugin: Plugin, function: Callable[..., object], op: Operation) -> Iterator[None]:
    try:
        with PrintingAside():
            yield
    except Refusal:
        raise
    except (Exception, SystemExit) as error:
        cause = cause_of(error, function)
        raise PassError(op, f"the plug-in '{plugin.name}' failed on '{op.name}': {cause}") from None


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
            applier.require_an_end(op)
            try:
                with _blaming(pattern.plugin, pattern.function, op):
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


def run_patterns(table: PatternTable, root: Operation) -> None:
    for op, reason in apply_table(table, list(root.walk())[1:], root).refusals.items():
        record_refusal(op, reason)


def run_function(function: Callable[[Operation, Builder], object], plugin: Plugin, name: str, root: Operation) -> None:
    try:
        with _blaming(plugin, function, root):
            Applier(Scope(root, context_around(root))).run(function, root)
    except Refusal as refusal:
        raise PassError(root, refusal.reason or f"{name} has failed") from None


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
        self._applier.require_an_end(op)
        apply = pattern.plugin.guarded(self._applier.apply, None, Refusal, theirs=pattern.function)
        if not (journal := apply(pattern.function, op)):
            raise Refusal
        build.made += journal.survivors()
        build.released += journal.released
        return Kept.CHANGED
