"""An op's syntax as one line, and the part of it that the cursor is in."""

import re
from typing import NamedTuple

from mlir_lens.ide.completion.op_templates import is_declarative, op_template
from mlir_lens.ide.completion.place import Place, tokens_in
from mlir_lens.ide.completion.templates import BODY, Hole, Template
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.formats.format_types import type_key
from mlir_lens.text.edits import Span


class Parameter(NamedTuple):
    name: str
    span: Span
    """In the label."""
    description: str = ""


class Signature(NamedTuple):
    label: str
    parameters: tuple[Parameter, ...]
    summary: str = ""
    active: int | None = None


@memoized()
def signature_of_op(op: OpDefinition) -> Signature | None:
    if (template := op_template(op, with_options=True)) is None:
        return None
    label, parameters = op.name, []
    for piece in _without_bodies(template):
        shown = re.sub(r"\s+", " ", piece) if isinstance(piece, str) else piece.label or piece.default
        if isinstance(piece, Hole) and piece != BODY:
            if piece.default.startswith("<") and piece.label:  # its brackets are all that parts it from a keyword
                shown = f"<{shown}>"
            name = piece.name.partition(".")[0]
            parameters.append(Parameter(name, Span(len(label), len(label) + len(shown)), _describe(op, name)))
        label += shown
    return Signature(label, tuple(parameters))


def _without_bodies(template: Template) -> Template:
    """What a snippet puts into a region, such as its terminator, is no part of the op's own syntax."""
    pieces: list[str | Hole] = []
    is_inside = False
    for piece in template:
        if isinstance(piece, Hole):
            pieces += [] if is_inside else [piece]
            continue
        for text in re.split(r"(\{\n|\n\})", piece):
            if text in ("{\n", "\n}"):
                is_inside = text == "{\n"
                pieces += ("{ ", BODY) if is_inside else (" }",)
            elif not is_inside:
                pieces.append(text)
    return tuple(pieces)


def _describe(op: OpDefinition, part: str) -> str:
    if (constraint := op.constraints.get(part.removeprefix(type_key("")))) is None:
        return ""
    return f"one of: {', '.join(constraint.enum.cases)}" if constraint.enum else constraint.summary


def active_part(place: Place) -> str | None:
    """A declarative format says it while it is read. For other syntax, the text is laid beside the snippet."""
    if (op := place.op) is None or (template := op_template(op, with_options=True)) is None:
        return None
    expected = place.expected
    if not is_declarative(op):
        return _aligned(place, _without_bodies(template))
    part = expected.part
    if expected.parts and part not in expected.parts:
        part = next((each for each in expected.parts if each in op.operands.index), expected.parts[0])
    return part and _member(place, op, part)


def _member(place: Place, op: OpDefinition, part: str) -> str:
    """A format may write all operands, or the types of all operands and results, as one list."""
    operands, results = list(op.operands.index), list(op.results.index)
    if part == "*operands":
        return _nth(operands, len(place.expected.uses.get(part, ()))) or part
    tokens = place.tokens[0]
    marks = [at for at, token in enumerate(tokens) if token.text in (":", "->") and not token.depth]
    if not part.startswith(type_key("")) or not marks:
        return part
    listed = tokens[marks[-1] + 1 :]
    depth = int(bool(listed) and listed[0].text == "(")
    position = sum(token.text == "," and token.depth == depth for token in listed)
    is_after_inputs = tokens[marks[-1]].text == "->" and part not in place.expected.parts
    if part == type_key("*results") or (is_after_inputs and tokens[marks[-1] - 1].text == ")"):
        return type_key(_nth(results, position))
    return type_key(_nth(operands, position)) if part == type_key("*operands") else part


def _nth(names: list[str], position: int) -> str:
    """The last one takes what is left."""
    return names[min(position, len(names) - 1)] if names else ""


def _aligned(place: Place, template: Template) -> str | None:
    pattern: list[str | Hole] = []
    for piece in template:
        literals = tokens_in(piece, Span(0, len(piece)))[0] if isinstance(piece, str) else None
        pattern += [piece] if literals is None else [token.text for token in literals if token.text != '"']
    at, active, angle_depth = 0, None, None
    for token in place.tokens[0]:
        if angle_depth is not None:  # a type or an attribute fills one hole
            angle_depth = None if token.depth <= angle_depth else angle_depth
            continue
        literal = next((ahead for ahead in range(at, len(pattern)) if isinstance(pattern[ahead], str)), None)
        if literal is not None and pattern[literal] == token.text:
            at, active = literal + 1, None
        elif at < len(pattern) and isinstance(hole := pattern[at], Hole):
            at, active = at + 1, hole.name
            angle_depth = token.depth if token.text.endswith("<") else None
        elif token.text[0].isalpha():  # a clause that the snippet leaves out
            active = None
    following = pattern[at] if at < len(pattern) and angle_depth is None else None
    return following.name if isinstance(following, Hole) else active
