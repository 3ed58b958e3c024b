"""Where no release is named: which releases accept an op, and whether one accepts a whole chunk."""

from collections.abc import Callable, Collection, Hashable, Sequence

from mlir_lens.ir import UNKNOWN, Block, Operation, Region, Type, Unknowable, Value
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.grammars.op_parser import ResultTypes
from mlir_lens.syntax.hooks import CustomParser, ImpliedRegions
from mlir_lens.syntax.tree.items import OpForm, OpItem, Reading
from mlir_lens.syntax.tree.marking import read_under
from mlir_lens.syntax.tree.source import Source
from mlir_lens.verifier import verify
from mlir_lens.verifier.verify import has_opaque_part

OTHER_TYPES = "implied-types"
"""The code of a clash between types that goes away under another release, which implies other types."""


def _operands_under(other: OpForm, op: Operation, own: OpForm) -> tuple[Value, ...] | None:
    """None where one would have a type that its definition does not give."""
    bound = {form[:2]: operand for form, operand in zip(own.operands, op.operands, strict=True)}
    operands = []
    for form in other.operands:
        if (value := bound.get(form[:2])) is None:
            return None
        if is_clash(value) or value.type is not form.type:
            value = value.defined
        if value.type is not form.type:
            return None
        operands.append(value)
    return tuple(operands)


def _suits_its_users(result: Value, type: Type) -> bool:
    uses = (operand for user in result.raw_users for operand in user.operands if operand.defined is result)
    return type is result.type or all(use.type in (type, UNKNOWN) for use in uses)


def is_clash(operand: Value) -> bool:
    """Whether its user and its definition give it different types."""
    types = operand.type, operand.defined.type
    return types[0] is not types[1] and UNKNOWN not in types and not any(map(has_opaque_part, types))


def accepts(context: Context, source: Source, op: Operation, reads: list[Hashable] | None = None) -> bool:
    """The op's text is read again, and for a moment the op becomes what that gives."""
    if op.origin is None and (owner := op.raw_parent) and ImpliedRegions.of(owner.kind):
        return _implies_valid_regions(context, source, owner)
    own, types = (op.kind, op.attributes, op.operands), op.result_types
    try:
        if isinstance(item := op.origin, OpItem):
            other = read_under(context, source, item)
            if not isinstance(other, OpItem) or other.form.reading is Reading.TOLERANT:
                return False
            operands, implied = _operands_under(other.form, op, item.form), other.form.result_types
            if reads is not None and implied != types:
                reads += ((result, "users") for result in op.results)
            if operands is None or len(implied) != len(types) or not all(map(_suits_its_users, op.results, implied)):
                return False
            op.operands, op.attributes = operands, other.form.attributes
            _retype(op, implied)
        op.kind = context.kind(op.name)
        return not verify(op, context, reads)
    finally:
        op.kind, op.attributes, op.operands = own
        _retype(op, types)


def _implies_valid_regions(context: Context, source: Source, op: Operation) -> bool:
    """For an op whose text leaves its regions out. Releases differ in what they put there."""
    other = read_under(context, source, op.origin) if isinstance(op.origin, OpItem) else None
    if not isinstance(other, OpItem) or (fill := ImpliedRegions.of(other.form.kind)) is None:
        return False
    form, operands = other.form, [Value(operand.type) for operand in other.form.operands]
    Block().set_arguments(operands)
    whole = Operation(form.kind, operands, form.result_types, form.attributes, [Region() for _ in form.regions])
    try:
        fill(whole, form.extra)
    except Unknowable:
        return False
    return not any(verify(inner, context) for region in whole.regions for inner in region.walk())


def _retype(op: Operation, types: Sequence[Type]) -> None:
    for result, type in zip(op.results, types, strict=True):
        result.type = type


def resolves_clashes(context: Context, source: Source, op: Operation, reads: list[Hashable]) -> bool:
    """Whether that release implies other types for the op's operands, or for the results that they are."""

    def may_differ(each: Operation) -> bool:
        return isinstance(each.kind, OpDefinition) and not _implies_alike(each.kind, context)

    def is_retyped(operand: Value) -> bool:
        owner = operand.defined.raw_owner
        if not isinstance(owner, Operation) or not isinstance(item := owner.origin, OpItem) or not may_differ(owner):
            return False
        reads.extend((operand.defined, owner))
        other = read_under(context, source, item)
        implied = other.form.result_types if isinstance(other, OpItem) else ()
        index = operand.defined.index
        return implied[index : index + 1] == (operand.type,) and accepts(context, source, owner, reads)

    if (may_differ(op) or CustomParser.of(op.kind)) and accepts(context, source, op, reads):
        return True
    return all(map(is_retyped, filter(is_clash, op.operands)))


def _about_types(element: object) -> list[object]:
    """The elements of a format that may state a type."""
    if not isinstance(element, list) or not element:
        return []
    if element[0] in ("type", "functional-type", "custom"):
        return [element]
    return [found for inner in element for found in _about_types(inner)]


@memoized()
def _implies_alike(kind: OpDefinition, context: Context) -> bool:
    """As far as the definitions show. One hand-written parser may still tell releases apart."""

    def implications(each: OpDefinition) -> object:
        relations = [{**relation, "summary": "", "test": ""} for relation in each.facts.get("relations", ())]
        built = [each.constraints[name].built for name in (*each.operands.index, *each.results.index)]
        same = {trait for trait in each.traits if trait.startswith("Same")}
        hooks = ResultTypes.of(each), CustomParser.of(each)
        return relations, built, same, hooks, _about_types(each.facts.get("syntax"))

    return (other := context.definition(kind.name)) is None or implications(kind) == implications(other)


@memoized()
def _is_written_alike(kind: OpDefinition, context: Context) -> bool:
    other = context.definition(kind.name)
    is_alike = other is not None and other.facts.get("syntax") == kind.facts.get("syntax")
    return is_alike and other is not None and CustomParser.of(other) is CustomParser.of(kind)


class Objections:
    """The ops that each release rejects. One is looked for only when it is asked for, and then kept up to date."""

    def __init__(self, source: Source, module: Operation) -> None:
        self._source, self._module = source, module
        self._unseen: dict[int, dict[Operation, None]] = {}
        self._rejected: dict[int, set[Operation]] = {}

    def note(self, affected: Collection[Operation], dropped: Collection[Operation]) -> None:
        for release, unseen in self._unseen.items():
            unseen.update(dict.fromkeys(affected))
            self._rejected[release].difference_update(affected, dropped)
            for op in dropped:
                unseen.pop(op, None)

    def of(self, release: int, is_suspect: Callable[[Operation], bool | None]) -> set[Operation]:
        """`is_suspect`: whether an op is known to differ between releases; None for one that has an error."""
        if release not in self._unseen:
            self._unseen[release], self._rejected[release] = dict.fromkeys(self._module.walk()), set()
        context, unseen = self._source.context.under(release), self._unseen[release]
        sound_forms = set()
        while unseen:
            op = unseen.popitem()[0]
            if not isinstance(op.kind, OpDefinition) or not isinstance(item := op.origin, OpItem) or op.block is None:
                continue
            if op.is_opaque or id(item.form) in sound_forms or (suspect := is_suspect(op)) is None:
                continue
            if (suspect or not _is_written_alike(op.kind, context)) and not accepts(context, self._source, op):
                self._rejected[release].add(op)
            elif item.form.verdict and item.form.verdict.is_sound:
                sound_forms.add(id(item.form))
        return self._rejected[release]
