"""The matrices that one warp holds. PTX does not say how those of `wmma` are laid out."""

from collections.abc import Mapping

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment, Fragments, ptx
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.nvvm.mma_syntax import ELEMENT_ATTRIBUTES
from mlir_lens.dialects.nvvm.types import mma_element, shape_of
from mlir_lens.ir import DialectAttr, Operation, Type

dialect = Dialect("nvvm")
_PRODUCT = ("operandA", "operandB", "operandC", "res")
ELEMENTS: dict[str | None, Type] = {
    **{"f16": ir.F16, "bf16": ir.BF16, "tf32": ir.F32, "f32": ir.F32, "f64": ir.F64, "s32": ir.I32},
    **{f"{sign}{width}": ir.IntegerType(width, sign) for sign in ("s", "u") for width in (4, 8)},
    **{"b1": ir.IntegerType(1, "u"), "e4m3": ir.FloatType("f8E4M3FN"), "e5m2": ir.FloatType("f8E5M2")},
}
"""By the keywords of `#nvvm.mma_type`."""


@dialect.implements(Fragments, "nvvm.ldmatrix", "nvvm.stmatrix")
def moved_tiles(op: Operation) -> Mapping[str, Fragment]:
    if (shape := op.optional_attr("shape", DialectAttr)) and shape.parameters != (8, 8):
        return {}
    name, count = ("res", op.integer("num")) if op.results else ("sources", len(op.operand_group("sources")))
    return {name: ptx.tiles(count, ir.I16, is_transposed=op.enum("layout") == "col")}


@dialect.implements(Fragments, "nvvm.mma.sync", "nvvm.mma.sp.sync")
def product(op: Operation) -> Mapping[str, Fragment]:
    shape, is_sparse = shape_of(op), "sparseMetadata" in op.kind.operands.index
    left, right = map(op.enum, ELEMENT_ATTRIBUTES)
    sums = [mma_element(value.type, is_accumulator=True) for value in (op.operand_group("operandC")[0], op.result)]
    if not {*(keywords := (left, right or left, *sums))} <= ELEMENTS.keys():
        return {}
    a, b, c, d = (ELEMENTS[keyword] for keyword in keywords)
    if a is ir.F16 and shape == (8, 8, 4) and not is_sparse:
        return {
            "operandA": ptx.quarter_product("A", a, is_row_major=op.enum("layoutA") == "row"),
            "operandB": ptx.quarter_product("B", a, is_row_major=op.enum("layoutB") == "row"),
            "operandC": ptx.quarter_product("C", c),
            "res": ptx.quarter_product("D", d),
        }
    if not ptx.has_product(shape, a, is_sparse=is_sparse) or ir.bit_width(a) != ir.bit_width(b):
        return {}
    found = dict(zip(_PRODUCT, ptx.product(shape, a, b, c, d, is_sparse=is_sparse), strict=True))
    if not is_sparse:
        return found
    selector = constant_integer(op.operand("sparsitySelector"))
    indices = None if selector is None else ptx.sparse_indices(shape.k, a, selector)
    return {**found, "sparseMetadata": indices} if indices else {}
