"""Finds the names that a plug-in gives to its decorators, and that nothing has."""

from collections.abc import Iterator
from functools import cache, partial

from mlir_lens import releases
from mlir_lens.catalog.schema import DialectFacts, attrs_and_types_of
from mlir_lens.project.context import ProjectContext
from mlir_lens.project.given_formats import GivenFormat
from mlir_lens.syntax import hooks
from mlir_lens.syntax.context import Context
from mlir_lens.text.suggestions import closest

_OF_DIRECTIVES = (
    hooks.FittedDirectiveParser,
    hooks.FittedDirectivePrinter,
    hooks.FittedParameterParser,
    hooks.ParameterDirectivePrinter,
)


def _directives_in(element: object) -> Iterator[str]:
    if isinstance(element, list):
        yield from element[1:2] if element[:1] == ["custom"] else ()
        yield from (name for inner in element for name in _directives_in(inner))


def _names_in(dialect: str, facts: DialectFacts, *, of_directives: bool) -> set[str]:
    ops, others = {f"{dialect}.{key}": op for key, op in facts["ops"].items()}, attrs_and_types_of(dialect, facts)
    if not of_directives:
        return {*ops, *others}
    formats = [*(each.get("syntax") for each in ops.values()), *(each.get("syntax") for each in others.values())]
    return {f"{dialect}.{name}" for name in _directives_in(formats)}


def _known(context: Context, dialect: str, release: int, *, of_directives: bool) -> set[str]:
    """It leaves the context as it is, since another thread may be using it."""
    names = _names_in(dialect, context.release.numbered(release).load_facts(dialect), of_directives=of_directives)
    if isinstance(context, ProjectContext) and dialect in context.imported:
        names |= _names_in(dialect, context.imported[dialect], of_directives=of_directives)
    for plugin in context.plugins if of_directives else ():
        given = (each for (hook, _), answers in plugin.by_name.items() if hook is GivenFormat for _, each in answers)
        names.update(f"{dialect}.{name}" for each in given for name in _directives_in(each.elements))
    return names


def misspellings(context: Context) -> Iterator[str]:
    """One message for each plug-in at most. A name that is like no other may be for another version of a dialect."""
    known = cache(partial(_known, context))
    for plugin in context.plugins:
        wrong = []
        for name, is_directive in dict.fromkeys((name, hook in _OF_DIRECTIVES) for hook, name in plugin.by_name):
            dialect, _, rest = name.lstrip("!#").partition(".")
            if not rest or not context.has_dialect(dialect) or dialect in context.partial_dialects:
                continue
            names = partial(known, dialect, of_directives=is_directive)
            if not any(name in names(each) for each in (releases.BASE, *releases.ALL)):
                prefix = name.removesuffix(rest)
                others = sorted(each.removeprefix(prefix) for each in names(releases.BASE) if each.startswith(prefix))
                wrong += [f"'{name}' (did you mean '{prefix}{meant}'?)"] if (meant := closest(rest, others)) else []
        if wrong:
            yield f"the plug-in '{plugin.name}' names what no definition has: {', '.join(wrong)}"
