"""Completes values and blocks."""

import re
from collections.abc import Callable, Iterator

from mlir_lens import ir
from mlir_lens.document.scopes import member, stem
from mlir_lens.document.visibility import MOST_PER_REGION, values_at
from mlir_lens.ide.completion.items import Completion, Kind, matcher
from mlir_lens.ide.completion.place import Place
from mlir_lens.ide.completion.signatures import active_part
from mlir_lens.ide.completion.symbols import call_at, parameters_of
from mlir_lens.interfaces.functions import known_signature
from mlir_lens.ir import Type, Value
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.text.edits import Edit, Span


def value_completions(place: Place) -> Iterator[Completion]:
    """Those of the type that is wanted, then those that the constraint allows; each lot the nearest first."""
    op, part = place.op, active_part(place)
    wanted = _wanted_types(place, part)
    constraint = op.constraints[part] if op and part in op.operands.index else None

    def rank(value: Value) -> int:
        if value.type is ir.UNKNOWN:
            return len(wanted) + (constraint is not None)
        if constraint and not constraint.allows(value.type):
            return len(wanted) + 2
        return wanted.index(value.type) if value.type in wanted else len(wanted)

    values = values_in_scope(place, matcher(place.word.typed))
    if len(values) >= MOST_PER_REGION and place.item:  # a name typed in full must not lose to a nearer one
        values += filter(None, [place.scope.find(place.word.typed, place.item)])
    retyping = _retyping(place)
    for value in sorted(values, key=rank):
        is_known = value.type is not ir.UNKNOWN
        edits = retyping(value.type) if is_known and (constraint is None or constraint.allows(value.type)) else ()
        yield Completion(value.name, Kind.VALUE, str(value.type) if is_known else "", edits=edits)


def _retyping(place: Place) -> Callable[[Type], tuple[Edit, ...]]:
    """Changes the type that the rest of the line states for the operand, unless another operand has that type."""
    stated, state, start = place.stated_type, place.as_value.op, place.word.span.start
    code = place.text_after.partition("//")[0]
    written = stated and re.search(rf"(?:: \(?|, ){re.escape(str(stated))}(?![\w<])", code)
    if not (written and state and stated) or state.regions or state.successors or _passed_on(place):
        return lambda type: ()
    others = set(
        types_named(place, [use.name for use, type in state.operands if type is stated and use.start != start])
    )
    end = place.chunk.start + place.word.span.end + written.end()
    span = Span(end - len(str(stated)), end)
    return lambda type: (Edit(*span, str(type)),) if type is not stated and others <= {type} else ()


def block_completions(place: Place) -> Iterator[Completion]:
    """Nothing may branch to the entry block."""
    for label, block in sorted((place.scope.labels or {}).items(), key=lambda entry: entry[0].start):
        if label is not place.body.first:
            arguments = ", ".join(map(str, label.types))
            yield Completion(block.name, Kind.BLOCK, arguments and f"({arguments})")


def values_in_scope(place: Place, matches: Callable[[str], object] = bool) -> list[Value]:
    return values_at(place.scope, place.item, is_inside=place.is_in_item, matches=matches)


# Which types fit


def types_named(place: Place, names: list[str]) -> list[Type]:
    """Of those values that are known."""
    firsts = (place.scope.find(stem(name), place.item) if place.item else None for name in names)
    values = (
        first and member(first, int(name.partition("#")[2] or 0)) for first, name in zip(firsts, names, strict=True)
    )
    return [value.type for value in values if value and value.type is not ir.UNKNOWN]


def types_like(place: Place, op: OpDefinition, part: str) -> list[Type]:
    """Those of the operands so far that have the same type as `part`."""
    groups = [each["same_type"] for each in op.facts.get("relations", ()) if part in each.get("same_type", ())]
    if "SameOperandsAndResultType" in op.traits or ("SameTypeOperands" in op.traits and part in op.operands.index):
        groups.append(list(op.operands.index))
    uses = place.expected.uses
    return types_named(place, [name for group in groups for other in group for name in uses.get(other, ())])


def returned_types(place: Place) -> tuple[Type, ...]:
    """What the terminator of the region around the cursor probably hands back."""
    if (owner := place.scope.region.parent) is None:
        return ()
    signature = known_signature(owner)
    return signature.results if signature else owner.result_types


def _wanted_types(place: Place, part: str | None) -> list[Type]:
    """The surest first: what follows the cursor may be no more than a snippet's default."""
    op, stated = place.op, place.stated_type
    alike = types_like(place, op, part) if op and part else []
    wanted = [*_passed_on(place), *alike, *([stated] if stated and stated is not ir.UNKNOWN else [])]
    return list(dict.fromkeys(wanted))


def _passed_on(place: Place) -> list[Type]:
    """The type that the callee, the successor or the op around this one takes at this position."""
    if (call := call_at(place)) and call.argument is not None:
        return [type for _, type in parameters_of(call.callee)[call.argument :][:1]]
    (tokens, openers), op = place.tokens, place.op
    start = openers[-1].start if openers else 0
    position = sum(token.text == "," for token in tokens if token.start > start)
    label = next((token.text for token in reversed(tokens) if token.start < start), "")
    types: tuple[Type, ...] = ()
    if label.startswith("^"):
        types = next((each.types for each in place.scope.labels or () if each.names[0] == label), ())
    elif op and not openers and "IsTerminator" in op.traits and not op.successors.all:
        types = returned_types(place)
    return list(types[position : position + 1])
