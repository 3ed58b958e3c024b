"""In which releases an op, a type or an attribute exists. A dialect is looked up in them only when it is asked for."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from mlir_lens import releases
from mlir_lens.catalog.schema import attrs_and_types_of
from mlir_lens.dialects import release_numbered
from mlir_lens.syntax.context import Context


@cache
def _names(release: int, dialect: str) -> frozenset[str]:
    loaded = release_numbered(release).context.load(dialect)
    return frozenset((*loaded.op_names, *attrs_and_types_of(dialect, loaded.facts))) if loaded else frozenset()


def releases_with(name: str) -> list[int]:
    """`name` is that of an op, or of a type or attribute with its sigil."""
    dialect = name.lstrip("!#").partition(".")[0]
    having = (each for each in releases.ALL if dialect in release_numbered(each).names)
    return [release for release in having if name in _names(release, dialect)]


def releases_with_dialect(name: str) -> list[int]:
    return [release for release in releases.ALL if name in release_numbered(release).names]


def _span(first: int, last: int) -> str:
    since, until = (f"MLIR {releases.name_of(release)}" for release in (first, last))
    if first == releases.ALL[0]:
        return "" if last == releases.TRUNK else f"until {until}"
    return f"since {since}" if last == releases.TRUNK else f"since {since}, until {until}"


def lifetime(having: list[int]) -> str:
    """Such as "since MLIR 23". Nothing for what all releases have, or none."""
    runs = (list(run) for has, run in groupby(releases.ALL, having.__contains__) if has)
    return ", and ".join(_span(run[0], run[-1]) for run in runs)


def lifetime_in(context: Context, name: str) -> str:
    """Nothing for what a project has added to the release."""
    having = releases_with(name)
    return lifetime(having) if context.number in having else ""


def existence(lifetime: str) -> str:
    """As a sentence in Markdown."""
    return lifetime and f"*This op exists {lifetime}.*"


def with_newer(context: Context) -> Iterator[Context]:
    """Where no release is named, what later ones have added may be written too, but not what is retired."""
    yield context
    for release in () if context.is_named else range(context.number + 1, releases.ALL.stop):
        yield context.under(release)
