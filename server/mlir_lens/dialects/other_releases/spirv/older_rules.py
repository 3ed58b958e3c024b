"""Rules that later releases declare in their definitions."""

import re

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.spirv.types import CooperativeMatrixType, SampledImageType, component_count
from mlir_lens.ir import Operation

dialect = Dialect("spirv", until=21)


@dialect.verifies(re.compile(r"spirv\.[FISU](Add|Sub|Mul|Div|Rem|Mod|Negate)"), until=20)
def cooperative_matrices_are_alike(op: Operation) -> Faults:
    """They are no shaped types yet, so equal shapes and elements are not enough."""
    types = {*op.operand_types, op.result.type}
    if len(types) > 1 and any(isinstance(type, CooperativeMatrixType) for type in types):
        yield "requires the same type for all operands and results"


@dialect.verifies("spirv.INTEL.ConvertBF16ToF", "spirv.INTEL.ConvertFToBF16")
def converts_each_component(op: Operation) -> Faults:
    source, result = op.operands[0].type, op.result.type
    if isinstance(source, ir.VectorType) and component_count(source) != component_count(result):
        yield "operand and result must have same number of elements"


@dialect.verifies("spirv.ImageDrefGather", until=20)
def gathers_four_texels(op: Operation) -> Faults:
    result, image = op.result.typed(ir.VectorType), op.operands[0].typed(SampledImageType).image
    if result.element_count != 4:
        yield "result type must be a vector of four components"
    if image.element not in (ir.NONE, result.element):
        yield "the component type of result must be the same as sampled type of the underlying image type"
    if image.dim not in ("Dim2D", "Cube", "Rect"):
        yield "the Dim operand of the underlying image type must be 2D, Cube, or Rect"
    if image.is_multisampled:
        yield "the MS operand of the underlying image type must be 0"
    if op.operand_group("operand_arguments") and "imageoperands" not in op.attributes:
        yield plain("the Image Operands should encode what operands follow, as per Image Operands")
