"""Runs the rules of one op in mlir-opt's order."""

import logging
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.ir import Operation, Unknowable
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.kinds import answers_of
from mlir_lens.ir.memoizing import memoized
from mlir_lens.ir.tracking import READS
from mlir_lens.releases import TRUNK
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.tree.item_parser import UNKNOWN_SYNTAX, unregistered_message
from mlir_lens.text.diagnostics import Severity
from mlir_lens.verifier import invariants, structure
from mlir_lens.verifier.rules import (
    Advice,
    AllowsUnknownOps,
    AttributeRule,
    ChildRule,
    Fault,
    Faults,
    HasAllItsOps,
    LastRule,
    Rule,
    plain,
)
from mlir_lens.verifier.verdict_cache import SharedVerdict, shared_verdict

_log = logging.getLogger(__name__)

UNKNOWN_OP = "unknown-op"
_ATTRIBUTE_NAMES_KEPT = 1_000

Check = Callable[[Operation], Faults]

_STRUCTURAL_TRAITS = ("HasParent", "SingleBlock")
"""These are verified before the op's constraints."""
_SELF_CONTAINED_TRAITS = (
    *_STRUCTURAL_TRAITS, "Elementwise", "IsTerminator", "NoRegionArguments", "SameOperandsAndResultElementType",
    "SameOperandsAndResultShape", "SameOperandsAndResultType", "SameOperandsElementType", "SameOperandsShape",
    "SameTypeOperands", "SingleBlockImplicitTerminator", "SymbolTable",
)  # fmt: skip
"""Their rules ask nothing of the op's own C++, so they hold for a project's ops too."""


class _Plan(NamedTuple):
    """An op's rules in their order. The declared ones depend on its signature alone."""

    declared_counts: Sequence[Check]
    structural: Sequence[Check]
    declared_constraints: Sequence[Check]
    declared_relations: Sequence[Check]
    others: Sequence[Check]


def verify(
    op: Operation,
    context: Context,
    reads: list[Hashable] | None = None,
    *,
    by_text: bool = False,
    shared: SharedVerdict | None = None,
) -> list[Fault]:
    """Its faults, with whole messages. Nested ops are not verified. `reads` collects what the verdict rests on.

    With `by_text`, the types and attributes of unknown dialects are no more than their text, as in mlir-opt.
    `shared` is its shared verdict, where that is at hand.
    """
    if op.is_opaque:
        return []
    outer, READS.log = READS.log, [] if reads is None else reads
    try:
        own = _own_fault(op, context, shared, by_text=by_text)
        if own is None:
            rules = [*answers_of(op.raw_parent.kind, ChildRule)] if op.raw_parent else []
            rules += [structure.ends_its_block] if op.raw_next is None or op.successors else []
            rules += [structure.blocks_are_whole] if op.regions else []
            own = _first(op, rules) if rules else None
        use = None if structure.has_plain_operands(op) else _first(op, (structure.operands_are_available,))
        name = _first(op, (structure.is_defined_once,)) if "sym_name" in op.attributes else None
        return [fault for fault in (own, use, name) if fault]
    finally:
        READS.log = outer


def is_plainly_placed(op: Operation) -> bool:
    """Whether nothing about its place can be at fault. If its shared verdict is sound, it then needs no verifying."""
    parent = op.raw_parent
    if op.raw_next is None or (parent is not None and answers_of(parent.kind, ChildRule)):
        return False
    return structure.has_plain_operands(op)


def _first(op: Operation, rules: Iterable[Check]) -> Fault | None:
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


def meets_upstreams_rules(op: Operation) -> bool:
    """For an op of a project's own definition. What we know of upstream's op rests on its constraints and rules."""
    if not isinstance(upstream := op.kind.upstream, OpDefinition):
        return False
    plan, kept = _plan(upstream), upstream.constraints.keys() & op.attributes.keys()
    groups = [(name, op.operand_group(name)) for name in upstream.operands.index]
    groups += [(name, op.result_group(name)) for name in upstream.results.index]
    return (
        all(upstream.constraints[name].allows(value.type) for name, values in groups for value in values)
        and all(upstream.constraints[name].is_of_class(op.attributes[name]) for name in kept)
        and not _first(op, (*plan.structural, *plan.others))
    )


def advise(op: Operation, context: Context, reads: list[Hashable]) -> list[Fault]:
    """For an op that has no fault. Each rule gives one finding at most."""
    if not (op.kind.is_registered or op.is_opaque) and "." in op.name and context.hook(HasAllItsOps, op.kind.dialect):
        message = f"the '{op.kind.dialect}' dialect has no op '{op.name}', although mlir-opt lets it pass"
        severity, code = (Severity.HINT, UNKNOWN_SYNTAX) if context.number == TRUNK else (Severity.WARNING, UNKNOWN_OP)
        return [Fault(message, is_plain=True, severity=severity, code=code)]
    if op.is_opaque or not (rules := answers_of(op.kind, Advice)):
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


def is_mere_text(value: ir.Interned, context: Context) -> bool:
    """Whether all its opaque parts belong to dialects that mlir-opt does not know either."""
    if isinstance(value, ir.OpaqueType | ir.OpaqueAttr):
        return not context.has_dialect(re.split(r"[.<]", value.text[1:], maxsplit=1)[0])
    return all(is_mere_text(part, context) for part in value.parts() if has_opaque_part(part))


@memoized()
def _plan(kind: OpDefinition) -> _Plan:
    def declared(*checks: Callable[..., Faults]) -> list[Check]:
        return [_applied(check, kind) for check in checks]

    listed = kind.facts.get("traits", [])
    if not kind.hook_name:
        listed = [trait for trait in listed if trait in _SELF_CONTAINED_TRAITS]
    answers = kind.loaded_dialect.answers

    def written(hook: Hook[Check]) -> list[Check]:
        shared = [rule for trait in listed if trait not in _STRUCTURAL_TRAITS for rule in answers(hook, trait)]
        return shared + answers(hook, kind.name, with_upstream=bool(kind.hook_name))

    return _Plan(
        declared(invariants.counts),
        [rule for trait in listed if trait in _STRUCTURAL_TRAITS for rule in answers(Rule, trait)],
        declared(invariants.attributes, invariants.types),
        declared(invariants.relations),
        [*(declared(invariants.regions) if kind.regions.all else ()), *written(Rule), *written(LastRule)],
    )


def _own_fault(op: Operation, context: Context, shared: SharedVerdict | None, *, by_text: bool) -> Fault | None:
    kind, log = op.kind, READS.log
    if not isinstance(kind, OpDefinition):
        return _unregistered(op, context) or _attribute_fault(op, context)
    context = kind.context
    shared = shared or shared_verdict(op, context)
    if shared.is_sound:
        return None
    plan = _plan(kind)
    if shared.meets_constraints:
        fault = _first(op, plan.structural)
    elif ir.UNKNOWN in op.operand_types or ir.UNKNOWN in op.result_types:
        return None
    else:
        fault = _first(op, (*plan.declared_counts, *plan.structural, *plan.declared_constraints))
    if fault:
        return fault
    before = len(log or ())
    fault = None if shared.meets_constraints else _first(op, plan.declared_relations)
    is_declared_soundly = not fault and len(log or ()) == before
    if fault := fault or _first(op, plan.others) or _attribute_fault(op, context):
        unread = [type for type in op.operand_types + op.result_types if has_opaque_part(type)]
        is_doubtful = "type" in fault.message and any(not (by_text and is_mere_text(each, context)) for each in unread)
        return None if is_doubtful or (not kind.hook_name and _has_own_shapes(op)) else fault
    if is_declared_soundly and not shared.is_sound:
        shared.meets_constraints = True
        needs_a_look = log or op.regions or op.successors or "sym_name" in op.attributes or answers_of(kind, Advice)
        shared.is_sound = not needs_a_look
    return None


def _has_own_shapes(op: Operation) -> bool:
    """Only C++ knows the shape and the elements of a dialect's own shaped type, which the traits are about."""
    types = op.operand_types + op.result_types
    return any(
        isinstance(type, ir.OpaqueType)
        or (isinstance(type, ir.DialectType) and "ShapedType" in type.definition.classes)
        for type in types
    )


def _unregistered(op: Operation, context: Context) -> Fault | None:
    dialect = op.kind.dialect
    is_closed = context.has_dialect(dialect) and dialect not in context.partial_dialects
    if not is_closed or "." not in op.name or context.hook(AllowsUnknownOps, dialect):
        return None
    fault = plain(unregistered_message(op.kind))
    return fault._replace(severity=Severity.HINT, code=UNKNOWN_SYNTAX) if context.number == TRUNK else fault


def _attribute_fault(op: Operation, context: Context) -> Fault | None:
    for name in op.attributes:
        for rule in _attribute_rules(context, name) if "." in name else ():
            if fault := _first(op, [_applied(rule, op.attributes[name])]):
                return fault
    return None


@memoized(_ATTRIBUTE_NAMES_KEPT)
def _attribute_rules(context: Context, name: str) -> Sequence[Callable[[Operation, ir.Attribute], Faults]]:
    loaded = context.load(dialect := name.partition(".")[0])
    return loaded.answers(AttributeRule, name) or loaded.answers(AttributeRule, dialect) if loaded else ()


def _applied(rule: Callable[..., Faults], value: object) -> Check:
    return lambda op: rule(op, value)
