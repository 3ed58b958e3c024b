"""The functions that threads start in, and the sizes that these are written for."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.program import Program, is_home
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.gpu.launch import size_operands
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Operation

SHADER_STAGES = {
    "amdgpu_vscc": "vertex",
    "amdgpu_gscc": "geometry",
    "amdgpu_pscc": "pixel",
    "amdgpu_cscc": "compute",
    "amdgpu_hscc": "hull",
    "amdgpu_lscc": "local",
    "amdgpu_escc": "export",
}
_KERNEL_CONVENTIONS = ("amdgpu_kernelcc", "ptx_kernelcc", "spir_kernelcc")
_KERNEL_MARKS = ("gpu.kernel", "nvvm.kernel", "rocdl.kernel", "spirv.entry_point_abi")
_STATED_SIZES = {
    "block": (
        "known_block_size",
        "gpu.known_block_size",
        "nvvm.reqntid",
        "rocdl.reqd_work_group_size",
        "reqd_work_group_size",
    ),
    "grid": ("known_grid_size", "gpu.known_grid_size"),
    "cluster": ("known_cluster_size", "gpu.known_cluster_size", "nvvm.cluster_dim"),
}
_DECLARATIONS = frozenset({"spirv.EntryPoint", "spirv.ExecutionMode"})
_LARGEST_SIZE = 2**31 - 1


def _declarations(function: Operation, program: Program | None) -> list[Operation]:
    """The ops beside it that speak of it."""
    if function.name != "spirv.func" or not function.raw_parent:
        return []
    beside = (program or Program()).ops_named(function.raw_parent, _DECLARATIONS)
    return [op for op in beside if op.attributes.get("fn") is ir.symbol(function.symbol_name or "")]


def convention_of(op: Operation) -> str | None:
    """Of an `llvm.func` or a call, as it is once exported."""
    if op.name == "llvm.func" and "nvvm.kernel" in op.attributes:
        return "ptx_kernelcc"
    if op.name == "llvm.func" and "rocdl.kernel" in op.attributes:
        return "amdgpu_kernelcc"
    stated = op.optional_attr("CConv", ir.DialectAttr)
    return stated.parameters[0] if stated else None


def is_kernel(function: Operation, program: Program | None = None) -> bool:
    is_marked = any(mark in function.attributes for mark in _KERNEL_MARKS)
    return (
        is_marked
        or convention_of(function) in _KERNEL_CONVENTIONS
        or any(op.name == "spirv.EntryPoint" for op in _declarations(function, program))
    )


def shader_stage(function: Operation) -> str | None:
    return SHADER_STAGES.get(convention_of(function) or "")


def is_in_scalar_registers(function: Operation, index: int) -> bool:
    return "llvm.inreg" in attributes_at(function, "arg_attrs", index)


def is_device_code(home: Operation) -> bool:
    """Whether a function or launch says so, by its header or by where it stands."""
    if home.name == "gpu.launch" or home.enclosing("gpu.module", "spirv.module"):
        return True
    return is_kernel(home) or (convention_of(home) or "").startswith("amdgpu_")


def sizes_stated_by(op: Operation, level: str) -> tuple[str, tuple[int, ...]] | None:
    """What in it says how large the `block`, `grid` or `cluster` is, with that size in x, y and z."""
    if level == "block" and op.name == "spirv.ExecutionMode" and op.enum("execution_mode") == "LocalSize":
        values = [each.value for each in op.attr("values", ir.ArrayAttr) if isinstance(each, ir.IntegerAttr)]
        return "LocalSize", (*values, 1, 1, 1)[:3]
    stated = {name: op.attributes.get(name) for name in _STATED_SIZES[level]}
    abi = op.attributes.get("spirv.entry_point_abi")
    if level == "block" and ir.is_dialect_attr(abi, "spirv.entry_point_abi"):
        stated["spirv.entry_point_abi"] = abi["workgroup_size"]
    for name, sizes in stated.items():
        if isinstance(sizes, ir.DenseArrayAttr) and sizes.element is ir.I32 and 0 < len(sizes.values) <= 3:
            return name, (*sizes.values, 1, 1)[:3]
    return None


def stated_sizes(function: Operation, level: str, program: Program | None = None) -> tuple[str, tuple[int, ...]] | None:
    """For any target, so they are evidence of how it is run."""
    return next(
        filter(None, (sizes_stated_by(op, level) for op in (function, *_declarations(function, program)))), None
    )


def constant_sizes(launch: Operation, level: str) -> tuple[int, ...] | None:
    stated = size_operands(launch, level) if launch.name in ("gpu.launch", "gpu.launch_func") else ()
    sizes = tuple(size for size in map(constant_integer, stated) if size is not None)
    return sizes if len(sizes) == 3 and max(sizes) <= _LARGEST_SIZE else None


def known_sizes(op: Operation, level: str) -> Sequence[int] | None:
    """Those that hold on every target for the function or launch at or around `op`, so that a pass may rely on them."""
    if (owner := next(filter(is_home, (op, *op.ancestors())), None)) is None or owner.is_opaque:
        return None
    if owner.name == "gpu.launch":
        return constant_sizes(owner, level)
    name, sizes = stated_sizes(owner, level) or ("", None)
    return sizes if name.startswith("gpu." if owner.name != "gpu.func" else ("gpu.", "known_")) else None
