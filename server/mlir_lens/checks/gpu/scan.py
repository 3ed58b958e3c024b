"""Runs the rules on one function, or on what a module holds besides functions and modules."""

import logging
from collections.abc import Callable, Iterator

from mlir_lens.analysis.program import Program, Test, is_unit, ops_in
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.analysis.vendors import likely_vendors
from mlir_lens.analysis.workgroup_memory import may_claim_memory
from mlir_lens.checks.gpu.analyses import Analyses, Warns
from mlir_lens.checks.gpu.barriers import is_reached_by_all, may_lead_to_a_meeting
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.checks.gpu.races import may_start_threads, threads_do_not_race
from mlir_lens.checks.gpu.races.screening import bears_on_races
from mlir_lens.interfaces.memory import MemoryAccess
from mlir_lens.ir import Operation, Unknowable
from mlir_lens.ir.kinds import OpKind

_log = logging.getLogger(__name__)

_OPS_WALKED_AT_ONCE = 500
_SEARCHES = (may_claim_memory, bears_on_races)
"""Rules ask for the ops that pass these tests, which go by an op's kind alone."""

_Rule = Callable[[Operation, Analyses], Iterator[Hazard | None]]


def _rules_for(op: Operation) -> list[_Rule]:
    rules: list[_Rule] = (
        [is_reached_by_all, *op.kind.hooks(Warns)] if may_lead_to_a_meeting(op) else [*op.kind.hooks(Warns)]
    )
    if MemoryAccess.of(op.kind):
        from mlir_lens.checks.gpu.bounds import indices_are_inside

        rules.append(indices_are_inside)
    return [*rules, threads_do_not_race] if may_start_threads(op) else rules


def scan(unit: Operation, program: Program, choice: ChipChoice) -> Iterator[Hazard | Operation | None]:
    """Its hazards, and the units directly inside it. None marks a moment at which the caller may pause."""
    suspects, rules = [unit], {unit.kind: _rules_for(unit)}
    found: dict[Test, list[Operation]] = {test: [] for test in _SEARCHES}
    lists: dict[OpKind, list[list[Operation]]] = {unit.kind: []}
    for count, op in enumerate(ops_in(unit), 1):
        if op.regions and is_unit(op):
            yield op
            continue
        if op.kind not in rules:
            rules[op.kind] = _rules_for(op)
            lists[op.kind] = [ops for test, ops in found.items() if test(op)]
        if rules[op.kind]:
            suspects.append(op)
        for ops in lists[op.kind]:
            if program.is_valid(op):
                ops.append(op)
        if count % _OPS_WALKED_AT_ONCE == 0:
            yield None
    for test, ops in found.items():
        program.remember(unit, test, ops)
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
