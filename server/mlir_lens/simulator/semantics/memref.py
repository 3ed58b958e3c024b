"""The memref dialect."""

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.dialects.common.shapes import reassociation_of
from mlir_lens.dialects.common.slices import dropped_dimensions
from mlir_lens.ir import MemRefType, Operation
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.sealing import of_release
from mlir_lens.simulator import access_checks, accesses, alignment, memrefs, numbers, values
from mlir_lens.simulator.grid import HOST
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import atomics, composites, control, groups
from mlir_lens.simulator.semantics.common.elementwise import nothing
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, derived, index, rearranged
from mlir_lens.simulator.window import Window

dialect = SimulatedDialect("memref")
dialect.runs("memref.prefetch")(nothing)

# Allocations


@dialect.runs("memref.alloc")
def allocate(op: Operation, machine: Machine, *_: Lanes) -> MemRef:
    """In a kernel, each thread or block gets its own, until the kernel's end."""
    type = op.result.typed(MemRefType)
    memref, size = memrefs.laid_out(type, memrefs.shape_given(machine, type, machine.group(op, "dynamicSizes")))
    address = machine.allocate(memrefs.name_of(op.result), size, memrefs.space_for(type, MemorySpace.PRIVATE))
    if machine.batch.launch is not HOST:
        machine.variables[address] = address
    return memref._replace(base=access_checks.made_here(machine, index(address)))


@dialect.runs("memref.alloca")
def allocate_on_stack(op: Operation, machine: Machine, *_: Lanes) -> MemRef:
    space = memrefs.space_for(op.result.typed(MemRefType), MemorySpace.PRIVATE)
    memref = memrefs.on_stack(machine, op.result, space, machine.group(op, "dynamicSizes"))
    access_checks.made_here(machine, memref.base)
    return memref


@dialect.runs("memref.dealloc")
def free(op: Operation, machine: Machine, memref: MemRef) -> None:
    """In a kernel, the threads' copies go together, so only when all of them free theirs."""
    if (len(memref.base.data) == 1 and (machine.active == machine.batch.exists).all()) or machine.batch.launch is HOST:
        access_checks.free(machine, machine.uniform(memref.base, "the buffer"))


@dialect.runs("memref.get_global")
def get_global(op: Operation, machine: Machine) -> MemRef:
    declaration, type = control.symbol_of(op, "name"), op.result.typed(MemRefType)
    memref, size = memrefs.laid_out(type, type.shape)
    space = memrefs.space_for(type, MemorySpace.GLOBAL)
    if space is MemorySpace.WORKGROUP and not size:
        return memref._replace(base=groups.dynamic_memory(machine))
    base, is_new = machine.variable(declaration, f"@{declaration.symbol_name}", size, space)
    memref = memref._replace(base=access_checks.named_here(machine, base, declaration, is_new=is_new))
    if is_new and (initial := declaration.optional_attr("initial_value", ir.ElementsAttr)):
        data = values.elements_of(initial, numbers.scalar_of(type.element)).reshape(1, *type.shape)
        memrefs.fill(machine.as_host(), memref, type.element, Lanes(data))
    return memref


# Accesses


@dialect.runs("memref.load")
def load(op: Operation, machine: Machine, _: MemRef, *indices: Lanes) -> Datum:
    return accesses.load(machine, op.result.type, memrefs.checked_address(machine, op.operands[0], indices))


@dialect.runs("memref.store")
def store(op: Operation, machine: Machine, value: Datum, _: MemRef, *indices: Lanes) -> None:
    accesses.store(machine, op.operands[0].type, memrefs.checked_address(machine, op.operands[1], indices), value)


@dialect.runs("memref.copy")
def copy(op: Operation, machine: Machine, source: MemRef, target: MemRef) -> None:
    memrefs.copy(machine, source, target, ir.element_of(op.operands[0].type))


@dialect.runs("memref.atomic_rmw")
def atomic(op: Operation, machine: Machine, value: Lanes, _: MemRef, *indices: Lanes) -> Lanes:
    address = memrefs.checked_address(machine, op.operands[1], indices)
    return atomics.update(
        machine, atomics.RMW_KINDS[op.enum("kind") or ""], op.result.type, address, value, atomics.OF_MEMREFS
    )


@dialect.runs("memref.generic_atomic_rmw")
def atomic_region(op: Operation, machine: Machine, _: MemRef, *indices: Lanes) -> Lanes:
    def change(found: Lanes, lanes: Array) -> Lanes:
        slots, chosen = np.zeros(machine.batch.size, np.intp), np.zeros(machine.batch.size, bool)
        slots[lanes], chosen[lanes] = np.arange(len(lanes)), True
        with machine.only(chosen):
            (result,) = machine.enter(op.regions[0], [groups.taken_from(found, slots)])
        return rearranged(lambda data: values.for_each_lane(data, machine.batch.size)[lanes], result)

    address = memrefs.checked_address(machine, op.operands[0], indices)
    found = accesses.update(machine, op.result.type, address, change)
    atomics.synchronize(machine, op.result.type, address, atomics.OF_MEMREFS)
    return found


# Queries


@dialect.runs("memref.dim")
def dimension(op: Operation, machine: Machine, memref: MemRef, axis: Lanes) -> Lanes:
    machine.forbid(
        axis.data >= len(memref.sizes), f"asks for a dimension that a memref of rank {len(memref.sizes)} lacks"
    )
    return composites.element_at(machine, values.concatenated(memref.sizes), axis)


@dialect.runs("memref.rank")
def rank(op: Operation, machine: Machine, memref: MemRef) -> Lanes:
    return index(len(memref.sizes))


@dialect.runs("memref.extract_aligned_pointer_as_index")
def pointer(op: Operation, machine: Machine, memref: MemRef) -> Lanes:
    return machine.unit(Window).to_integer(memref.base)


@dialect.runs("memref.extract_strided_metadata")
def metadata(op: Operation, machine: Machine, memref: MemRef) -> list[Datum]:
    return [MemRef(memref.base, index(0), (), ()), memref.offset, *memref.sizes, *memref.strides]


# Views


def _product(left: Lanes, right: Lanes) -> Lanes:
    return derived(left.data * right.data, left, right)


def _lists(machine: Machine) -> list[list[Lanes]]:
    return [machine.read_mixed(f"static_{name}", name) for name in ("offsets", "sizes", "strides")]


@dialect.runs("memref.assume_alignment", *of_release(20, "memref.assume_alignment"))
def assume_alignment(op: Operation, machine: Machine, memref: MemRef) -> list[Datum]:
    element = ir.element_of(op.operands[0].type)
    alignment.checked(machine, memrefs.address_of(memref, element, [index(0)] * len(memref.sizes)), element)
    return [memref] if op.results else []


@dialect.runs("memref.distinct_objects")
def distinct_objects(op: Operation, machine: Machine, *operands: MemRef) -> list[Datum]:
    return list(operands)


@dialect.runs("memref.cast")
def cast(op: Operation, machine: Machine, memref: MemRef) -> MemRef:
    type = op.result.typed(MemRefType)
    if type.has_rank:
        if type.rank != len(memref.sizes):
            raise machine.fault(f"casts a memref of rank {len(memref.sizes)} to {type!r}")
        for stated, size in zip(type.shape, memref.sizes, strict=True):
            if stated != ir.DYNAMIC:
                machine.forbid(size.integers != stated, f"casts a memref of another shape to {type!r}")
    return memref


@dialect.runs("memref.subview")
def subview(op: Operation, machine: Machine, source: MemRef, *_: Lanes) -> MemRef:
    offsets, sizes, steps = _lists(machine)
    offset = memrefs.address_of(source._replace(base=index(0)), ir.I8, offsets)
    dropped = dropped_dimensions(op.integers("static_sizes"), op.result.typed(MemRefType).shape) or ()
    kept = [at for at in range(len(sizes)) if at not in dropped]
    strides = tuple(_product(source.strides[at], steps[at]) for at in kept)
    return MemRef(source.base, offset, tuple(sizes[at] for at in kept), strides)


@dialect.runs("memref.reinterpret_cast")
def reinterpret(op: Operation, machine: Machine, source: MemRef, *_: Lanes) -> MemRef:
    (offset,), sizes, strides = _lists(machine)
    return MemRef(source.base, offset, tuple(sizes), tuple(strides))


@dialect.runs("memref.view")
def view(op: Operation, machine: Machine, source: MemRef, shift: Lanes, *dynamic: Lanes) -> MemRef:
    given = iter(dynamic)
    sizes = tuple(next(given) if size == ir.DYNAMIC else index(size) for size in op.result.typed(MemRefType).shape)
    return MemRef(memrefs.address_of(source, ir.I8, [shift]), index(0), sizes, memrefs.row_major(sizes))


@dialect.runs("memref.transpose")
def transpose(op: Operation, machine: Machine, source: MemRef) -> MemRef:
    order = [each.position for each in op.attr("permutation", ir.AffineMapAttr).results if isinstance(each, Dim)]
    return source._replace(
        sizes=tuple(source.sizes[at] for at in order), strides=tuple(source.strides[at] for at in order)
    )


@dialect.runs("memref.expand_shape")
def expand(op: Operation, machine: Machine, source: MemRef, *_: Lanes) -> MemRef:
    sizes = machine.read_mixed("static_output_shape", "output_shape")
    strides = [
        _product(outer, inner)
        for group, outer in zip(reassociation_of(op), source.strides, strict=True)
        for inner in memrefs.row_major([sizes[at] for at in group])
    ]
    return source._replace(sizes=tuple(sizes), strides=tuple(strides or memrefs.row_major(sizes)))


@dialect.runs("memref.collapse_shape")
def collapse(op: Operation, machine: Machine, source: MemRef) -> MemRef:
    """A group has the stride of its last dimension whose size is not 1."""
    sizes, strides = [], []
    for first, *others in reassociation_of(op):
        size, stride = source.sizes[first], source.strides[first]
        for at in others:
            size = _product(size, source.sizes[at])
            stride = values.merged(source.sizes[at].data == 1, stride, source.strides[at])
        sizes.append(size)
        strides.append(stride)
    return source._replace(sizes=tuple(sizes), strides=tuple(strides))


@dialect.runs("memref.reshape")
def reshape(op: Operation, machine: Machine, source: MemRef, shape: MemRef) -> MemRef:
    sizes = tuple(composites.elements(memrefs.contents(machine, shape, ir.element_of(op.operands[1].type))))
    return source._replace(sizes=sizes, strides=memrefs.row_major(sizes))
