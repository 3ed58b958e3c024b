"""convert-gpu-to-nvvm"""

from dataclasses import dataclass

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions import nvgpu_to_nvvm
from mlir_lens.passes.conversions.gpu_common import stages
from mlir_lens.passes.conversions.gpu_common.in_place import InPlaceLowering
from mlir_lens.passes.conversions.gpu_to_nvvm import libdevice, messages, threads, warps, wmma
from mlir_lens.passes.conversions.gpu_to_nvvm.converter import NvvmConverter
from mlir_lens.passes.conversions.to_llvm import index_bitwidth_at
from mlir_lens.passes.conversions.vector_to_llvm.rewrites import unrolling
from mlir_lens.passes.lowering import ChipChoice, declared_chips
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import registers_pass
from mlir_lens.passes.targeting import targets_at
from mlir_lens.syntax.definitions import context_of
from mlir_lens.targets import Vendor

_FIRST_WITH_REDUX = (8, 0)

_own_patterns = Patterns[NvvmConverter](
    stages.patterns, *(module.patterns for module in (libdevice, messages, threads, warps, wmma))
)
_unrolling = Patterns[NvvmConverter]()
_unrolling.lowers("vector.from_elements")(unrolling.from_elements)


@dataclass(frozen=True)
class Options(stages.GpuOptions):
    has_redux: bool = False
    allow_pattern_rollback: bool = True


@registers_pass("convert-gpu-to-nvvm", anchor="gpu.module", options=Options)
def convert_gpu_to_nvvm(module: Operation, options: Options) -> None:
    """Lower a gpu.module to the nvvm and llvm dialects."""
    build = NvvmConverter(
        context_of(module),
        ChipChoice().at(module, Vendor.NVIDIA),
        index_bitwidth=index_bitwidth_at(module, options.index_bitwidth),
        uses_bare_pointers=options.use_bare_ptr_memref_call_conv,
    )
    versions = [chip.version for chip in declared_chips(module) if chip.vendor is Vendor.NVIDIA]
    build.has_redux = options.has_redux or min(versions, default=()) >= _FIRST_WITH_REDUX
    # mlir-opt leaves the math that libdevice lacks to a later pass.
    others = stages.OfAllowedDialects(module, options, never="math")
    stages.rewrite_and_convert([module], build, Patterns(_own_patterns, others, _unrolling))


def _in_place_converter(op: Operation, chips: ChipChoice) -> NvvmConverter:
    chip = targets_at(op, chips, Vendor.NVIDIA).known()[0]
    build = NvvmConverter(context_of(op), chip, index_bitwidth=index_bitwidth_at(op), is_in_place=True)
    build.has_redux = chip.version >= _FIRST_WITH_REDUX
    return build


LOWERING = InPlaceLowering(Patterns(_own_patterns, nvgpu_to_nvvm.patterns), _in_place_converter)
