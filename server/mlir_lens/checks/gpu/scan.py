"""Runs the rules on one function, or on what a module holds besides functions and modules."""

import importlib
import logging
from collections.abc import Callable, Iterator
from functools import cache

from mlir_lens.analysis.program import Program, is_unit, ops_in
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.analysis.vendors import likely_vendors
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, warns
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.checks.gpu.memory import CLAIMING_OPS
from mlir_lens.ir import Operation, Unknowable

_log = logging.getLogger(__name__)

_OPS_WALKED_AT_ONCE = 500
_MODULES = {
    "affine": ("bounds",),
    "amdgpu": ("barriers", "bounds", "support"),
    "func": ("barriers", "launches", "memory", "spirv_forms"),
    "gpu": ("barriers", "bounds", "lanes", "launches", "memory", "subgroups", "support", "spirv_forms"),
    "llvm": ("barriers", "conventions", "launches", "memory"),
    "memref": ("bounds",),
    "nvgpu": (
        "barriers",
        "bounds",
        "support",
    ),
    "nvvm": ("barriers", "bounds", "subgroups", "support"),
    "rocdl": ("barriers", "subgroups", "support"),
    "spirv": ("barriers", "bounds", "capabilities", "launches", "memory", "spirv_forms"),
}
"""Those with rules for each dialect. They are loaded when one of its ops is first met."""


@cache
def _rules_for(name: str, dialect: str) -> list[Callable[[Operation, Analyses], Hazards]]:
    for module in _MODULES.get(dialect, ()):
        importlib.import_module(f"{__package__}.{module}")
    return [*warns.of(name), *warns.of(dialect)]


def scan(unit: Operation, program: Program, choice: ChipChoice) -> Iterator[Hazard | Operation | None]:
    """Its hazards, and the units directly inside it. None marks a moment at which the caller may pause."""
    suspects, rules = [unit], {unit.kind: _rules_for(unit.name, unit.kind.dialect)}
    claiming = []
    for count, op in enumerate(ops_in(unit), 1):
        if op.regions and is_unit(op):
            yield op
            continue
        if op.kind not in rules:
            rules[op.kind] = _rules_for(op.name, op.kind.dialect) if op.kind.is_registered else []
        if rules[op.kind]:
            suspects.append(op)
        if op.kind.name in CLAIMING_OPS and program.is_valid(op):
            claiming.append(op)
        if count % _OPS_WALKED_AT_ONCE == 0:
            yield None
    program.remember(unit, CLAIMING_OPS, claiming)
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
