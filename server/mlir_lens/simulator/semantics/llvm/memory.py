"""Pointers, and the instructions and intrinsics that go through them."""

from itertools import islice

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.dialects.llvm.memory import indices_of
from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import access_checks, accesses, alignment, layout, memrefs, numbers, values
from mlir_lens.simulator.clock import ALL_MEMORY, GLOBAL_MEMORY, WORKGROUP_MEMORY, Fence, Scope
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import atomics, control, groups, pointers
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, merged

dialect = SimulatedDialect("llvm")
_TAGGED_MEMORIES = {"local": WORKGROUP_MEMORY, "global": GLOBAL_MEMORY}
_SCOPES = {"wavefront": Scope.SUBGROUP, "workgroup": Scope.BLOCK, "block": Scope.BLOCK}
_ATOMICS = {
    **{name: name.lstrip("_") for name in ("add", "sub", "_and", "_or", "_xor", "nand")},
    **{"xchg": "assign", "max": "maxsi", "min": "minsi", "umax": "maxui", "umin": "minui"},
    **{"fadd": "add", "fsub": "sub", "fmax": "maxnumf", "fmin": "minnumf"},
    **{"fmaximum": "maximumf", "fminimum": "minimumf", "uinc_wrap": "increment", "udec_wrap": "decrement"},
}


def _ordering(op: Operation, attribute: str = "ordering") -> Fence:
    """AMD's `amdgpu-synchronize-as` tags limit it to the address spaces that they name."""
    stated, tags = op.optional_attr("syncscope", ir.StringAttr), op.attributes.get("llvm.mmra")
    scope, ordering = stated.value.removesuffix("-one-as") if stated else "", op.enum(attribute)
    named = [
        _TAGGED_MEMORIES[tag.parameters[1]]
        for tag in (tags if isinstance(tags, ir.ArrayAttr) else [tags])
        if ir.is_dialect_attr(tag, "llvm.mmra_tag") and tag.parameters[0] == "amdgpu-synchronize-as"
        if tag.parameters[1] in _TAGGED_MEMORIES
    ]
    if scope == "singlethread":
        return Fence((), False, False, Scope.SUBGROUP)
    releases, acquires = (ordering in (one_way, "acq_rel", "seq_cst") for one_way in ("release", "acquire"))
    return Fence(named or ALL_MEMORY, releases, acquires, _SCOPES.get(scope, Scope.DEVICE))


@dialect.runs("llvm.fence")
def fence(op: Operation, machine: Machine) -> None:
    atomics.fence(machine, _ordering(op))


@dialect.runs("llvm.intr.assume")
def assume(op: Operation, machine: Machine, condition: Lanes, *operands: Lanes) -> None:
    """An `align` bundle has a pointer, an alignment, and perhaps an offset to subtract first."""
    machine.forbid(~condition.flags & (condition.causes == 0), "assumes something that is false")
    remaining = iter(operands)
    for tag, size in zip(
        op.optional_attr("op_bundle_tags", ir.ArrayAttr) or (), op.integers("op_bundle_sizes"), strict=True
    ):
        bundle = list(islice(remaining, size))
        if tag is ir.StringAttr("align"):
            address = accesses.moved(bundle[0], -bundle[2].integers) if bundle[2:] else bundle[0]
            alignment.require(machine, address, machine.uniform(bundle[1], "the alignment"), "which this op states")


@dialect.runs("llvm.alloca")
def allocate(op: Operation, machine: Machine, count: Lanes) -> Lanes:
    size = machine.uniform(count, "the size") * layout.size_of(op.type_attr("elem_type", Type))
    return access_checks.made_here(machine, machine.allocate_on_stack(memrefs.name_of(op.result), size))


@dialect.runs("llvm.mlir.addressof")
def address_of(op: Operation, machine: Machine) -> Lanes:
    variable = control.symbol_of(op, "global_name")
    if variable.name != "llvm.mlir.global":
        raise Unsupported("it has no pointers to functions")
    type = variable.type_attr("global_type", Type)
    space, size = memrefs.space_for(op.result.type, MemorySpace.GLOBAL), layout.size_of(type)
    if space is MemorySpace.WORKGROUP and not size:
        return groups.dynamic_memory(machine)
    address, is_new = machine.variable(variable, f"@{variable.symbol_name}", size, space)
    if is_new and space is MemorySpace.GLOBAL:
        host = machine.as_host()
        if initial := variable.attributes.get("value"):
            accesses.store(host, type, address, values.constant(initial, type))
        elif variable.regions[0].blocks:
            accesses.store(host, type, address, host.call(variable.regions[0], [])[0])
    return access_checks.named_here(machine, address, variable, is_new=is_new)


@dialect.runs("llvm.getelementptr")
def element_pointer(op: Operation, machine: Machine, base: Lanes, *_: Lanes) -> Lanes:
    first, *path = [pointers.signed_index(machine, each) for each in indices_of(op)]
    type = op.type_attr("elem_type", Type)
    return pointers.descend(machine, pointers.stepped(base, first, layout.size_of(type)), type, path)


def _is_first_guess(load: Operation) -> bool:
    """Of a loop of compare-and-swap, which tries again if the value is stale. So it cannot race with an atomic."""
    if numbers.shape_of(load.result.type) or not (users := load.result.users):
        return False
    return all(user.successors for user in users) and any(
        user.name == "llvm.cmpxchg" for user in load.operands[0].users
    )


@dialect.runs("llvm.load")
def load(op: Operation, machine: Machine, address: Lanes) -> Datum:
    alignment.checked(machine, address, op.result.type)
    if op.enum("ordering") not in (None, "not_atomic"):
        return atomics.load(machine, op.result.type, address, _ordering(op))
    if _is_first_guess(op):
        return atomics.load(machine, op.result.type, address, atomics.RELAXED)
    return accesses.load(machine, op.result.type, address)


@dialect.runs("llvm.store")
def store(op: Operation, machine: Machine, value: Datum, address: Lanes) -> None:
    alignment.checked(machine, address, op.operands[0].type)
    if op.enum("ordering") not in (None, "not_atomic"):
        atomics.update(machine, "assign", op.operands[0].type, address, value, _ordering(op))
    else:
        accesses.store(machine, op.operands[0].type, address, value)


@dialect.runs("llvm.atomicrmw")
def atomic(op: Operation, machine: Machine, address: Lanes, value: Lanes) -> Lanes:
    if (kind := _ATOMICS.get(op.enum("bin_op") or "")) is None:
        raise Unsupported(f"it does not know '{op.enum('bin_op')}'")
    return atomics.update(
        machine, kind, op.result.type, alignment.checked(machine, address, op.result.type), value, _ordering(op)
    )


@dialect.runs("llvm.cmpxchg")
def compare_and_swap(op: Operation, machine: Machine, address: Lanes, expected: Lanes, new: Lanes) -> Datum:
    alignment.checked(machine, address, op.operands[1].type)
    orderings = _ordering(op, "success_ordering"), _ordering(op, "failure_ordering")
    found = atomics.compare_and_swap(machine, op.operands[1].type, address, expected, new, *orderings)
    return found, groups.flag(found.data == expected.data, found, expected)


@dialect.runs("llvm.intr.memcpy", "llvm.intr.memmove", "llvm.intr.memset")
def write_bytes(op: Operation, machine: Machine, target: Lanes, source: Lanes, length: Lanes) -> None:
    shape = (machine.uniform(length, "the length"),)
    for position, address in enumerate((target, source) if shape[0] else ()):
        alignment.check_argument(machine, op, position, address)
    if op.name != "llvm.intr.memset":
        source = accesses.load(machine, ir.I8, accesses.element_addresses(machine, source, shape, 1))
    accesses.store(machine, ir.I8, accesses.element_addresses(machine, target, shape, 1), source)


def _addresses(op: Operation, machine: Machine, type: Type, start: Lanes, mask: Array) -> Lanes:
    size = layout.size_of(numbers.scalar_of(type))
    if op.name.endswith(("expandload", "compressstore")):
        with machine.only(machine.active & mask.any(axis=-1)):
            alignment.check_argument(machine, op, int(op.name.endswith("store")), start)
        return accesses.moved(start, (np.cumsum(mask, axis=-1) - 1) * size)
    alignment.checked(machine, start, numbers.scalar_of(type), mask)
    return start if start.data.ndim > 1 else accesses.element_addresses(machine, start, numbers.shape_of(type), size)


@dialect.runs("llvm.intr.masked.load", "llvm.intr.masked.gather", "llvm.intr.masked.expandload")
def masked_load(op: Operation, machine: Machine, start: Lanes, flags: Lanes, other: Lanes | None = None) -> Datum:
    type, mask = op.result.type, machine.decide(flags)
    loaded = accesses.load(machine, numbers.scalar_of(type), _addresses(op, machine, type, start, mask), mask)
    return merged(mask, loaded, other or values.filled(type, machine.cause("this load's mask leaves it out")))


@dialect.runs("llvm.intr.masked.store", "llvm.intr.masked.scatter", "llvm.intr.masked.compressstore")
def masked_store(op: Operation, machine: Machine, value: Lanes, start: Lanes, flags: Lanes) -> None:
    type, mask = op.operands[0].type, machine.decide(flags)
    accesses.store(machine, numbers.scalar_of(type), _addresses(op, machine, type, start, mask), value, mask)
