"""Buffer resources, and the raw accesses through them."""

from collections.abc import Sequence

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import accesses, buffer_bounds, layout, numbers, values
from mlir_lens.simulator.buffer_resources import OFFSETS, Reach, Resource, reach_of
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import atomics, composites
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, derived, for_each_lane, rearranged
from mlir_lens.targets import Vendor

dialect = SimulatedDialect("rocdl")
_UPDATES = {"fadd": "add", "fmax": "maxnumf", "smax": "maxsi", "umin": "minui"}
KINDS = ("load", "store", "atomic.cmpswap", *(f"atomic.{name}" for name in _UPDATES))
_CHECKS_OFFSETS, _CHECKS_NOTHING = 3, 2
"""Values of RDNA's field OOB_SELECT."""
_ADDS_LANE, _DATA_FORMAT, _CACHE_SWIZZLE = 1 << 23, 15 << 15, 1 << 14


def resource_of(machine: Machine, base: Lanes, size: Lanes, *, is_checked: bool) -> Resource:
    """Chips before gfx10 always check. Later ones can be told to check only that the buffer is not empty."""
    chip = machine.run.chip
    is_amd = chip.vendor is Vendor.AMD
    limit = numbers.wrap(size.data, 45 if is_amd and chip.version >= (12, 5) else 32)
    if not is_checked and is_amd and chip.version >= (10,):
        limit = np.where(limit == 0, limit, np.uint64(2 * OFFSETS))
    return Resource(base, derived(limit, size))


@dialect.runs("rocdl.make.buffer.rsrc")
def make_resource(op: Operation, machine: Machine, base: Lanes, stride: Lanes, size: Lanes, flags: Lanes) -> Lanes:
    version, bits = machine.run.chip.version, machine.uniform(flags, "the word of flags")
    swizzles_cache = (stride.integers & _CACHE_SWIZZLE != 0) & ((9, 4) <= version < (10,))
    if machine.first_active((stride.integers != 0) & ~swizzles_cache):
        raise Unsupported("it has only raw buffers, whose stride is 0")
    mode = bits >> 28 & 3 if (10,) <= version < (12, 5) else _CHECKS_OFFSETS
    is_unbound = version < (10,) and not bits & _DATA_FORMAT
    if mode not in (_CHECKS_OFFSETS, _CHECKS_NOTHING) or bits & _ADDS_LANE or is_unbound:
        raise Unsupported(f"the flags {bits:#x} are not those of a raw buffer on {machine.run.chip.name}")
    return machine.run.buffers.pointer_to(resource_of(machine, base, size, is_checked=mode == _CHECKS_OFFSETS))


def _update(machine: Machine, kind: str, type: Type, reach: Reach, data: Sequence[Lanes]) -> Lanes:
    """Each element of a vector is updated alone. A lane that is out of bounds finds zero."""
    is_made = for_each_lane(buffer_bounds.written(machine, reach), machine.batch.size)
    element, found = numbers.scalar_of(type), []
    operands = map(composites.elements, (reach.address, *data))
    for at, (address, value, *expected) in enumerate(zip(*operands, strict=True)):
        with machine.only(machine.active & is_made[:, at]):
            if expected:
                word = ir.IntegerType(numbers.width_of(element))
                old, new = (values.bitcast(each, element, word) for each in (*expected, value))
                found.append(values.bitcast(atomics.compare_and_swap(machine, word, address, old, new), word, element))
            else:
                found.append(atomics.update(machine, _UPDATES[kind], element, address, value))
    return values.reshaped(values.concatenated(found), type)


def access(
    op: Operation, machine: Machine, resource: Resource, offset: Lanes, shift: Lanes, data: Sequence[Lanes]
) -> Datum:
    """`offset` and `shift` are in bytes. `data` is what is stored, and then what a swap expects."""
    type = op.operands[0].type if data else op.result.type
    element, kind = numbers.scalar_of(type), op.name.replace("_", ".").rpartition(".")[2]
    if numbers.width_of(element) % 8:
        raise Unsupported(f"it cannot pack a buffer of {element!r}")
    size, count = layout.size_of(element), int(np.prod(numbers.shape_of(type)))
    offsets = accesses.element_addresses(machine, offset, (count,), size)
    reach = reach_of(resource, offsets, size, derived(numbers.wrap(shift.data, 32), shift), is_run=True)
    if kind == "load":
        held = accesses.load(machine, element, reach.address, reach.is_made)
        return values.reshaped(buffer_bounds.loaded(machine, reach, held), type)
    if kind == "store":
        row = rearranged(lambda held: held.reshape(len(held), count), data[0])
        return accesses.store(machine, element, reach.address, row, buffer_bounds.written(machine, reach))
    return _update(machine, kind, type, reach, data)


@dialect.runs(*(f"rocdl.raw.ptr.buffer.{kind}" for kind in KINDS))
def through_pointer(op: Operation, machine: Machine, *operands: Lanes) -> Datum:
    *data, pointer, offset, shift, cache_policy = operands
    swizzles = 1 << (6 if machine.run.chip.version >= (12,) else 3)
    if machine.uniform(cache_policy, "the cache policy") & swizzles:
        raise Unsupported("it has no swizzled buffers")
    machine.require_defined(pointer, "uses a buffer resource that is undefined")
    resource, _, is_known = machine.run.buffers.behind(pointer)
    if machine.first_active(~is_known):
        raise Unsupported("it has only the resources that 'rocdl.make.buffer.rsrc' makes")
    return access(op, machine, resource, offset, shift, data)
