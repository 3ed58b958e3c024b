"""Runs the rules on one function, or on what a module holds besides functions and modules."""

import importlib
import logging
from collections.abc import Callable, Iterator

from mlir_lens.analysis.program import Program, is_unit, ops_in
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.analysis.vendors import likely_vendors
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, warns
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.checks.gpu.memory import may_claim_memory
from mlir_lens.interfaces.memory import MemoryAccess
from mlir_lens.ir import Operation, Unknowable
from mlir_lens.ir.kinds import OpKind

_log = logging.getLogger(__name__)

_OPS_WALKED_AT_ONCE = 500
_MODULES = {
    "amdgpu": ("barriers", "support"),
    "func": ("barriers", "launches", "memory", "spirv_forms"),
    "gpu": ("barriers", "bounds", "lanes", "launches", "memory", "subgroups", "support", "spirv_forms"),
    "llvm": ("barriers", "conventions", "launches", "memory"),
    "nvgpu": ("barriers", "support"),
    "nvvm": ("barriers", "subgroups", "support"),
    "rocdl": ("barriers", "subgroups", "support"),
    "spirv": ("barriers", "capabilities", "launches", "memory", "spirv_forms"),
}
"""Those with rules for each dialect. They are loaded when one of its ops is first met."""


def _rules_for(kind: OpKind) -> list[Callable[[Operation, Analyses], Hazards]]:
    for module in _MODULES.get(kind.dialect, ()):
        importlib.import_module(f"{__package__}.{module}")
    rules = [*warns.of(kind.name), *warns.of(kind.dialect)]
    if MemoryAccess.of(kind):
        from mlir_lens.checks.gpu.bounds import indices_are_inside

        rules.append(indices_are_inside)
    return rules


def scan(unit: Operation, program: Program, choice: ChipChoice) -> Iterator[Hazard | Operation | None]:
    """Its hazards, and the units directly inside it. None marks a moment at which the caller may pause."""
    suspects, rules = [unit], {unit.kind: _rules_for(unit.kind)}
    claiming, claims = [], {unit.kind: False}
    for count, op in enumerate(ops_in(unit), 1):
        if op.regions and is_unit(op):
            yield op
            continue
        if op.kind not in rules:
            rules[op.kind] = _rules_for(op.kind) if op.kind.is_registered else []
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
