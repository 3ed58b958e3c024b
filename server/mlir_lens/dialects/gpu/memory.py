"""The ops that allocate and copy memory, and those that load, store and multiply matrices."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.gpu.types import MATRIX_ROLES, address_space_of, matrix_of
from mlir_lens.dialects.memref.types import symbol_count
from mlir_lens.interfaces.memory import (
    Access,
    Allocation,
    MemoryAccess,
    MemoryEffects,
    Storage,
    Tile,
    copies,
    loads,
    stores,
)
from mlir_lens.ir import DYNAMIC, Operation
from mlir_lens.ir.layout import strides_and_offset

dialect = Dialect("gpu")
dialect.implements(Allocation, "gpu.alloc")(Storage.HEAP)
dialect.implements(MemoryEffects, "gpu.memcpy")(copies("src", "dst"))


def has_unit_inner_stride(type: ir.MemRefType) -> bool:
    layout = strides_and_offset(type)
    return layout is not None and layout[0][-1:] in ((), (1,))


@dialect.verifies("gpu.alloc")
def is_given_its_sizes_and_symbols(op: Operation) -> Faults:
    type = op.result.typed(ir.MemRefType)
    given, wanted = len(op.operand_group("dynamicSizes")), type.shape.count(DYNAMIC)
    if given != wanted and op.kind.release <= 21:
        yield "dimension operand count does not equal memref dynamic dimension count"
    if given != wanted:
        yield f"incorrect number of dynamic sizes, has {given}, expected {wanted}"
    if len(op.operand_group("symbolOperands")) != symbol_count(type):
        yield "symbol operand count does not equal memref symbol count"


@dialect.verifies("gpu.memcpy")
def copies_like_to_like(op: Operation) -> Faults:
    source, destination = op.operand("src").type, op.operand("dst").type
    if ir.element_of(source) is not ir.element_of(destination):
        yield "arguments have incompatible element type"
    if not ir.have_compatible_shapes([source, destination]):
        yield "arguments have incompatible shape"


@dialect.verifies("gpu.dynamic_shared_memory")
def is_unsized_workgroup_memory(op: Operation) -> Faults:
    type = op.result.typed(ir.MemRefType)
    if address_space_of(type) != "workgroup":
        yield "address space must be address_space<workgroup>"
    if type.has_static_shape:
        yield "result memref type must be memref<?xi8, #gpu.address_space<workgroup>>"


@dialect.verifies("gpu.subgroup_mma_load_matrix")
def loads_whole_rows(op: Operation) -> Faults:
    if not has_unit_inner_stride(op.operand("srcMemref").typed(ir.MemRefType)):
        yield plain("expected source memref most minor dim must have unit stride")


@dialect.verifies("gpu.subgroup_mma_store_matrix")
def stores_whole_rows_of_a_result(op: Operation) -> Faults:
    if not has_unit_inner_stride(op.operand("dstMemref").typed(ir.MemRefType)):
        yield plain("expected destination memref most minor dim must have unit stride")
    if matrix_of(op.operand("src")).role != "COp":
        yield plain("expected the operand matrix being stored to have 'COp' operand type")


@dialect.verifies("gpu.subgroup_mma_compute")
def operands_make_a_product(op: Operation) -> Faults:
    a, b, c = map(matrix_of, op.operands)
    if (a.role, b.role, c.role) != MATRIX_ROLES:
        yield plain("operands must be in the order AOp, BOp, COp")
    if a.shape[1] != b.shape[0] or c.shape != (a.shape[0], b.shape[1]):
        yield plain("operand shapes do not satisfy matmul constraints")


@dialect.implements(MemoryAccess, "gpu.subgroup_mma_load_matrix", "gpu.subgroup_mma_store_matrix")
def tile(op: Operation) -> list[Access]:
    (access,) = (loads("srcMemref") if op.results else stores("src", "dstMemref"))(op)
    matrix = matrix_of(access.stored or op.result)
    rows, columns = matrix.shape[::-1] if "transpose" in op.attributes else matrix.shape
    return [access._replace(span=Tile(rows, columns, op.integer("leadDimension"), ir.bit_width(matrix.element)))]
