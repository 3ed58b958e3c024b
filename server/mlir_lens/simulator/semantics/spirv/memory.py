"""Variables, pointers and atomics."""

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.dialects.spirv.types import PointerType
from mlir_lens.ir import Operation, Type, symbols
from mlir_lens.simulator import accesses, alignment, layout, memrefs, numbers, values
from mlir_lens.simulator.clock import GLOBAL_MEMORY, WORKGROUP_MEMORY, Fence, Scope
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import atomics, control, pointers
from mlir_lens.simulator.table import Meaning, SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, index

dialect = SimulatedDialect("spirv")
_BY_AXIS = {
    **{"LocalInvocationId": "thread_id", "WorkgroupId": "block_id", "GlobalInvocationId": "global_id"},
    **{"WorkgroupSize": "block_dim", "NumWorkgroups": "grid_dim"},
}
_SCALARS = {
    **{"SubgroupLocalInvocationId": "lane_id", "SubgroupId": "subgroup_id"},
    **{"SubgroupSize": "subgroup_size", "NumSubgroups": "num_subgroups"},
}
_SCOPES = {"Invocation": Scope.SUBGROUP, "Subgroup": Scope.SUBGROUP, "Workgroup": Scope.BLOCK}
_ATOMICS = {
    **{"IAdd": "add", "ISub": "sub", "IIncrement": "add", "IDecrement": "sub", "Exchange": "assign"},
    **{"And": "and", "Or": "or", "Xor": "xor", "SMin": "minsi", "SMax": "maxsi", "UMin": "minui", "UMax": "maxui"},
}


def _built_in(machine: Machine, name: str) -> Lanes:
    if name in _BY_AXIS:
        return values.concatenated([index(machine.batch.ids(_BY_AXIS[name], axis)) for axis in range(3)])
    if name in _SCALARS:
        return index(machine.batch.ids(_SCALARS[name], 0))
    if name == "LocalInvocationIndex":
        return index(machine.batch.thread)
    raise Unsupported(f"it does not know the built-in {name}")


def _specialized(constant: Operation | None, type: Type) -> Datum:
    """The default value of a specialization constant."""
    if constant and constant.name == "spirv.SpecConstant":
        return values.constant(constant.attributes["default_value"], type)
    if not constant or constant.name != "spirv.SpecConstantComposite":
        raise Unsupported("only a specialization constant can give a variable its value")
    references = [each for each in constant.attr("constituents", ir.ArrayAttr) if isinstance(each, ir.SymbolRefAttr)]
    members = layout.members_of(type)
    types = [member for member, _ in members] if members else [ir.element_of(type)] * len(references)
    parts = [_specialized(symbols.resolve(constant, each), own) for each, own in zip(references, types, strict=True)]
    return tuple(parts) if members else values.concatenated(parts)


@dialect.runs("spirv.mlir.referenceof")
def specialization(op: Operation, machine: Machine) -> Datum:
    return _specialized(control.symbol_of(op, "spec_const"), op.result.type)


@dialect.runs("spirv.mlir.addressof")
def address_of(op: Operation, machine: Machine) -> Lanes:
    variable, type = control.symbol_of(op, "variable"), op.result.typed(PointerType)
    space = MemorySpace.PRIVATE if type.storage_class == "Input" else space_of(type) or MemorySpace.GLOBAL
    address, is_new = machine.variable(variable, f"@{variable.symbol_name}", layout.size_of(type.pointee), space)
    owner = machine.as_host() if is_new and space is MemorySpace.GLOBAL else machine
    with owner.only(owner.batch.exists):
        if is_new and "built_in" in variable.attributes:
            accesses.store(owner, type.pointee, address, _built_in(machine, variable.string("built_in")))
        elif is_new and "initializer" in variable.attributes:
            accesses.store(
                owner, type.pointee, address, _specialized(control.symbol_of(variable, "initializer"), type.pointee)
            )
    return address


@dialect.runs("spirv.Variable")
def variable(op: Operation, machine: Machine, initial: Datum = None) -> Lanes:
    type = numbers.held_as(op.result.typed(PointerType).pointee)
    address = machine.allocate_on_stack(memrefs.name_of(op.result), layout.size_of(type))
    if initial is not None:
        accesses.store(machine, type, address, initial)
    return address


@dialect.runs("spirv.AccessChain", "spirv.PtrAccessChain", "spirv.InBoundsPtrAccessChain")
def access_chain(op: Operation, machine: Machine, base: Lanes, *_: Lanes) -> Lanes:
    type = op.operands[0].typed(PointerType).pointee
    path = [pointers.signed_index(machine, each) for each in op.operands[1:]]
    if op.name != "spirv.AccessChain":
        base = pointers.stepped(base, path.pop(0), layout.size_of(type))
    return pointers.descend(machine, base, type, path)


@dialect.runs("spirv.Load")
def load(op: Operation, machine: Machine, address: Lanes) -> Datum:
    return accesses.load(machine, numbers.held_as(op.result.type), alignment.checked(machine, address, ir.I8))


@dialect.runs("spirv.Store")
def store(op: Operation, machine: Machine, address: Lanes, value: Datum) -> None:
    accesses.store(machine, numbers.held_as(op.operands[1].type), alignment.checked(machine, address, ir.I8), value)


def ordering_of(op: Operation, attribute: str = "memory_semantics") -> Fence:
    """It covers only the storage classes that its semantics name. OpenCL's buffers are not Vulkan's."""
    semantics, scope = set((op.enum(attribute) or "").split("|")), op.enum("memory_scope")
    module = op.enclosing("spirv.module")
    buffers = {"UniformMemory", "CrossWorkgroupMemory"}
    if module:
        buffers = {"CrossWorkgroupMemory" if module.enum("memory_model") == "OpenCL" else "UniformMemory"}
    classes = {WORKGROUP_MEMORY: {"WorkgroupMemory"}, GLOBAL_MEMORY: buffers}
    return Fence(
        [memory for memory, names in classes.items() if names & semantics and scope != "Invocation"],
        releases=bool(semantics & {"Release", "AcquireRelease", "SequentiallyConsistent"}),
        acquires=bool(semantics & {"Acquire", "AcquireRelease", "SequentiallyConsistent"}),
        scope=_SCOPES.get(scope or "", Scope.DEVICE),
    )


def _atomic_ordering(op: Operation, attribute: str = "semantics") -> Fence:
    """An atomic also covers the storage class of its own pointer."""
    stated = ordering_of(op, attribute)
    own = WORKGROUP_MEMORY if space_of(op.operands[0].type) is MemorySpace.WORKGROUP else GLOBAL_MEMORY
    return stated._replace(memories=[*stated.memories, own])


@dialect.runs("spirv.AtomicCompareExchange", "spirv.AtomicCompareExchangeWeak")
def compare_and_swap(op: Operation, machine: Machine, address: Lanes, new: Lanes, expected: Lanes) -> Lanes:
    orderings = _atomic_ordering(op, "equal_semantics"), _atomic_ordering(op, "unequal_semantics")
    return atomics.compare_and_swap(machine, op.result.type, address, expected, new, *orderings)


def _atomic(kind: str) -> Meaning:
    """A store of less than a word is lowered to an `and` and an `or` of that word."""
    return lambda op, machine, address, value=None: atomics.update(
        machine,
        kind,
        op.result.type,
        address,
        value or index(1),
        _atomic_ordering(op),
        is_partial=kind in ("and", "or"),
    )


dialect.runs_each("spirv.Atomic", {name: _atomic(kind) for name, kind in _ATOMICS.items()})
dialect.runs("spirv.EXT.AtomicFAdd")(_atomic("add"))
