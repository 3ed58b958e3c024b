"""Works out the types that an op's declarative format leaves out."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

from mlir_lens import ir
from mlir_lens.catalog.schema import Term
from mlir_lens.catalog.terms import about, compile_term
from mlir_lens.ir import Type, Unknowable
from mlir_lens.syntax.formats.signatures import OpSignature
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState, ResultTypes

Found = dict[str, Any]
"""What the format has read: operands, regions and successors by name, types under `type_key`."""
Deduction = Callable[[OpParser, OpState, Found], Type | list[Type]]


def type_key(name: str) -> str:
    return f"type of {name}"


def plan_deductions(op: OpSignature, written: Collection[str]) -> dict[str, Deduction]:
    """How to find each type that is not written, in an order that works. Parts with no way are left out."""
    values = [group.name for group in (*op.operands.all, *op.results.all)]
    variadic = {group.name for group in (*op.operands.all, *op.results.all) if group.arity != "one"}
    relations = op.facts.get("relations", [])
    alike = [relation["same_type"] for relation in relations if "same_type" in relation]
    if "SameOperandsAndResultType" in op.traits:
        alike.append(values)
    elif "SameTypeOperands" in op.traits:
        alike.append(list(op.operands.index))
    known = {*written, *op.attribute_slots}
    plan: dict[str, Deduction] = {}

    def related(name: str) -> Deduction | None:
        for relation in relations:
            if relation.get("target") == name and relation["source"] in known:
                return _transformed(op, relation["source"], relation["transform"], relation["source"] in variadic)
        sources = [other for group in alike if name in group for other in group if other in known]
        return _copied(op, min(sources, key=variadic.__contains__)) if sources else None

    def built(name: str) -> Deduction | None:
        type = (
            None if name in variadic and name in op.results.index and ResultTypes.of(op) else op.constraints[name].built
        )
        return None if type is None else lambda p, state, found: type

    while True:
        missing = [name for name in values if name not in known]
        step = next(((name, way) for find in (related, built) for name in missing if (way := find(name))), None)
        if step is None:
            return plan
        plan[step[0]] = step[1]
        known.add(step[0])


def _types_of(op: OpSignature, name: str, p: OpParser, state: OpState, found: Found) -> list[Type]:
    if name not in op.attribute_slots:
        types = found.get(type_key(name), [])
        return [types] if isinstance(types, Type) else types
    if name not in state.attributes or (type := ir.type_of(state.attributes[name])) is None:
        raise p.error("invalid kind of attribute specified", state.start)
    return [type]


def _copied(op: OpSignature, source: str) -> Deduction:
    def deduce(p: OpParser, state: OpState, found: Found) -> Type | list[Type]:
        types = _types_of(op, source, p, state, found)
        return types[0] if len(types) == 1 else types

    return deduce


def _transformed(op: OpSignature, source: str, transform: Term, is_variadic: bool) -> Deduction:
    constraint, transformed = op.constraints[source], compile_term(transform, op.loaded_dialect)

    def work_out(types: tuple[Type, ...]) -> Any:
        if source not in op.attribute_slots and not all(map(constraint.allows, types)):
            return None
        return transformed(about(types if is_variadic and len(types) != 1 else types[0]))

    apply = lru_cache(maxsize=64)(work_out)  # mypyc loses a nested function that is decorated

    def deduce(p: OpParser, state: OpState, found: Found) -> Type | list[Type]:
        types = _types_of(op, source, p, state, found)
        if not types:
            return []
        try:
            result = apply(tuple(types))
        except Unknowable:
            raise p.unreadable() from None
        if result is None:
            wrong = next(type for type in types if not constraint.allows(type))
            raise p.error(f"'{source}' must be {constraint.summary}, but got {wrong!r}", state.start)
        return result if isinstance(result, Type) else list(result)

    return deduce
