"""Runs the rules of one op in mlir-opt's order."""

import logging
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache

from mlir_lens import ir
from mlir_lens.ir import Operation, Unknowable
from mlir_lens.ir.tracking import READS
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.definitions import OpDefinition
from mlir_lens.verifier import invariants, structure, traits
from mlir_lens.verifier.rules import (
    OPEN_DIALECTS,
    Fault,
    Faults,
    Rules,
    advises,
    plain,
    verifies,
    verifies_attribute,
    verifies_child,
    verifies_last,
)

_log = logging.getLogger(__name__)

Rule = Callable[[Operation], Faults]

_VERDICTS_KEPT = 50_000
_sound_signatures: set[Hashable] = set()
"""Of ops that passed their rules without looking beyond their own types and attributes."""


def verify(op: Operation, context: Context, reads: list[Hashable] | None = None) -> list[Fault]:
    """Its faults, with whole messages. Nested ops are not verified. `reads` collects what the verdict rests on."""
    outer, READS.log = READS.log, [] if reads is None else reads
    try:
        if op.is_opaque:
            return []
        faults = [_own_fault(op, context), _first(op, (structure.operands_are_available,))]
        if not faults[0] and (parent := op._parent) and (rules := verifies_child.of(parent.name)):
            faults.append(_first(op, rules))
        if op._next is None or op.successors:
            faults.append(None if faults[0] else _first(op, (structure.ends_its_block,)))
        if op.regions:
            faults.append(None if faults[0] else _first(op, (structure.blocks_are_whole,)))
        if "sym_name" in op.attributes:
            faults.append(_first(op, (traits.is_defined_once,)))
        return [fault for fault in faults if fault]
    finally:
        READS.log = outer


def _first(op: Operation, rules: Iterable[Rule]) -> Fault | None:
    is_unsure = False
    for rule in rules:
        try:
            found = next(rule(op), None)
        except Unknowable:
            is_unsure = True
        except Exception:
            if not is_unsure:  # else it relied on a rule that had no verdict
                _log.exception("a rule of %s failed", op.name)
            return None
        else:
            if found is not None:
                fault = Fault(found) if isinstance(found, str) else found
                prefix = "" if fault.is_plain else f"'{(fault.at or op).name}' op "
                return fault._replace(message=prefix + fault.message, is_plain=True)
    return None


def advise(op: Operation, reads: list[Hashable]) -> list[Fault]:
    """For an op that has no fault. Each rule gives one finding at most."""
    if op.is_opaque or not (rules := advises.of(op.kind.name)):
        return []
    outer, READS.log = READS.log, reads
    try:
        return [fault for rule in rules if (fault := _first(op, (rule,)))]
    finally:
        READS.log = outer


@lru_cache(maxsize=4096)
def has_opaque_part(value: ir.Interned) -> bool:
    """Two spellings of such a type may be one type, and it may implement any interface."""
    return isinstance(value, ir.OpaqueType | ir.OpaqueAttr) or any(map(has_opaque_part, value.parts()))


@lru_cache(maxsize=4096)
def _rules_of(
    kind: OpDefinition, registered: int
) -> tuple[Sequence[Rule], Sequence[Rule], Sequence[Rule], Sequence[Rule]]:
    def declared(check: Callable[[Operation, OpDefinition], Faults]) -> Rule:
        return lambda op: check(op, kind)

    listed = kind.facts.get("traits", [])
    early = [rule for trait in listed if trait in traits.STRUCTURAL_TRAITS for rule in verifies.of(trait)]
    names = [trait for trait in listed if trait not in traits.STRUCTURAL_TRAITS] + [kind.name]
    late = [rule for name in names for rule in verifies.of(name)] + [
        rule for name in names for rule in verifies_last.of(name)
    ]
    constraints = [declared(invariants.attributes), declared(invariants.types)]
    return (
        [declared(invariants.counts), *early],
        constraints,
        [declared(invariants.relations), declared(invariants.regions)],
        late,
    )


def _own_fault(op: Operation, context: Context) -> Fault | None:
    kind = op.kind
    if not isinstance(kind, OpDefinition):
        return _unregistered(op, context) or _attribute_fault(op, context)
    operand_types, result_types = op.operand_types, op.result_types
    signature = kind, operand_types, result_types, len(op.regions), len(op.successors), *op.attributes.items()
    if signature in _sound_signatures:
        return None
    if ir.UNKNOWN in operand_types or ir.UNKNOWN in result_types:
        return None
    log = READS.log
    assert log is not None
    structural, constraints, relations, rules = _rules_of(kind, Rules.total)
    if fault := _first(op, (*structural, *constraints)):
        return fault
    if fault := _first(op, (*relations, *rules)) or _attribute_fault(op, context):
        is_doubtful = "type" in fault.message and any(map(has_opaque_part, operand_types + result_types))
        return None if is_doubtful else fault
    if not log and not op.regions and not op.successors and len(set(op.operands)) == len(op.operands):
        if len(_sound_signatures) >= _VERDICTS_KEPT:
            _sound_signatures.clear()
        _sound_signatures.add(signature)
    return None


def _unregistered(op: Operation, context: Context) -> Fault | None:
    dialect = op.kind.dialect
    if not context.has_dialect(dialect) or dialect in OPEN_DIALECTS or "." not in op.name:
        return None
    return plain(
        f"unregistered operation '{op.name}' found in dialect ('{dialect}') that does not allow unknown operations"
    )


def _attribute_fault(op: Operation, context: Context) -> Fault | None:
    def applied(rule: Callable[[Operation, ir.Attribute], Faults], value: ir.Attribute) -> Rule:
        return lambda op: rule(op, value)

    for name, value in op.attributes.items():
        dialect, dot, _ = name.partition(".")
        rules = verifies_attribute.of(name) or verifies_attribute.of(dialect) if dot and context.load(dialect) else ()
        if fault := _first(op, [applied(rule, value) for rule in rules]):
            return fault
    return None
