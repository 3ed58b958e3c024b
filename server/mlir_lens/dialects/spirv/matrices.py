"""The rules of ops on matrices and on cooperative matrices."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.spirv.attributes import flags
from mlir_lens.dialects.spirv.types import CooperativeMatrixType, MatrixType, PointerType, is_scalar
from mlir_lens.ir import Operation

dialect = Dialect("spirv")

_FORBIDDEN_ACCESS = {
    "spirv.KHR.CooperativeMatrixLoad": "MakePointerAvailable",
    "spirv.KHR.CooperativeMatrixStore": "MakePointerVisible",
}


@dialect.verifies("spirv.MatrixTimesScalar", until=22)
def scales_by_its_component_type(op: Operation) -> Faults:
    matrix, scalar = op.operand_types
    if isinstance(matrix, MatrixType | CooperativeMatrixType) and matrix.element is not scalar:
        yield "input matrix components' type and scaling value must have the same type"


@dialect.verifies("spirv.Transpose", until=22)
def swaps_rows_and_columns(op: Operation) -> Faults:
    source, result = op.operands[0].typed(MatrixType), op.result.typed(MatrixType)
    if source.rows != result.columns:
        yield plain("input matrix rows count must be equal to output matrix columns count")
    if source.columns != result.rows:
        yield plain("input matrix columns count must be equal to output matrix rows count")
    if source.element is not result.element:
        yield plain("input and output matrices must have the same component type")


@dialect.verifies("spirv.MatrixTimesVector", until=22)
def maps_columns_to_rows(op: Operation) -> Faults:
    matrix = op.operand("matrix").typed(MatrixType)
    vector, result = op.operand("vector").typed(ir.VectorType), op.result.typed(ir.VectorType)
    if matrix.columns != vector.element_count:
        yield f"matrix columns ({matrix.columns}) must match vector operand size ({vector.element_count})"
    if matrix.rows != result.element_count:
        yield f"result size ({result.element_count}) must match the matrix rows ({matrix.rows})"
    if op.kind.release <= 20 and not matrix.element is vector.element is result.element:
        yield "matrix, vector, and result element types must match"
    if matrix.element is not result.element:
        yield "matrix and result element types must match"


@dialect.verifies("spirv.VectorTimesMatrix", until=22)
def maps_rows_to_columns(op: Operation) -> Faults:
    matrix = op.operand("matrix").typed(MatrixType)
    vector, result = op.operand("vector").typed(ir.VectorType), op.result.typed(ir.VectorType)
    if matrix.rows != vector.element_count:
        yield "number of components in vector must equal the number of components in each column in matrix"
    if matrix.columns != result.element_count:
        yield "number of columns in matrix must equal the number of components in result"
    if matrix.element is not result.element:
        yield "matrix must be a matrix with the same component type as the component type in result"


@dialect.verifies("spirv.MatrixTimesMatrix", until=22)
def factors_fit_the_product(op: Operation) -> Faults:
    left, right, result = (value.typed(MatrixType) for value in (*op.operands, op.result))
    if left.columns != right.rows:
        yield plain("left matrix columns' count must be equal to the right matrix rows' count")
    if right.columns != result.columns:
        yield plain("right and result matrices must have equal columns' count")
    if right.element is not result.element:
        yield plain("right and result matrices' component type must be the same")
    if left.element is not result.element:
        yield plain("left and result matrices' component type must be the same")
    if left.rows != result.rows:
        yield plain("left and result matrices must have equal rows' count")


@dialect.verifies(*_FORBIDDEN_ACCESS)
def accesses_plain_elements(op: Operation) -> Faults:
    pointee = op.operand("pointer").typed(PointerType).pointee
    if not isinstance(pointee, ir.VectorType) and not is_scalar(pointee, op.kind.release):
        yield f"Pointer must point to a scalar or vector type but provided {pointee!r}"


@dialect.verifies(*_FORBIDDEN_ACCESS)
def memory_operand_suits_the_access(op: Operation) -> Faults:
    if "memory_operand" not in op.attributes:
        return
    access = flags(op, "memory_operand")
    if (forbidden := _FORBIDDEN_ACCESS[op.name]) in access:
        yield f"not compatible with memory operand '{forbidden}'"
    if op.kind.release <= 20:
        if "Aligned" in access:
            yield "has unhandled memory operand 'Aligned'"
        return
    if "Aligned" in access and "alignment" not in op.attributes:
        yield "missing value for the 'Aligned' memory operand"
    if "Aligned" not in access and "alignment" in op.attributes:
        yield "found alignment attribute for non-'Aligned' memory operand"


@dialect.verifies("spirv.KHR.CooperativeMatrixMulAdd")
def operands_fit_each_other(op: Operation) -> Faults:
    a, b, c = matrices = [operand.typed(CooperativeMatrixType) for operand in op.operands]
    for index, use in enumerate(("MatrixA", "MatrixB", "MatrixAcc")):
        if matrices[index].use != use:
            yield f"operand #{index} must be of use '{use}'"
    if not a.scope == b.scope == c.scope:
        yield "matrix scope mismatch"
    for dimension, one, other in (("M", a.rows, c.rows), ("N", b.columns, c.columns), ("K", a.columns, b.rows)):
        if one != other:
            yield f"matrix size mismatch on dimension '{dimension}'"
    if "matrix_operands" in op.attributes and not all(isinstance(each.element, ir.IntegerType) for each in matrices):
        yield "Matrix Operands require all matrix element types to be Integer Types"
