"""What an op's definition declares: how many parts it has, their constraints, and the relations between them."""

from collections.abc import Iterator, Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.ir import Operation, Unknowable, Value
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, RESULT_SEGMENTS, Groups
from mlir_lens.syntax.context import OpDefinition

Complaints = Iterator[str]


def _bounds(groups: Groups) -> tuple[int, bool]:
    """The least number of parts, and whether there may be more."""
    return len(groups.all) - groups.variable_count, groups.variable_count > 0


def counts(op: Operation, kind: OpDefinition) -> Complaints:
    least, is_open = _bounds(kind.regions)
    if len(op.regions) < least or (len(op.regions) > least and not is_open):
        exact = {0: "requires zero regions", 1: "requires one region"}.get(least, f"expected {least} regions")
        yield f"expected {least} or more regions" if is_open else exact
    least, is_open = _bounds(kind.results)
    if len(op.results) < least or (len(op.results) > least and not is_open):
        exact = {0: "requires zero results", 1: "requires one result"}.get(least, f"expected {least} results")
        yield f"expected {least} or more results" if is_open else exact
    (least, is_open), found = _bounds(kind.successors), len(op.successors)
    if found < least or (found > least and not is_open):
        yield f"requires {'at least ' * is_open}{least} successor{'s' * (least != 1 or is_open)} but found {found}"
    (least, is_open), found = _bounds(kind.operands), len(op.operands)
    if found < least or (found > least and not is_open):
        general = f"expected {least}{' or more' * is_open} operands, but found {found}"
        yield general if is_open else {0: "requires zero operands", 1: "requires a single operand"}.get(least, general)
    for name in kind.segment_attributes:
        is_operands = name == OPERAND_SEGMENTS
        groups, total = (kind.operands, len(op.operands)) if is_operands else (kind.results, len(op.results))
        yield from _segments(op, name, "operand" if is_operands else "result", total, len(groups.all))


def _segments(op: Operation, name: str, what: str, total: int, count: int | None = None) -> Complaints:
    sizes = op.attributes.get(name, ir.i32_array([0] * (count or 0)))
    if not isinstance(sizes, ir.DenseArrayAttr) or sizes.element is not ir.I32:
        yield f"requires dense i32 array attribute '{name}'"
    elif count is not None and len(sizes.values) != count:
        found = len(sizes.values)
        yield f"'{name}' attribute for specifying {what} segments must have {count} elements, but got {found}"
    elif min(sizes.values, default=0) < 0:
        yield f"'{name}' attribute cannot have negative elements"
    elif sum(sizes.values) != total:
        specified = f"the total size ({sum(sizes.values)}) specified in attribute '{name}'"
        yield f"{what} count ({total}) does not match with {specified}"


def attributes(op: Operation, kind: OpDefinition) -> Complaints:
    for name in kind.required_attributes:
        if name not in op.attributes:
            yield f"requires attribute '{name}'"
    yield from kind.attribute_complaints(
        {name: op.attributes[name] for name in kind.attribute_slots if name in op.attributes}
    )


def _values(op: Operation, kind: OpDefinition, what: str, groups: Groups, values: Sequence[Value]) -> Complaints:
    segments = op.attributes.get(OPERAND_SEGMENTS if what == "operand" else RESULT_SEGMENTS)
    is_sized = isinstance(segments, ir.DenseArrayAttr) and f"{what}SegmentSizes" in kind.inherent
    sizes = groups.sizes(len(values), segments.values if is_sized and isinstance(segments, ir.DenseArrayAttr) else None)
    position = 0
    for (name, arity), size in zip(groups.all, sizes, strict=True):
        constraint = kind.constraints[name]
        if arity == "optional" and size > 1:
            yield f"{what} group starting at #{position} requires 0 or 1 element, but found {size}"
        if arity == "nested":
            slot = kind.facts["operands"][groups.index[name]]
            yield from _segments(op, slot["segments"], name, size)
        for value in values[position : position + size]:
            if not constraint.allows(value.type):
                yield f"{what} #{position} must be {constraint.summary}, but got {value.type!r}"
            position += 1


def types(op: Operation, kind: OpDefinition) -> Complaints:
    yield from _values(op, kind, "operand", kind.operands, op.operands)
    yield from _values(op, kind, "result", kind.results, op.results)
    if ir.TOKEN in op.result_types and "TokenProducerTrait" not in kind.traits:
        yield f"produces token result #{op.result_types.index(ir.TOKEN)} but does not have the TokenProducerTrait"
    if ir.TOKEN in op.operand_types and "TokenConsumerTrait" not in kind.traits:
        yield f"consumes token operand #{op.operand_types.index(ir.TOKEN)} but does not have the TokenConsumerTrait"


def relations(op: Operation, kind: OpDefinition) -> Complaints:
    def variable(name: str) -> Any:
        if name == "op":
            return op
        if name in kind.attribute_slots:
            return op.attributes.get(name)
        for groups, group in ((kind.operands, op.operand_group), (kind.results, op.result_group)):
            if name in groups.index:
                found = tuple(value.type for value in group(name))
                is_list = groups.all[groups.index[name]].arity in ("variadic", "nested")
                return found if is_list else next(iter(found), None)
        raise Unknowable

    for summary, test in kind.relations:
        try:
            if not test(variable):
                yield f"failed to verify that {summary}"
        except Unknowable:
            continue


def regions(op: Operation, kind: OpDefinition) -> Complaints:
    for name, _ in kind.regions.all:
        places = kind.regions.range_of(name, len(op.regions))
        for index, region in enumerate(op.regions[places], places.start):
            if not kind.constraints[name].allows(region):
                label = "" if "#" in name else f"('{name}') "
                yield f"region #{index} {label}failed to verify constraint: {kind.constraints[name].summary}"
