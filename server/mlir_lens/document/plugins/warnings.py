"""Runs the warnings of plug-ins. They may look at anything, so each edit has them all found again."""

from collections.abc import Callable, Iterator, Sequence

from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.document.plugins.answering import plugins_for
from mlir_lens.document.plugins.source_view import SourceView, answers_in
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Hook
from mlir_lens.syntax.tree.source import Source

PluginWarning: Hook[Callable[[Operation, SourceView], Sequence[Hazard]]] = Hook()


def plugin_checking(dialect: str, source: Source) -> str | None:
    """The name of one that has warnings for all its ops."""
    plugins = plugins_for(source.context, source.foreign)
    return next((plugin.name for plugin in plugins if (PluginWarning, dialect) in plugin.by_name), None)


def plugin_hazards(source: Source, root: Operation, has_error: Callable[[Operation], bool]) -> Iterator[Hazard | None]:
    """None marks a moment at which the caller may pause."""
    plugins = plugins_for(source.context, source.foreign)
    if not any(hook is PluginWarning for plugin in plugins for hook, _ in plugin.by_name):
        return
    view = SourceView(source)
    for op in root.walk():
        rules = answers_in(view, PluginWarning, op.name)
        for rule in rules if rules and op.origin and not has_error(op) else ():
            yield from rule(op, view)
        yield None
