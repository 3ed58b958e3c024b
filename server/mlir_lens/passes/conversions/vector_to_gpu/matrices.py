"""Vectors as the gpu dialect's `!gpu.mma_matrix`."""

from mlir_lens import ir
from mlir_lens.dialects.gpu.types import MATRIX_ROLES, matrix_fault, matrix_of
from mlir_lens.ir import AffineMapAttr, Operation, Type, Value
from mlir_lens.ir.affine import Constant, Dim
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.conversions.vector_to_gpu import webs
from mlir_lens.passes.conversions.vector_to_gpu.preparation import INTEGER_EXTENSIONS, K, N
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import Refusal

_SUMS = MATRIX_ROLES[2]


def _role(vector: Value) -> str:
    """Its place in the product that it goes into, perhaps through elementwise ops."""
    while len(users := vector.users) == 1 and users[0].has_trait("Elementwise") and users[0].results:
        vector = users[0].result
    products = (user for user in vector.users if user.name == "vector.contract")
    roles = (MATRIX_ROLES[product.operands.index(vector)] for product in products)
    return next((role for role in roles if role != _SUMS), _SUMS)


def _static_stride(transfer: Operation) -> int:
    if (stride := webs.row_stride(transfer)) == ir.DYNAMIC:
        raise Refusal
    return stride


class Matrices(webs.Target):
    right_loops = (K, N)

    def twin_of(self, op: Operation) -> Value | None:
        match op.name:
            case "vector.transfer_read":
                return self._load(op)
            case "vector.transfer_write":
                self._store(op)
                return None
            case "vector.contract":
                return self._product(op)
            case "arith.constant":
                type = webs.matrix_type(op.result).element
                return self._splat(op, constant(self, type, webs.splat_number(op)))
            case "vector.broadcast":
                return self._splat(op, op.operands[0])
        return self._taken_in(op) if op.name in INTEGER_EXTENSIONS else self._elementwise(op)

    def _type(self, vector: Value, element: Type, role: str = "") -> Type:
        parameters = (webs.matrix_type(vector).shape, element, role or _role(vector))
        if matrix_fault(*parameters):
            raise Refusal
        type: Type = self.context.make("!gpu.mma_matrix", parameters)
        return type

    def _load(self, op: Operation) -> Value:
        stride, map = _static_stride(op), op.attr("permutation_map", AffineMapAttr)
        inner, outer, repeated = Dim(map.dims - 1), Dim(map.dims - 2), Constant(0)
        if set(map.results) not in ({inner, outer}, {inner, repeated}):
            raise Refusal
        element, users = webs.matrix_type(op.result).element, op.result.users
        if len(users) == 1 and users[0].name in INTEGER_EXTENSIONS:
            element = ir.IntegerType(ir.bit_width(element), "s" if users[0].name == "arith.extsi" else "u")
        return self.value(
            "gpu.subgroup_mma_load_matrix",
            self._type(op.result, element),
            op.operand("base"),
            *op.operand_group("indices"),
            leadDimension=0 if repeated in map.results else stride,
            transpose=map.results[0] == inner,
        )

    def _store(self, op: Operation) -> None:
        stride, matrix = _static_stride(op), self.twin(op.operands[0])
        if not webs.is_row_major(op) or matrix_of(matrix).role != _SUMS:
            raise Refusal
        operands = (matrix, op.operand("base"), *op.operand_group("indices"))
        self.op("gpu.subgroup_mma_store_matrix", operands, leadDimension=stride)

    def _product(self, op: Operation) -> Value:
        matrices = self.factors_and_sums(op)
        if tuple(matrix_of(matrix).role for matrix in matrices) != MATRIX_ROLES:
            raise Refusal
        return self.like("gpu.subgroup_mma_compute", *matrices)

    def _splat(self, op: Operation, scalar: Value) -> Value:
        return self.value("gpu.subgroup_mma_constant_matrix", self._type(op.result, scalar.type), scalar)

    def _taken_in(self, extension: Operation) -> Value:
        """The matrix that is loaded has a sign, and the product extends it."""
        source = extension.operands[0]
        only_multiplied = all(user.name == "vector.contract" for user in extension.result.users)
        if not made_by(source, "vector.transfer_read") or len(source.users) > 1 or not only_multiplied:
            raise Refusal
        return self.twin(source)

    def _elementwise(self, op: Operation) -> Value:
        if op.name not in webs.ELEMENTWISE:
            raise Refusal
        matrices = [self.twin(operand) for operand in op.operands]
        if len({matrix.type for matrix in matrices}) > 1:
            raise Refusal
        type = self._type(op.result, ir.element_of(op.result.type), matrix_of(matrices[0]).role)
        return self.value("gpu.subgroup_mma_elementwise", type, *matrices, opType=webs.ELEMENTWISE[op.name])
