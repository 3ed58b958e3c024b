"""The ops that pack small floats into words, and unpack them."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.gpu.types import element_width
from mlir_lens.ir import Operation

dialect = Dialect("amdgpu")


@dialect.verifies("amdgpu.packed_scaled_trunc", "amdgpu.packed_stoch_round_fp8", "amdgpu.packed_trunc_2xfp8")
def existing_word_has_the_result_type(op: Operation) -> Faults:
    if (existing := op.optional_operand("existing")) and existing.type is not op.result.type:
        yield "existing values must have same type as result"


@dialect.verifies("amdgpu.scaled_ext_packed_matrix")
def scale_position_suits_the_block(op: Operation) -> Faults:
    block, lane, byte = map(op.integer, ("blockSize", "firstScaleLane", "firstScaleByte"))
    if element_width(op.operand("source").typed(ir.VectorType)) != 8:
        if byte not in (0, block // 16):
            yield f"blockSize of {block} can only have firstScaleByte be 0 or {block // 16} for f4 and f6."
    elif block == 16 and (lane, byte) not in ((0, 0), (16, 2)):
        yield "blockSize of 16 can only have (firstScaleLane, firstScaleByte) be (0, 0) or (16, 2) for f8."
