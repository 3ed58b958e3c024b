"""The declarative formats that plug-ins give for a project's definitions whose syntax is C++."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from mlir_lens.catalog.schema import AttrOrTypeFacts, Element, OpFacts, slots_of
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.plugins import Plugin
from mlir_lens.releases import BASE
from mlir_lens.syntax.formats.attr_or_type_format import variables_in


class Format(NamedTuple):
    elements: list[Element]
    plugin: Plugin

    def reject(self, name: str, reason: str) -> None:
        self.plugin.failed(ValueError(f"the format of {name} {reason}"))


GivenFormat: Hook[Format] = Hook()
"""By the name of an op, or of a type or attribute with its sigil."""


def _within(element: Element) -> Iterator[Element]:
    """What the format reads. The argument of `type` or `ref` is only named."""
    yield element
    if isinstance(element, list) and element[:1] not in (["type"], ["ref"], ["functional-type"], ["word"]):
        yield from (each for inner in element for each in _within(inner))


def _flaws(elements: list[Element], parts: Collection[str], needed: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Each of `needed` is the keyword for all parts of a kind, and one of those parts."""
    read = list(_within(elements))
    yield from (f"names ${name}, which it does not have" for name in variables_in(elements) if name not in parts)
    for keyword, name in needed:
        if (count := read.count(f"${name}") + read.count([keyword])) != 1:
            yield f"reads ${name} more than once" if count else f"leaves ${name} out"
    for each in read:
        if isinstance(each, list) and each[:1] == ["optional"] and len(each) == 4 and not each[1]:
            yield "has an empty optional group"


def _flaws_for_op(elements: list[Element], facts: OpFacts) -> Iterator[str]:
    slots = [(kind, slot["name"]) for kind, slot in slots_of(facts)]
    needed = [each for each in slots if each[0] not in ("attributes", "results")]
    yield from _flaws(elements, [name for _, name in slots], needed)
    if not any(each in (["attr-dict"], ["attr-dict-with-keyword"]) for each in _within(elements)):
        yield "lacks `attr-dict`"


def _flaws_for_body(elements: list[Element], facts: AttrOrTypeFacts) -> Iterator[str]:
    names = [each["name"] for each in facts.get("parameters", ()) if each["kind"] != "self_type"]
    return _flaws(elements, names, [("params", name) for name in names])


def given_format(name: str, plugins: Sequence[Plugin]) -> Format | None:
    return next((each for plugin in plugins[::-1] for each in plugin.to(GivenFormat, name, BASE)), None)


def with_given_format(name: str, facts: Any, plugins: Sequence[Plugin]) -> Any:
    """The `OpFacts` or `AttrOrTypeFacts` of one of the project's own definitions."""
    if (given := given_format(name, plugins)) is None:
        return facts
    if flaw := next((_flaws_for_body if name[0] in "!#" else _flaws_for_op)(given.elements, facts), None):
        given.reject(name, flaw)
        return facts
    return {key: value for key, value in facts.items() if key != "handwritten_syntax"} | {"syntax": given.elements}
