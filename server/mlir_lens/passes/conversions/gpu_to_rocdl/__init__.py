"""convert-gpu-to-rocdl and convert-math-to-rocdl"""

from dataclasses import dataclass

from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions import amdgpu_to_rocdl
from mlir_lens.passes.conversions.amdgpu_to_rocdl.chips import chips_for_pass
from mlir_lens.passes.conversions.gpu_common import stages
from mlir_lens.passes.conversions.gpu_common.in_place import InPlaceLowering
from mlir_lens.passes.conversions.gpu_to_rocdl import messages, ocml, shuffles, threads, waves
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter, Runtime
from mlir_lens.passes.conversions.to_llvm import index_bitwidth_at
from mlir_lens.passes.lowering import known_chips
from mlir_lens.passes.patterns import PassError as PassError
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of
from mlir_lens.targets import Chip as Chip
from mlir_lens.targets import UnknownChip as UnknownChip
from mlir_lens.targets import Vendor
from mlir_lens.targets import chip_named as chip_named

_own_patterns = Patterns[RocdlConverter](
    stages.patterns, *(module.patterns for module in (amdgpu_to_rocdl, messages, ocml, shuffles, threads, waves))
)


@dataclass(frozen=True)
class Options(stages.GpuOptions):
    chipset: str = ""
    runtime: Runtime = Runtime.UNKNOWN


@dataclass(frozen=True)
class MathOptions:
    chipset: str = ""


def _other_wave_sizes(op: Operation, *, is_chip_named: bool) -> set[int]:
    """A module keeps its targets whichever chip it is lowered for, and one that has none may yet get any."""
    own = targets_at(op, ChipChoice(), Vendor.AMD)
    if own.are_named and not own.unknown:
        return {chip.subgroup_size for chip in own.chips}
    return set() if is_chip_named and not own.unknown else {32, 64}


@defines_pass("convert-gpu-to-rocdl", anchor="gpu.module", options=Options)
def convert_gpu_to_rocdl(module: Operation, options: Options) -> None:
    """Lower a gpu.module to the rocdl and llvm dialects."""
    build = RocdlConverter(
        context_of(module),
        chips_for_pass(module, options.chipset),
        index_bitwidth=index_bitwidth_at(module, options.index_bitwidth),
        uses_bare_pointers=options.use_bare_ptr_memref_call_conv,
    )
    build.runtime = options.runtime
    build.subgroup_sizes |= _other_wave_sizes(module, is_chip_named=bool(options.chipset))
    others = stages.OfAllowedDialects(module, options)
    stages.rewrite_and_convert([module], build, Patterns(_own_patterns, others))


@defines_pass("convert-math-to-rocdl", anchor="builtin.module", options=MathOptions)
def convert_math_to_rocdl(root: Operation, options: MathOptions) -> None:
    """Lower math ops to calls into OCML."""
    build = RocdlConverter(
        context_of(root), chips_for_pass(root, options.chipset), index_bitwidth=index_bitwidth_at(root)
    )
    build.convert([op for op in root.walk() if ocml.patterns.of(op.name)], ocml.patterns)


def _in_place_converter(op: Operation, chips: ChipChoice) -> RocdlConverter:
    targets = targets_at(op, chips, Vendor.AMD)
    build = RocdlConverter(context_of(op), known_chips(targets), index_bitwidth=index_bitwidth_at(op), is_in_place=True)
    build.subgroup_sizes |= _other_wave_sizes(op, is_chip_named=targets.are_named)
    return build


LOWERING = InPlaceLowering(_own_patterns, _in_place_converter)
