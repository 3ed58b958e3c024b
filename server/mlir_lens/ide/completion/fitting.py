"""Fits an op's snippet to its place: to the results that are named before it, and to the values in scope."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.document import Chunk
from mlir_lens.document.visibility import nearest_of_types
from mlir_lens.ide.completion.op_templates import op_template, template_with_results
from mlir_lens.ide.completion.place import Place
from mlir_lens.ide.completion.samples import type_written
from mlir_lens.ide.completion.symbols import LAUNCH, callees_for
from mlir_lens.ide.completion.templates import Hole, Template, filled, holes_of, listed, with_defaults
from mlir_lens.ide.completion.values import returned_types, values_in_scope
from mlir_lens.interfaces.functions import known_signature
from mlir_lens.ir import Type, Value
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.formats.format_types import type_key
from mlir_lens.syntax.grammars.cursor import SUFFIX
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.edits import Edit

_NAME = re.compile(rf"%{SUFFIX}")
_RESULT = re.compile(rf"%{SUFFIX}(?:\s*:\s*([0-9]{{1,3}}))?")
_ASYNC = " async"
_MOST_TYPES = 6
_MOST_RESULTS = 16
_CAST_RESULTS = (ir.F32, ir.I32, ir.F64, ir.I64, ir.INDEX, ir.F16, ir.I8)


class Snippet(NamedTuple):
    template: Template
    """What follows the op's name."""
    edits: tuple[Edit, ...] = ()


class _Trial(NamedTuple):
    """What a snippet is with its defaults, standing alone."""

    is_valid: bool
    operands: dict[str, Type]
    """The names that it uses and does not define."""
    results: int


@memoized(4096)
def _read(context: Context, text: str) -> _Trial:
    chunk = Chunk(f'"snippet.place"() ({{\n{text}\n}}) : () -> ()', context)
    chunk.settle()
    items = [item for item in chunk.source.root.walk() if isinstance(item, OpItem)][1:]
    misused = {(item, each.slot): each for item, misuses in chunk.binder.misuses.items() for each in misuses}
    operands = {
        item.names[use.slot]: use.type for item in items for use in item.form.operands if (item, use.slot) in misused
    }
    has_errors = any(map(chunk.verdicts.has_error, chunk.verdicts.faults)) or any(
        each.value for each in misused.values()
    )
    return _Trial(not (chunk.source.broken or has_errors), operands, len(items[0].form.result_types))


def _tried(op: OpDefinition, template: Template) -> _Trial:
    named = f"%results:{len(op.results.all)} = " * (template[0] == _ASYNC)  # or it would not be read
    return _read(op.context, named + op.name + filled(template))


class Fitter:
    def __init__(self, place: Place) -> None:
        self._place = place
        self._named = list(_RESULT.finditer(place.text_before))
        self._count = sum(int(each[1] or 1) for each in self._named)

    @cached_property
    def _values(self) -> list[Value]:
        return [value for value in values_in_scope(self._place) if value.type is not ir.UNKNOWN]

    def snippet(self, op: OpDefinition, *, uses_values: bool) -> Snippet | None:
        """None where there is only the name to write."""
        if not (template := self._form(op)):
            return None
        if uses_values:
            template = self._with_values(op, self._with_callee(op, self._with_types_in_scope(op, template)))
        if not self._count or [group.arity for group in op.results.all] == ["one"] * self._count:
            return Snippet(template)
        results = _tried(op, template).results
        return Snippet(template, self._further_names(op, results)) if results >= self._count else None

    # Results

    def _form(self, op: OpDefinition) -> Template | None:
        template = op_template(op)
        if 0 < self._count <= _MOST_RESULTS and template is not None:
            is_async = "AsyncOpInterface" in op.traits and self._count == len(op.results.all)
            return (_ASYNC, *template) if is_async else template_with_results(op, self._count) or template
        is_yield = "IsTerminator" in op.traits and len(op.operands.all) == op.operands.variable_count == 1
        types = returned_types(self._place) if is_yield and template == () else ()
        if not types or ir.UNKNOWN in types:
            return template
        names = ["value"] if len(types) == 1 else [f"value{at + 1}" for at in range(len(types))]
        return " ", *listed([Hole(name, f"%{name}")] for name in names), f" : {', '.join(map(str, types))}"

    def _further_names(self, op: OpDefinition, results: int) -> tuple[Edit, ...]:
        """An op's results are named all or none, and `%r = gpu.shuffle` names one of two."""
        missing = range(self._count, results)
        groups = [op.results.all[min(at, len(op.results.all) - 1)].name.partition("#")[0] for at in missing]
        taken = {each[0] for each in self._named}
        names = [self._unused(f"%{group}", taken) for group in groups]
        place = self._place
        end = place.chunk.start + place.word.span.start - len(place.text_before) + self._named[-1].end()
        return (Edit(end, end, "".join(f", {name}" for name in names)),) if names else ()

    def _unused(self, name: str, taken: set[str]) -> str:
        """It adds the name to `taken`."""
        scopes = list(self._place.scope.outwards())
        names = (f"{name}_{number}" if number > 1 else name for number in count(1))
        free = next(each for each in names if each not in taken and not any(each in scope.values for scope in scopes))
        taken.add(free)
        return free

    # Operands

    def _with_types_in_scope(self, op: OpDefinition, template: Template) -> Template:
        """The first type that it states for an operand becomes that of the nearest value that the op takes there."""
        types = {hole.name: type for hole in holes_of(template) if (type := type_written(op.context, hole.default))}
        usual = _tried(op, template)
        lead = next((name for name in types if types[name] in usual.operands.values()), None)
        if lead is None or not usual.is_valid:
            return template
        constraint = op.constraints.get(lead.removeprefix(type_key("")))
        at_hand = dict.fromkeys(value.type for value in self._values)
        # A kernel's buffers are always in scope, but seldom what a loop carries or a branch gives.
        wants_a_buffer = isinstance(types[lead], ir.MemRefType)
        allowed = (each for each in at_hand if constraint is None or constraint.allows(each))
        best = None
        for type in sorted(allowed, key=lambda each: isinstance(each, ir.MemRefType) != wants_a_buffer)[:_MOST_TYPES]:
            retyped = (_indexed(with_defaults(template, each), type) for each in _retypings(types, lead, type))
            if fitted := next((each for each in retyped if _tried(op, each).is_valid), None):
                if all(each in at_hand for each in _tried(op, fitted).operands.values()):
                    return fitted
                best = best or fitted
        return best or template

    def _with_callee(self, op: OpDefinition, template: Template) -> Template:
        """A call or a launch is of the nearest function that it may name, with an operand for each parameter."""
        for reference, callee in callees_for(self._place, op):
            signature = known_signature(callee)
            if signature is None or (self._count not in (0, len(signature.results)) and op.name != LAUNCH):
                continue
            arguments = [Hole(f"argument{at}", f"%argument{at}") for at in range(len(signature.inputs))]
            if op.name != LAUNCH:
                return " ", Hole("callee", reference), "(", *listed([each] for each in arguments), f") : {signature}"
            sizes = with_defaults(template[: template.index(") args(")], {"kernel": reference})
            typed = listed([each, f" : {type}"] for each, type in zip(arguments, signature.inputs, strict=True))
            return (*sizes, ") args(", *typed, ")") if arguments else (*sizes, ")")
        return template

    def _with_values(self, op: OpDefinition, template: Template) -> Template:
        """An operand becomes a value of its type, and a name that it defines one that is still free."""
        operands, taken = _tried(op, template).operands, {each[0] for each in self._named}
        defined = dict.fromkeys(name for name in _NAME.findall(filled(template)) if name not in operands)
        names = dict(zip(operands, nearest_of_types(self._values, list(operands.values())), strict=True))
        names |= {name: self._unused(name, taken) for name in defined}

        def renamed(text: str) -> str:
            return _NAME.sub(lambda name: names[name[0]] or name[0], text)

        defaults = {hole.name: renamed(hole.default) for hole in holes_of(template)}
        return tuple(renamed(each) if isinstance(each, str) else each for each in with_defaults(template, defaults))


def _retypings(types: dict[str, Type], lead: str, new: Type) -> Iterator[dict[str, str]]:
    """With `new` for the lead. The other types follow it, or else the last one is what a cast may give."""
    old = types[lead]

    def following(type: Type) -> Type:
        if type is old:
            return new
        return ir.same_shape_as(type, ir.element_of(new)) if ir.element_of(type) is ir.element_of(old) else type

    yield (followed := {name: str(following(type)) for name, type in types.items()})
    last = next(reversed(types))
    if len(types) == 2 and last != lead and types[last] is not old and types[last] in _CAST_RESULTS:
        yield from (followed | {last: str(ir.same_shape_as(new, each))} for each in (types[last], *_CAST_RESULTS))


def _indexed(template: Template, type: Type) -> Template:
    """With an index for each dimension."""
    at = next((at for at, piece in enumerate(template) if isinstance(piece, Hole) and piece.default == "%indices"), 0)
    if not at or not isinstance(type, ir.ShapedType) or not type.has_rank or type.rank == 1:
        return template
    indices = listed([Hole(f"index{each}", f"%index{each}")] for each in range(type.rank))
    return *template[:at], *indices, *template[at + 1 :]
