"""The options of convert-vector-to-llvm."""

from dataclasses import dataclass

from mlir_lens import ir


@dataclass(frozen=True)
class Options:
    force_32bit_vector_indices: bool = True
    reassociate_fp_reductions: bool = False
    use_vector_alignment: bool = False

    @property
    def lane_type(self) -> ir.IntegerType:
        """What the positions in a mask are counted in."""
        return ir.I32 if self.force_32bit_vector_indices else ir.I64
