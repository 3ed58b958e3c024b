"""convert-gpu-to-rocdl and convert-math-to-rocdl"""

from contextlib import suppress
from dataclasses import dataclass

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions import amdgpu_to_rocdl
from mlir_lens.passes.conversions.gpu_common import stages
from mlir_lens.passes.conversions.gpu_common.in_place import InPlaceLowering
from mlir_lens.passes.conversions.gpu_to_rocdl import messages, ocml, shuffles, threads, waves
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter, Runtime
from mlir_lens.passes.conversions.to_llvm import index_bitwidth_at
from mlir_lens.passes.lowering import ChipChoice, declared_chips
from mlir_lens.passes.patterns import PassError, Patterns
from mlir_lens.passes.registry import registers_pass
from mlir_lens.passes.targeting import targets_at
from mlir_lens.syntax.definitions import context_of
from mlir_lens.targets import Chip, UnknownChip, Vendor, chip_named

_NO_CHIPSET = "gfx000"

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


def _chip(op: Operation, chipset: str) -> Chip:
    """The option's, else that of the module's target, else one that has nothing special."""
    declared = (chip.name for chip in declared_chips(op) if chip.vendor is Vendor.AMD)
    with suppress(UnknownChip):
        if (chip := chip_named(chipset or next(declared, _NO_CHIPSET))).vendor is Vendor.AMD:
            return chip
    raise PassError(op, f"Invalid chipset name: {chipset}")


@registers_pass("convert-gpu-to-rocdl", anchor="gpu.module", options=Options)
def convert_gpu_to_rocdl(module: Operation, options: Options) -> None:
    """Lower a gpu.module to the rocdl and llvm dialects."""
    build = RocdlConverter(
        context_of(module),
        _chip(module, options.chipset),
        index_bitwidth=index_bitwidth_at(module, options.index_bitwidth),
        uses_bare_pointers=options.use_bare_ptr_memref_call_conv,
    )
    build.runtime = options.runtime
    others = stages.OfAllowedDialects(module, options)
    stages.rewrite_and_convert([module], build, Patterns(_own_patterns, others))


@registers_pass("convert-math-to-rocdl", anchor="builtin.module", options=MathOptions)
def convert_math_to_rocdl(root: Operation, options: MathOptions) -> None:
    """Lower math ops to calls into OCML."""
    build = RocdlConverter(context_of(root), _chip(root, options.chipset), index_bitwidth=index_bitwidth_at(root))
    build.convert([op for op in root.walk() if ocml.patterns.of(op.name)], ocml.patterns)


def _in_place_converter(op: Operation, chips: ChipChoice) -> RocdlConverter:
    chip = targets_at(op, chips, Vendor.AMD).known()[0]
    return RocdlConverter(context_of(op), chip, index_bitwidth=index_bitwidth_at(op), is_in_place=True)


LOWERING = InPlaceLowering(_own_patterns, _in_place_converter)
