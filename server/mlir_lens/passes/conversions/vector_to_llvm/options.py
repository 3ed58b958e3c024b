"""The options of convert-vector-to-llvm."""

from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.passes.conversions.to_llvm import LlvmConverter


@dataclass(frozen=True)
class Options:
    force_32bit_vector_indices: bool = True
    reassociate_fp_reductions: bool = False
    use_vector_alignment: bool = False

    @property
    def lane_type(self) -> ir.IntegerType:
        """What the positions in a mask are counted in."""
        return ir.I32 if self.force_32bit_vector_indices else ir.I64


ALONG_WITH_OTHERS = Options(force_32bit_vector_indices=False)
"""Where another lowering takes vector ops along, no option promises that the bound of a mask has only 32 bits."""


def options_of(build: LlvmConverter) -> Options:
    return build.target if isinstance(build.target, Options) else ALONG_WITH_OTHERS
