"""Compiles one function to SPIR-V on trial, with what it calls."""

import sys
from collections.abc import Sequence
from itertools import islice

from mlir_lens import ir
from mlir_lens.analysis.calls import sites_in
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.program import Program, is_function, is_unit, ops_in, unit_of
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.backends.excerpts import holding
from mlir_lens.backends.spirv import serialize
from mlir_lens.backends.spirv_units import finish_spirv
from mlir_lens.checks.gpu.capabilities import declaration_of
from mlir_lens.interfaces.kernels import is_call
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms.spirv_requirements import Provisions, requirements_of

_MOST_OPS, _MOST_ELEMENTS = 250, 256
"""A lowering cannot pause, so a longer function or a larger vector would hold up the editor."""
_READS_OF_GLOBALS = frozenset({"memref.get_global"})


def _has_large_vectors(op: Operation) -> bool:
    types = (*op.operand_types, *op.result_types)
    return any(isinstance(type, ir.VectorType) and type.element_count > _MOST_ELEMENTS for type in types)


def _with_callees(function: Operation, program: Program) -> list[Operation] | None:
    """None where they are too large, or have an op that is not known to be right."""
    found, room = [function], sys.maxsize - 1 if program.is_thorough else _MOST_OPS
    for caller in found:
        program.reads.add(caller)
        ops = [*islice(ops_in(caller), room + 1)]
        if (room := room - len(ops)) < 0 or not all(op.kind.is_registered and program.is_valid(op) for op in ops):
            return None
        if not program.is_thorough and any(map(_has_large_vectors, ops)):
            return None
        for callee in (program.symbol(op, "callee") for op in ops if is_call(op)):
            if callee is None:
                return None
            found += [callee] * (callee not in found)
    return found


def _launchers(kernel: Operation, module: Operation, program: Program) -> list[Operation]:
    """They may give its block size."""
    is_launched = module.parent and "gpu.container_module" in module.parent.attributes and is_kernel(kernel, program)
    launches = sites_in(module.parent, program).get(kernel, ()) if is_launched else ()
    return [host for host in dict.fromkeys(map(unit_of, launches)) if is_function(host)]


def _belongs_to(op: Operation, functions: Sequence[Operation], program: Program) -> bool:
    """Of a module's members: one of the functions, what declares it an entry point, or a global that it may need."""
    if is_unit(op):
        return op in functions
    if op.name == "memref.global":
        reads = (each for function in functions for each in program.ops_named(function, _READS_OF_GLOBALS))
        return any(program.symbol(each, "name") is op for each in reads)
    return program.is_valid(op) and ("fn" not in op.attributes or program.symbol(op, "fn") in functions)


def _blamed(function: Operation, members: Sequence[Operation], made: Operation) -> Operation | None:
    """The function's op that `made` came from, or that names its declaration. A callee has its own turn."""
    if function.parent and made.origin is function.parent.origin:
        return function if function is next(filter(is_function, function.parent.children())) else None
    ops = [op for op in function.walk() if op.origin]
    declarations = (op for op in members if not any(region.blocks for region in op.regions))
    faulty = [ir.symbol(op.symbol_name or "") for op in declarations if op.origin is made.origin]
    return next(
        (op for op in ops if op.origin is made.origin or any(each in faulty for each in op.attributes.values())), None
    )


def _lacks_a_capability(op: Operation) -> bool:
    """Then missing-capability says so, with a fix."""
    found = declaration_of(op) if op.kind.dialect == "spirv" else None
    return bool(found and Provisions(found[1]).first_unmet(requirements_of(op)))


def refusal_in(
    function: Operation, module: Operation, program: Program, chips: ChipChoice
) -> tuple[Operation, str] | None:
    """The first of its ops that `emit` would refuse, and the reason."""
    around = (module, *module.ancestors())
    if not all(map(program.is_valid, around[:-1])) or not (functions := _with_callees(function, program)):
        return None
    program.reads.update(around)
    members = [op for op in module.children() if _belongs_to(op, functions, program)]
    copy = Cloner().op
    excerpt = holding(module, map(copy, members), map(copy, _launchers(function, module, program)))
    try:
        serialize(finish_spirv(excerpt, chips))
    except PassError as error:
        if (culprit := _blamed(function, members, error.op)) and not _lacks_a_capability(culprit):
            return culprit, error.reason
    return None
