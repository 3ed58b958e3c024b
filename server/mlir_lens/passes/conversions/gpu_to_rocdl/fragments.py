"""How a wave holds a `!gpu.mma_matrix`: each lane has elements from one row of A, or one column of B or C."""

from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.gpu.types import Matrix
from mlir_lens.passes.conversions.gpu_common.converter import GpuTarget
from mlir_lens.passes.patterns import Refusal

SIZE = 16


class Share(NamedTuple):
    """Lane `l` holds elements of the line `l % 16`. Where they lie along that depends on its group, `l // 16`."""

    type: ir.VectorType
    step: int
    """Between one element and the next."""
    starts: tuple[int, ...]
    """What each bit of the group's number adds to the position of the first element."""


def is_gfx11(target: GpuTarget) -> bool:
    """Or else gfx12. Refuses all other chips."""
    for chip in target.chips:
        if not (11,) <= chip.version < (12, 5):
            named = f"the target is {chip.name}" if any(chip.version) else "no chip is named"
            hint = "; its matrix op is 'amdgpu.mfma'" if (9, 0, 8) <= chip.version < (10,) else ""
            raise Refusal(f"'!gpu.mma_matrix' lowers to ROCDL only for gfx11, gfx1200 and gfx1201, and {named}{hint}")
    return target.on_all_chips(lambda chip: chip.version < (12,))


def _element(matrix: Matrix) -> ir.Type:
    element, is_sum = matrix.element, matrix.role == "COp"
    if isinstance(element, ir.IntegerType):
        element = ir.IntegerType(element.width)
    if matrix.shape != (SIZE, SIZE) or element not in ((ir.F16, ir.F32, ir.I32) if is_sum else (ir.F16, ir.I8)):
        rows, columns = matrix.shape
        raise Refusal(f"""AMD's WMMA has no {rows}x{columns} "{matrix.role}" matrix of {matrix.element!r}""")
    return element


def share_of(matrix: Matrix, target: GpuTarget) -> Share:
    has_copies, element = is_gfx11(target), _element(matrix)
    if len(target.subgroup_sizes) > 1:
        raise Refusal("a lane's share of a matrix differs between waves of 32 and 64 lanes, and the module has both")
    groups = target.chip.subgroup_size // SIZE
    count, bits = SIZE // groups, groups.bit_length() - 1
    if matrix.role == "COp":
        step, starts = (groups, (1, 2)) if has_copies else (1, (8, 4))
        return Share(ir.VectorType((count,), element), step, starts[:bits])
    if has_copies:
        return Share(ir.VectorType((SIZE,), element), 1, ())
    return Share(ir.VectorType((count,), element), 1, (count, 2 * count)[:bits])
