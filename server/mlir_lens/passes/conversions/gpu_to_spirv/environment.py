"""The target environment and entry point ABI that the editor supplies where a file has none."""

from collections.abc import Iterator, Sequence

from mlir_lens import ir
from mlir_lens.analysis.kernels import constant_sizes, known_sizes
from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.spirv.attributes import (
    ENTRY_POINT_ABI,
    TargetEnvAttr,
    Version,
    attribute,
    make_target_env,
    triple,
)
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import Attribute, Operation
from mlir_lens.passes.conversions.gpu_to_spirv.ids import stated_size
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms.spirv_lower_abi_attrs import interface_abis, variable_type
from mlir_lens.passes.transforms.spirv_requirements import (
    HOST_SET_SIZE,
    NO_WRAP_EXTENSION,
    Requirement,
    capability,
    has_entry_point,
    type_requirements,
)
from mlir_lens.passes.transforms.spirv_update_vce import least_triple
from mlir_lens.passes.transforms.spirv_validity import branches_freely

_ANYWHERE = (
    *("Int8", "Int16", "Int64", "Int64Atomics", "Float16", "Float64", "BFloat16TypeKHR", "Linkage"),
    *("AtomicFloat16AddEXT", "AtomicFloat32AddEXT", "AtomicFloat64AddEXT", "CooperativeMatrixKHR"),
    *(
        f"GroupNonUniform{kind}"
        for kind in ("Arithmetic", "Ballot", "Clustered", "RotateKHR", "Shuffle", "ShuffleRelative", "Vote")
    ),
)
_ON_VULKAN = ("Shader", "StorageBuffer8BitAccess", "StorageBuffer16BitAccess", "VariablePointers")
_ON_OPENCL = ("Kernel", "Addresses", "GenericPointer", "Groups", "Vector16")
_EXTENSIONS = (
    *("SPV_EXT_shader_atomic_float_add", "SPV_KHR_bfloat16", "SPV_KHR_cooperative_matrix", "SPV_KHR_subgroup_rotate"),
    *("SPV_EXT_shader_atomic_float16_add", NO_WRAP_EXTENSION),
)
_USUAL_SUBGROUP_SIZE = 32


def _subgroup_size(ops: Sequence[Operation], chips: ChipChoice) -> int:
    """The chip's, or else one that has room for all the lanes that the ops name. No op is lowered by it."""
    if (targets := targets_at(ops[0], chips)).are_named and targets.chips:
        return targets.chips[0].subgroup_size
    widths = [constant_integer(op.operand("width")) or 0 for op in ops if op.name == "gpu.shuffle"]
    widths += [op.integer("width") for op in ops if op.name == "gpu.rotate"]
    widths += [
        op.integer("cluster_size") for op in ops if op.name == "gpu.subgroup_reduce" and "cluster_size" in op.attributes
    ]
    return 64 if max(widths, default=0) > _USUAL_SUBGROUP_SIZE else _USUAL_SUBGROUP_SIZE


def _has_branches(function: Operation) -> bool:
    return any(block.last and branches_freely(block.last) for block in function.regions[0].blocks)


def generous_target(scope: Sequence[Operation], chips: ChipChoice) -> TargetEnvAttr:
    """All that a lowering of the ops in `scope` may use. It is Vulkan, unless they print or branch freely."""
    ops = [op for outer in scope for op in outer.walk() if not op.is_opaque]
    needs_opencl = any(
        op.name in ("gpu.printf", "spirv.CL.printf") or (op.has_trait("FunctionOpInterface") and _has_branches(op))
        for op in ops
    )
    allowed = triple(max(Version), [*(_ON_OPENCL if needs_opencl else _ON_VULKAN), *_ANYWHERE], _EXTENSIONS)
    return make_target_env(allowed, attribute("resource_limits", subgroup_size=_subgroup_size(ops, chips)))


def _interface_requirements(root: Operation, client: str) -> Iterator[Requirement]:
    """Of the variables and entry points that a binary will have. With no entry point it is a library."""
    if root.name == "spirv.module" and not has_entry_point(root):
        yield capability("Linkage")
    for function in (op for op in root.walk() if op.name == "spirv.func"):
        if client == "Shader" and ENTRY_POINT_ABI in function.attributes and not stated_size(function):
            yield HOST_SET_SIZE
        for type, abi in zip(signature_of(function).inputs, interface_abis(function), strict=True):
            if abi and (variable := variable_type(type, abi)):
                yield from type_requirements(variable)


def needed_target(root: Operation, generous: TargetEnvAttr) -> TargetEnvAttr:
    """The part of a `generous_target` that the lowered ops need."""
    client = generous.triple.capabilities[0]
    least = least_triple(root, generous.triple, [capability(client), *_interface_requirements(root, client)])
    capabilities = [client, *sorted(set(least.capabilities) - {client, "Matrix"})]
    return make_target_env(triple(least.version, capabilities, least.extensions), generous.limits)


def _proven_size(kernel: Operation, launches: Sequence[Operation], target: TargetEnvAttr) -> Sequence[int] | None:
    launched = {constant_sizes(launch, "block") for launch in launches}
    if sizes := known_sizes(kernel, "block") or (len(launched) == 1 and next(iter(launched))):
        return sizes
    if launches and "Kernel" not in target.triple.capabilities:
        fault = "different block sizes" if len(launched) > 1 else "a block size that is not a constant"
        advice = f"Vulkan needs one fixed size: give it known_block_size or {ENTRY_POINT_ABI}"
        raise PassError(kernel, f"@{kernel.symbol_name} is launched with {fault}, and {advice}")
    return None


def supplied_abi(kernel: Operation, launches: Sequence[Operation], target: TargetEnvAttr) -> Attribute:
    """The block size is the known one, or that of the launches. With neither it is left for the host to set."""
    sizes, given = _proven_size(kernel, launches, target), kernel.optional_attr(ENTRY_POINT_ABI, ir.DialectAttr)
    kept = {name: given[name] for name in ("subgroup_size", "target_width")} if given else {}
    return attribute("entry_point_abi", workgroup_size=ir.i32_array(sizes) if sizes else None, **kept)
