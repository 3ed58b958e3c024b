"""Makes the SPIR-V for one kernel on one device, and refuses what the device cannot run."""

from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.calls import run_by
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.backends.spirv import serialize
from mlir_lens.backends.spirv_floats import keep_float_order, relaxed_origins
from mlir_lens.backends.spirv_units import finish_spirv
from mlir_lens.devices.messages import Description, Triple
from mlir_lens.dialects.spirv import attributes
from mlir_lens.dialects.spirv.attributes import ENTRY_POINT_ABI, TARGET_ENV, TargetEnvAttr, TripleAttr, Version
from mlir_lens.dialects.spirv.types import PointerType
from mlir_lens.ir import Block, Operation, Region, symbols
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.conversions.gpu_to_spirv.in_place import lower_for_device
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.plugins.lowering import lower_inside
from mlir_lens.passes.transforms.spirv_lower_abi_attrs import interface_abis, variable_type
from mlir_lens.passes.transforms.spirv_requirements import Provisions, capability, extension, require_provided
from mlir_lens.simulator import layout
from mlir_lens.simulator.calling import bound_variables
from mlir_lens.simulator.kernels import functions_in, stated_block_size
from mlir_lens.syntax.context import context_of

_EXTENSIONS = {
    "SPV_EXT_shader_atomic_float_add": {"AtomicFloat16AddEXT", "AtomicFloat32AddEXT", "AtomicFloat64AddEXT"},
    "SPV_EXT_shader_atomic_float16_add": {"AtomicFloat16AddEXT"},
}
"""With the capabilities that they come with."""


class Slot(NamedTuple):
    descriptor_set: int
    number: int
    storage_class: str


class Shader(NamedTuple):
    kernel: Operation
    """Lowered, and with the parameters that it had."""
    binary: bytes
    slots: list[Slot]
    """For each parameter, or else for each bound variable."""


def target_of(device: Description) -> TargetEnvAttr:
    version = Version.V1_6 if device.version >= (1, 3) else Version.V1_5
    extensions = [name for name, users in _EXTENSIONS.items() if not users.isdisjoint(device.capabilities)]
    limits = attributes.attribute("resource_limits", subgroup_size=device.subgroup_size)
    return attributes.make_target_env(attributes.triple(version, device.capabilities, extensions), limits)


def _alone(kernel: Operation, module: Operation) -> Operation:
    """A copy in a module of its own, without the functions that it does not run, which the device may not suit."""
    cloner = Cloner()
    copy, needed = cloner.op(module), set(run_by(kernel))
    for function in (each for each in functions_in(module) if each not in needed):
        cloner.ops[function].erase()
    for op in copy.regions[0].entry.ops:
        if isinstance(named := op.attributes.get("fn"), ir.SymbolRefAttr) and not symbols.resolve(op, named):
            op.erase()
    root = Operation(context_of(module).kind("builtin.module"), regions=[Region([Block()])])
    root.regions[0].entry.insert(copy)
    return cloner.ops[kernel]


def _lowered(kernel: Operation, block: Triple, target: TargetEnvAttr) -> Operation:
    module = kernel.parent
    if module is None or module.name not in ("gpu.module", "spirv.module") or not is_kernel(kernel):
        raise PassError(kernel, "only a kernel in a gpu.module or a spirv.module can be a shader")
    copy = _alone(kernel, module)
    assert copy.parent
    if not stated_block_size(kernel):
        if module.name == "spirv.module" and ENTRY_POINT_ABI not in kernel.attributes:
            raise PassError(kernel, "its entry point needs the execution mode LocalSize")
        given = kernel.optional_attr(ENTRY_POINT_ABI, ir.DialectAttr)
        stated = {"workgroup_size": ir.i32_array(block), "target_width": given["target_width"] if given else None}
        copy.set_attribute(ENTRY_POINT_ABI, attributes.attribute("entry_point_abi", **stated))
    return copy if module.name == "spirv.module" else _converted(copy, copy.parent, target)


def _converted(kernel: Operation, module: Operation, target: TargetEnvAttr) -> Operation:
    root, name, relaxed = module.parent, kernel.symbol_name, relaxed_origins(module)
    assert root
    lower_inside([module])
    lower_for_device(module, target)
    lowered = next(op for op in functions_in(root) if op.symbol_name == name)
    if lowered.parent is None or lowered.parent.name != "spirv.module":
        foreign = next((op for op in lowered.walk() if op.kind.dialect not in ("spirv", "builtin")), lowered)
        raise PassError(foreign, f"'{foreign.name}' has no SPIR-V form")
    keep_float_order(lowered.parent, relaxed)
    return lowered


def _slots(kernel: Operation) -> list[Slot]:
    slots = [
        Slot(op.integer("descriptor_set"), op.integer("binding"), op.type_attr("type", PointerType).storage_class)
        for op in bound_variables(kernel)
    ]
    for type, abi in zip(kernel.regions[0].entry.argument_types, interface_abis(kernel), strict=True):
        if abi is None or (pointer := variable_type(type, abi)) is None:
            raise PassError(kernel, "a shader needs a descriptor set and a binding for each argument")
        slots.append(Slot(abi.descriptor_set, abi.binding, pointer.storage_class))
    return slots


def _require_capabilities(module: Operation, provided: Provisions) -> None:
    require_provided(module.walk(), provided, "the device")
    declared = module.attr("vce_triple", TripleAttr)
    needs = [*map(capability, declared.capabilities), *map(extension, declared.extensions)]
    unmet = f"SPIR-V {declared.version}" if declared.version > provided.version else provided.first_unmet(needs)
    if unmet:
        raise PassError(module, f"the module asks for {unmet}, which the device does not have")


def _require_room(kernel: Operation, module: Operation, slots: list[Slot], device: Description) -> None:
    limits, workgroup_bytes = device.limits, 0
    used = {op.attributes.get("variable") for op in module.walk()}
    for op in module.children():
        if op.name == "spirv.GlobalVariable" and ir.symbol(op.string("sym_name")) in used:
            type = op.type_attr("type", PointerType)
            if type.storage_class not in ("Workgroup", "Private", "Input", *limits.buffers):
                raise PassError(op, f"a run passes only buffers, and nothing in the storage class {type.storage_class}")
            workgroup_bytes += layout.size_of(type.pointee) if type.storage_class == "Workgroup" else 0
    amounts = {
        "bytes of workgroup memory": (workgroup_bytes, limits.workgroup_bytes),
        "descriptor sets": (max((each.descriptor_set + 1 for each in slots), default=0), limits.descriptor_sets),
        **{
            f"arguments in the storage class {name}": (sum(each.storage_class == name for each in slots), most)
            for name, most in limits.buffers.items()
        },
    }
    for what, (needed, most) in amounts.items():
        if needed > most:
            raise PassError(kernel, f"it needs {needed} {what}, and the device has {most}")
    if len({each[:2] for each in slots}) < len(slots) or any(
        each.storage_class not in limits.buffers for each in slots
    ):
        raise PassError(kernel, "each argument must be a storage or uniform buffer with a binding of its own")


def shader_for(kernel: Operation, block: Triple, device: Description) -> Shader:
    """Raises `PassError`."""
    target = target_of(device)
    lowered = _lowered(kernel, block, target)
    assert lowered.parent
    lowered.parent.set_attribute(TARGET_ENV, target)
    if lowered.parent.enum("memory_model") == "OpenCL":
        raise PassError(kernel, "it is written for OpenCL, which a Vulkan driver does not run")
    slots, module = _slots(lowered), finish_spirv(Cloner().op(lowered.parent), ChipChoice())
    _require_capabilities(module, Provisions(target.triple))
    _require_room(kernel, module, slots, device)
    return Shader(lowered, serialize(module), slots)
