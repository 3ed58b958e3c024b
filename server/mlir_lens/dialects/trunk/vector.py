"""How the vector dialect differs in trunk."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.trunk.constraints import FAST_MATH
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.ir import Operation
from mlir_lens.ir.affine import AffineMapAttr, Dim
from mlir_lens.releases import TRUNK

dialect = Dialect("vector", since=TRUNK)


@dialect.defines("vector")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.add_cases("CombiningKind", minimumnumf=13, maximumnumf=14)
    edit.ops("load store").write("oilist(alignment = $alignment | nontemporal = $nontemporal)")
    edit.ops("compressstore expandload gather maskedload maskedstore scatter").write("(alignment = $alignment^)?")
    edit.ops("extract_strided_slice").write("offsets = $offsets, sizes = $sizes, strides = $strides")
    edit.ops("insert_strided_slice").write("offsets = $offsets, strides = $strides")
    edit.ops("gather").without("MaskableOpInterface")
    edit.ops("scan").write("reduction_dim = $reduction_dim, inclusive = $inclusive")
    edit.ops("multi_reduction").attribute("fastmath", FAST_MATH, "none").write("(fastmath `` $fastmath^)?")
    edit.ops("compressstore expandload").constrain("mask", edit.constraint_of("maskedload", "mask"))


@dialect.verifies("vector.multi_reduction")
def reduces_each_dimension_once(op: Operation) -> Faults:
    dimensions, rank = op.integers("reduction_dims"), op.operands[0].typed(ir.VectorType).rank
    for at, dimension in enumerate(dimensions):
        if not 0 <= dimension < rank:
            yield f"reduction dimension out of range: {dimension}"
        if dimension in dimensions[:at]:
            yield f"duplicate reduction dimension: {dimension}"


@dialect.verifies("vector.expandload", "vector.compressstore")
def scales_like_its_mask(op: Operation) -> Faults:
    name, value = ("result", op.result) if op.results else ("valueToStore", op.operand("valueToStore"))
    if value.typed(ir.VectorType).scalable != op.operand("mask").typed(ir.VectorType).scalable:
        yield f"expected {name} scalable dims to match mask scalable dims"


@dialect.verifies("vector.contract")
def reduces_over_both_operands(op: Operation) -> Faults:
    maps = [each for each in op.attr("indexing_maps", ir.ArrayAttr) if isinstance(each, AffineMapAttr)]
    for at, iterator in enumerate(op.attr("iterator_types", ir.ArrayAttr)):
        is_reduced = op.kind.enum_case("iterator_types", iterator) == "reduction"
        if is_reduced and any(Dim(at) not in each.results for each in maps[:2]):
            yield f"reduction dim at index {at} must appear in both LHS and RHS"
