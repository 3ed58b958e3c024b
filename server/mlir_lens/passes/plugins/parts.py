"""From what a pattern gives for an op to its operands, attributes and result types."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation, Region, Type, Unknowable, Value
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, OpKind
from mlir_lens.passes.builder import Operands
from mlir_lens.passes.plugins.plain_values import attribute_for
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.formats.format_types import Found, plan_deductions, type_key
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.grammars.op_parser import InferenceError, OpParser, OpState, ResultTypes


def attributes_of(
    kind: OpKind, old: Mapping[str, Attribute], given: Mapping[str, Any], result: Type | None, context: Context
) -> dict[str, Attribute]:
    """None, and False for a flag, leave one out."""
    attributes = dict(old)
    for name, value in given.items():
        constraint = kind.constraints[name] if isinstance(kind, OpDefinition) and name in kind.attribute_slots else None
        if not isinstance(name, str):
            raise TypeError(f"{name!r} is not the name of an attribute")
        if value is None or (value is False and constraint and constraint.storage == "UnitAttr"):
            attributes.pop(name, None)
        else:
            attributes[name] = attribute_for(value, constraint, result, context)
    return {**kind.defaults, **attributes}


def operands_of(kind: OpKind, given: Operands, attributes: dict[str, Attribute], old: Operation | None) -> list[Value]:
    """It notes the sizes of the groups in `attributes`. A group that is not named stays as it is in `old`."""
    names, has_sizes = kind.operands.index, OPERAND_SEGMENTS in kind.inherent
    if isinstance(given, Mapping):
        if unknown := given.keys() - names.keys():
            raise ValueError(f"'{kind.name}' has no operand '{min(unknown)}'; it has {', '.join(names) or 'none'}")
        groups = [_listed(given[name] if name in given else old.operand_group(name) if old else ()) for name in names]
        sizes, operands = list(map(len, groups)), list(chain(*groups))
    else:
        sizes, operands = [int(group.arity == "one") for group in kind.operands.all], _listed(given)
        stated = attributes.get(OPERAND_SEGMENTS)
        if not has_sizes or (isinstance(stated, ir.DenseArrayAttr) and sum(stated.values) == len(operands)):
            return operands
        if sum(sizes) != len(operands):
            raise ValueError(f"give the operands of '{kind.name}' as a dict, by their names: {', '.join(names)}")
    if has_sizes:
        attributes[OPERAND_SEGMENTS] = ir.i32_array(sizes)
    return operands


def _listed(values: Value | Sequence[Value] | None) -> list[Value]:
    listed = [values] if isinstance(values, Value | Operation) else list(values or ())
    if wrong := [each for each in listed if not isinstance(each, Value)]:
        advice = "; use its `result`" * isinstance(wrong[0], Operation)
        raise TypeError(f"{wrong[0]!r} is not a value{advice}")
    return listed


def inferred_results(
    kind: OpKind, operands: Sequence[Value], attributes: Mapping[str, Attribute], regions: Sequence[Region]
) -> Sequence[Type]:
    """By the op's own inference, or else as a parser finds the types that a format leaves out."""
    unknown = ValueError(f"the result types of '{kind.name}' do not follow from its other parts; give `results`")
    if not isinstance(kind, OpDefinition):
        raise unknown
    sample = Operation(kind, [Value(each.type) for each in operands], (), attributes)
    sample.regions = tuple(regions)
    try:
        if infer := ResultTypes.of(kind):
            return list(infer(sample))
        found = _deduced(kind, sample)
    except InferenceError as error:
        raise ValueError(f"'{kind.name}' has no result for these operands: {error}") from None
    except (ParseError, Unknowable, IndexError):
        raise unknown from None
    types: list[Type] = []
    for name, arity in kind.results.all:
        if arity == "optional":
            continue
        if not isinstance(deduced := found.get(type_key(name)), Type if arity == "one" else list):
            raise unknown
        types += deduced if isinstance(deduced, list) else [deduced]
    return types


def _deduced(kind: OpDefinition, sample: Operation) -> Found:
    parser = OpParser("", kind.context)
    state = OpState(parser, kind, 0)
    state.attributes.update(sample.attributes)
    found: Found = {type_key(name): [each.type for each in sample.operand_group(name)] for name in kind.operands.index}
    for name, deduction in plan_deductions(kind, kind.operands.index).items():
        found[type_key(name)] = deduction(parser, state, found)
    return found
