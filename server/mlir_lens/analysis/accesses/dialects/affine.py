"""Indices from affine maps."""

from functools import partial

from mlir_lens import ir
from mlir_lens.analysis.accesses.arithmetic import extreme, floor_divided, modulo, weighted_sum
from mlir_lens.analysis.accesses.computing import Compute, Computes, filled
from mlir_lens.analysis.accesses.values import Elements, Known, packed_strides
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Answers

dialect = Answers()


@dialect.implements(Computes, "affine.apply", "affine.min", "affine.max")
def apply(op: Operation) -> Compute:
    of = partial(extreme, "signed max" if op.name == "affine.max" else "signed min", op.attr("map", ir.AffineMapAttr))
    return lambda *operands: of(operands)


@dialect.implements(Computes, "affine.linearize_index")
def linearize(op: Operation) -> Compute:
    basis, count = op.integers("static_basis"), len(op.operand_group("multi_index"))

    def compute(*operands: Known) -> Known:
        return weighted_sum(operands[:count], packed_strides([None, *filled(basis, operands[count:])][-count:]))

    return compute


@dialect.implements(Computes, "affine.delinearize_index")
def delinearize(op: Operation) -> Compute:
    basis, count = op.integers("static_basis"), len(op.results)

    def compute(index: Known, *dynamic: Known) -> Known:
        sizes = [None, *filled(basis, dynamic)][-count:]
        outermost, *others = [floor_divided(index, stride) for stride in packed_strides(sizes)]
        return Elements([outermost, *map(modulo, others, sizes[1:])]) if others else outermost

    return compute
