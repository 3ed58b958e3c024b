"""The result types that the text of an op states, where its syntax is not known."""

import re
from collections.abc import Iterator
from contextlib import suppress

from mlir_lens.ir import Type
from mlir_lens.syntax.formats.signatures import OpSignature
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN, ParseError
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState

_TOKEN = re.compile(rf"{STRING_PATTERN}|//[^\r\n]*|->|[\w$.%#!@^]++|\S")
LEADS_TO_RESULTS = ("->", "to", "into")


def outer_tokens(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """Those outside all brackets, with the outermost brackets themselves."""
    depth = 0
    for token in _TOKEN.finditer(text, start, end):
        depth -= token[0] in ")]}>"
        if not depth:
            yield token
        depth += token[0] in "([{<"


def _separators(text: str, start: int, end: int) -> list[re.Match[str]]:
    return [token for token in outer_tokens(text, start, end) if token[0] == ":" or token[0] in LEADS_TO_RESULTS]


def _is_certain(state: OpState, separators: list[str]) -> bool:
    """`: A -> B` and `: A to B` end in the results. `: A` does only where the operands have that type too."""
    if separators[-1] != ":":
        return separators[-2:-1] == [":"] and separators.count(separators[-1]) == 1 if ":" in separators else True
    return not state.operands or "SameOperandsAndResultType" in state.kind.traits


def stated_result_types(p: OpParser, state: OpState, region: int | None) -> list[Type]:
    """For the op that has just been passed over. A wrong type would give false errors, so in doubt there is none."""
    end, traces = p.last_end, len(p.trail)
    separators = _separators(p.text, state.start, region or end)
    if not separators or not _is_certain(state, [each[0] for each in separators]):
        return []
    types: list[Type] = []
    p.rewind(separators[-1].end())
    with suppress(ParseError):
        read = p.bracketed("(", p.type) if p.at("(") else p.types()
        types = read if p.last_end == end or p.at("{") or p.peek_keyword() == "loc" else []
    p.forget_since(traces)
    p.rewind(end)
    kind = state.kind
    if isinstance(kind, OpSignature) and len(kind.results.all) == len(types):
        return (
            types
            if all(kind.constraints[name].allows(type) for name, type in zip(kind.results.index, types, strict=True))
            else []
        )
    return types
