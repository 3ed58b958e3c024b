"""What is offered at a place, and in which order."""

from collections.abc import Iterator

from mlir_lens.document import Document
from mlir_lens.ide.completion import Completions, literals
from mlir_lens.ide.completion.items import Completion, Kind, matcher
from mlir_lens.ide.completion.ops import op_completions, with_snippets
from mlir_lens.ide.completion.place import Place, place_at
from mlir_lens.ide.completion.symbols import symbol_completions
from mlir_lens.ide.completion.values import block_completions, value_completions
from mlir_lens.text.edits import Span


def offers_at(document: Document, offset: int) -> Completions:
    if (place := place_at(document, offset)) is None or place.word.typed[:1].isdigit():
        return Completions(Span(offset, offset), [])
    typed = place.word.typed
    matches = matcher(typed)
    items: dict[tuple[str, bool], Completion] = {}
    for item in _candidates(place):
        if matches(item.label):
            items.setdefault((item.label, item.kind is Kind.DIALECT), item)  # `func` is both
    ranked = sorted(items.values(), key=lambda item: (not item.label.startswith(typed), item.label != typed))
    return Completions(place.word.span.shifted(place.chunk.start), list(with_snippets(place, ranked)))


def _candidates(place: Place) -> Iterator[Completion]:
    expected, sigil = place.expected, place.word.sigil
    if expected.is_op_name:
        if not sigil:
            yield from literals.keyword_completions(place)
            yield from op_completions(place)
    elif expected.key_of:
        yield from literals.key_completions(place, expected.key_of)
    elif place.word.is_quoted:
        yield from literals.keyword_completions(place)
    elif sigil:
        yield from () if expected.is_definition else _BY_SIGIL[sigil](place)
    else:
        yield from literals.keyword_completions(place)
        for each in _expected_sigils(place):
            yield from _BY_SIGIL[each](place)


def _expected_sigils(place: Place) -> list[str]:
    sigils = set(place.expected.sigils)
    if literals.takes_symbol(place):
        return ["@"]
    if literals.wants_one_kind(place):
        return ["#"]
    if "%" in sigils and place.as_value.is_definition:
        sigils.remove("%")
    if place.expected.is_definition:
        sigils.discard("@")
    return [sigil for sigil in _BY_SIGIL if sigil in sigils]


_BY_SIGIL = {
    "%": value_completions,
    "^": block_completions,
    "@": symbol_completions,
    "#": literals.attribute_completions,
    "!": literals.type_completions,
}
