"""Which definition each use of a variable gets its value from."""

from collections.abc import Iterable, Iterator

from mlir_lens.checks.filecheck.directives import Directive, Kind
from mlir_lens.checks.filecheck.options import Options
from mlir_lens.checks.filecheck.patterns import Mention, mentions_in
from mlir_lens.text.edits import Span

_ON_THE_COMMAND_LINE = Span(0, 0)


def bindings_of(directives: Iterable[Directive], options: Options) -> Iterator[tuple[Mention, Mention | None]]:
    """Each mention with its definition, which has an empty span where `-D` gives it.

    A `NOT` is matched after the directive that follows it, and so may use what that defines.
    """
    given = (each.partition("=")[0].rpartition(",")[2].lstrip("#") for each in options.definitions)
    latest = {name: Mention(name, _ON_THE_COMMAND_LINE, True) for name in given}
    waiting: list[Mention] = []
    for directive in directives:
        if directive.kind is Kind.NOT:
            waiting += mentions_in(directive)
            continue
        for mention in mentions_in(directive):
            latest |= {mention.name: mention} if mention.is_definition else {}
            yield mention, latest.get(mention.name)
        if directive.is_ordered:
            yield from _of_exclusions(waiting, latest)
            waiting = []
        if directive.kind is Kind.LABEL and options.scopes_variables:
            latest = {name: each for name, each in latest.items() if name.startswith("$")}
    yield from _of_exclusions(waiting, latest)


def _of_exclusions(mentions: Iterable[Mention], latest: dict[str, Mention]) -> Iterator[tuple[Mention, Mention | None]]:
    own: dict[str, Mention] = {}
    for mention in mentions:
        own |= {mention.name: mention} if mention.is_definition else {}
        yield mention, own.get(mention.name) or latest.get(mention.name)
