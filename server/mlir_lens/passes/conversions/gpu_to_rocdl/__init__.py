"""convert-gpu-to-rocdl and convert-math-to-rocdl"""

from dataclasses import dataclass

from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.ir import F32, Operation, element_of
from mlir_lens.passes.conversions import amdgpu_to_rocdl
from mlir_lens.passes.conversions.amdgpu_to_rocdl import ROCDL
from mlir_lens.passes.conversions.amdgpu_to_rocdl.chips import chips_for_pass
from mlir_lens.passes.conversions.gpu_common import stages
from mlir_lens.passes.conversions.gpu_common.in_place import InPlaceLowering
from mlir_lens.passes.conversions.gpu_to_rocdl import messages, ocml, shuffles, threads, waves, wmma
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter, RocdlTarget, Runtime, rocdl_types
from mlir_lens.passes.conversions.to_llvm.types import index_bitwidth_at
from mlir_lens.passes.lowering import known_chips
from mlir_lens.passes.patterns import OpenPatterns, Patterns
from mlir_lens.passes.policy import Policy
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of
from mlir_lens.targets import Vendor

patterns = OpenPatterns[RocdlConverter](
    stages.patterns, *(module.patterns for module in (amdgpu_to_rocdl, messages, ocml, shuffles, threads, waves, wmma))
)


@dataclass(frozen=True)
class Options(stages.GpuOptions):
    chipset: str = ""
    runtime: Runtime = Runtime.UNKNOWN


def _other_wave_sizes(op: Operation, *, is_chip_named: bool) -> set[int]:
    """A module keeps its targets whichever chip it is lowered for, and one that has none may yet get any."""
    own = targets_at(op, ChipChoice(), Vendor.AMD)
    if own.are_named and not own.unknown:
        return {chip.subgroup_size for chip in own.chips}
    return set() if is_chip_named and not own.unknown else {32, 64}


@defines_pass("convert-gpu-to-rocdl", anchor="gpu.module", options=Options)
def convert_gpu_to_rocdl(module: Operation, options: Options) -> None:
    """Lower a gpu.module to the rocdl and llvm dialects."""
    target = RocdlTarget(ROCDL, chips_for_pass(module, options.chipset), options.runtime)
    target.subgroup_sizes |= _other_wave_sizes(module, is_chip_named=bool(options.chipset))
    types = rocdl_types(
        target, index_bitwidth_at(module, options.index_bitwidth), bare=options.use_bare_ptr_memref_call_conv
    )
    build = RocdlConverter(context_of(module), types, target)
    others = stages.of_allowed_dialects(module, options)
    stages.rewrite_and_convert([module], build, Patterns(patterns, others))


@defines_pass("convert-math-to-rocdl", anchor="builtin.module", options=amdgpu_to_rocdl.Options)
def convert_math_to_rocdl(root: Operation, options: amdgpu_to_rocdl.Options) -> None:
    """Lower math ops to calls into OCML."""
    target = RocdlTarget(ROCDL, chips_for_pass(root, options.chipset))
    build = RocdlConverter(context_of(root), rocdl_types(target, index_bitwidth_at(root)), target)
    build.convert(root.walk(), ocml.patterns, legal=lambda op: target.is_legal(op) or _needs_no_call(op))


def _needs_no_call(op: Operation) -> bool:
    """The pass leaves a vector whole if it would leave its elements."""
    return op.name in ocml.INTRINSICS_FOR_F32 and element_of(op.result.type) is F32


def _in_place_converter(op: Operation, chips: ChipChoice, policy: Policy) -> RocdlConverter:
    targets = targets_at(op, chips, Vendor.AMD)
    target = RocdlTarget(ROCDL, known_chips(targets))
    target.subgroup_sizes |= _other_wave_sizes(op, is_chip_named=targets.are_named)
    return RocdlConverter(context_of(op), rocdl_types(target, index_bitwidth_at(op)), target, policy)


LOWERING = InPlaceLowering(Patterns(ocml.expansions, patterns), _in_place_converter)
