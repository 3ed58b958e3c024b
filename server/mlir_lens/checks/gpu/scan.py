"""Runs the rules on one function, or on what a module holds besides functions and modules."""

import logging
from collections.abc import Callable, Iterator

from mlir_lens.analysis.program import Program, is_unit, ops_in
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.analysis.vendors import likely_vendors
from mlir_lens.analysis.workgroup_memory import may_claim_memory
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.barriers import is_reached_by_all, may_lead_to_a_meeting
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.interfaces.memory import MemoryAccess
from mlir_lens.ir import Operation, Unknowable

_log = logging.getLogger(__name__)

_OPS_WALKED_AT_ONCE = 500


def _rules_for(op: Operation) -> list[Callable[[Operation, Analyses], Hazards]]:
    rules = [is_reached_by_all, *op.kind.hooks(Warns)] if may_lead_to_a_meeting(op) else [*op.kind.hooks(Warns)]
    if MemoryAccess.of(op.kind):
        from mlir_lens.checks.gpu.bounds import indices_are_inside

        rules.append(indices_are_inside)
    return rules


def scan(unit: Operation, program: Program, choice: ChipChoice) -> Iterator[Hazard | Operation | None]:
    """Its hazards, and the units directly inside it. None marks a moment at which the caller may pause."""
    suspects, rules = [unit], {unit.kind: _rules_for(unit)}
    claiming, claims = [], {unit.kind: False}
    for count, op in enumerate(ops_in(unit), 1):
        if op.regions and is_unit(op):
            yield op
            continue
        if op.kind not in rules:
            rules[op.kind] = _rules_for(op)
            claims[op.kind] = may_claim_memory(op)
        if rules[op.kind]:
            suspects.append(op)
        if claims[op.kind] and program.is_valid(op):
            claiming.append(op)
        if count % _OPS_WALKED_AT_ONCE == 0:
            yield None
    program.remember(unit, may_claim_memory, claiming)
    vendors = likely_vendors(unit, (kind.dialect for kind in rules))
    analyses = Analyses(unit, program, choice, vendors)
    for op in filter(program.is_valid, suspects):
        for rule in rules[op.kind]:
            try:
                yield from rule(op, analyses)
            except Unknowable:
                continue
            except Exception:
                _log.exception("a warning about '%s' failed", op.name)
        yield None
