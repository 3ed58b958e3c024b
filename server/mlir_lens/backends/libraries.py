"""What is linked to a unit: the vendor's device libraries, and the LLVM IR that sets them up or stands in for them."""

from mlir_lens.backends import toolchain
from mlir_lens.backends.machines import HSA, TargetMachine
from mlir_lens.backends.obstacles import LIBDEVICE_PREFIX, ROCM_PREFIXES
from mlir_lens.backends.units import Unit
from mlir_lens.targets import Vendor

_FIRST_WITH_HIDDEN_SIZES = 500

# The hidden arguments of a kernel start with three i32 counts of whole workgroups, three i16 sizes of one, and
# three i16 sizes of the partial workgroup that may follow.
_LAUNCH_SIZES = """
define private i32 @whole_groups(i32 %axis) alwaysinline {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %place = getelementptr inbounds i32, ptr addrspace(4) %hidden, i32 %axis
  %count = load i32, ptr addrspace(4) %place
  ret i32 %count
}

define private i16 @group_size(i32 %axis, i32 %row) alwaysinline {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %place = getelementptr inbounds [3 x i16], ptr addrspace(4) %hidden, i32 %row, i32 %axis
  %size = load i16, ptr addrspace(4) %place
  ret i16 %size
}

define i64 @__ockl_get_num_groups(i32 %axis) alwaysinline {
  %whole = call i32 @whole_groups(i32 %axis)
  %rest = call i16 @group_size(i32 %axis, i32 3)
  %has_rest = icmp ne i16 %rest, 0
  %partial = zext i1 %has_rest to i32
  %count = add i32 %whole, %partial
  %wide = zext i32 %count to i64
  ret i64 %wide
}

define i64 @__ockl_get_local_size(i32 %axis) alwaysinline {
  %x = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %z = call i32 @llvm.amdgcn.workgroup.id.z()
  %is_x = icmp eq i32 %axis, 0
  %is_y = icmp eq i32 %axis, 1
  %y_or_z = select i1 %is_y, i32 %y, i32 %z
  %group = select i1 %is_x, i32 %x, i32 %y_or_z
  %whole = call i32 @whole_groups(i32 %axis)
  %is_whole = icmp ult i32 %group, %whole
  %full = call i16 @group_size(i32 %axis, i32 2)
  %rest = call i16 @group_size(i32 %axis, i32 3)
  %size = select i1 %is_whole, i16 %full, i16 %rest
  %wide = zext i16 %size to i64
  ret i64 %wide
}
"""


def libraries_for(unit: Unit, toolkit: str = "") -> tuple[list[str], str]:
    """The files of bitcode, and the LLVM IR that is linked last."""
    machine, text = unit.machine, unit.llvm_ir.text
    if machine.chip.vendor is Vendor.NVIDIA:
        found = toolchain.libdevice(toolkit) if f"@{LIBDEVICE_PREFIX}" in text else None
        flush_to_zero = _module_flag(4, "nvvm-reflect-ftz", "ftz" in machine.flags)
        return [*machine.libraries, *filter(None, [found])], flush_to_zero
    is_needed = any(f"@{prefix}" in text for prefix in ROCM_PREFIXES)
    support = [_module_flag(1, "amdhsa_code_object_version", machine.abi), *_rocm_settings(machine)]
    if machine.triple == HSA and machine.abi >= _FIRST_WITH_HIDDEN_SIZES:
        support.append(_LAUNCH_SIZES)
    files = toolchain.rocm_libraries(toolkit) if is_needed else []
    return [*machine.libraries, *files], "\n".join(support)


def _module_flag(behavior: int, name: str, value: int) -> str:
    return f'!llvm.module.flags = !{{!0}}\n!0 = !{{i32 {behavior}, !"{name}", i32 {int(value)}}}'


def _rocm_settings(machine: TargetMachine) -> list[str]:
    """The constants by which the libraries choose their code."""
    flags, (major, minor, step) = machine.flags, machine.chip.version
    is_fast = "fast" in flags
    switches = {
        "finite_only_opt": is_fast or "finite_only" in flags,
        "daz_opt": is_fast or "daz" in flags,
        "unsafe_math_opt": is_fast or "unsafe_math" in flags,
        "correctly_rounded_sqrt32": not is_fast and "unsafe_sqrt" not in flags,
        "wavefrontsize64": machine.chip.subgroup_size == 64,
    }
    values = {name: f"i8 {int(is_on)}" for name, is_on in switches.items()}
    values |= {"ISA_version": f"i32 {1000 * major + 100 * minor + step}", "ABI_version": f"i32 {machine.abi}"}
    return [f"@__oclc_{name} = addrspace(4) constant {value}" for name, value in values.items()]
