"""What a module is compiled for: a chip, and the settings of its target attribute."""

from dataclasses import dataclass, replace

from mlir_lens import ir
from mlir_lens.analysis.kernels import shader_stage
from mlir_lens.analysis.targets import chip_of, declared_targets
from mlir_lens.backends.llvm_ir import Platform
from mlir_lens.ir import DialectAttr, Operation
from mlir_lens.targets import Chip, Vendor

CUDA, HSA, PAL = "nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa", "amdgcn-amd-amdpal"
_DATA_LAYOUTS = {
    Vendor.NVIDIA: "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
    Vendor.AMD: "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32"
    "-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512"
    "-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9",
}


@dataclass(frozen=True)
class TargetMachine:
    chip: Chip
    triple: str
    level: int = 2
    flags: frozenset[str] = frozenset()
    libraries: tuple[str, ...] = ()
    """The paths of bitcode files to link."""
    abi: int = 600
    """AMD's code object version, times 100."""
    assembler_options: tuple[str, ...] = ()

    @property
    def platform(self) -> Platform:
        return Platform(self.triple, _DATA_LAYOUTS[self.chip.vendor])


def machine_of(target: DialectAttr) -> TargetMachine:
    """From `#nvvm.target` or `#rocdl.target`. Raises `UnknownChip`."""
    flags = dict(target["flags"].entries) if target["flags"] else {}
    options = flags.get("ptxas-cmd-options")
    abi = target["abi"] if target.name == "rocdl.target" else ""
    return TargetMachine(
        chip_of(target),
        target["triple"],
        min(max(target["O"], 0), 3),
        frozenset(flags),
        _strings(target["link"]),
        int(abi) if abi.isdecimal() else TargetMachine.abi,
        _strings(options),
    )


def _strings(listed: object) -> tuple[str, ...]:
    items = listed.items if isinstance(listed, ir.ArrayAttr) else ()
    return tuple(item.value for item in items if isinstance(item, ir.StringAttr))


def machine_for(module: Operation, chip: Chip) -> TargetMachine:
    """The module's own target for that chip, or else the usual settings."""
    own = [
        (target, each)
        for target, each in declared_targets(module)
        if isinstance(each, Chip) and each.processor == chip.processor
    ]
    if own:
        target = next((target for target, each in own if each == chip), own[0][0])
        # Merely opening a file compiles it, so the file does not get to write ptxas's command line.
        return replace(machine_of(target), chip=chip, assembler_options=())
    if chip.vendor is Vendor.NVIDIA:
        return TargetMachine(chip, CUDA)
    stated = module.optional_attr("llvm.target_triple", ir.StringAttr)
    if stated and stated.value.startswith("amdgcn"):
        return TargetMachine(chip, stated.value)
    functions = (op for op in module.regions[0].entry.ops if op.name == "llvm.func")
    return TargetMachine(chip, PAL if any(map(shader_stage, functions)) else HSA)
