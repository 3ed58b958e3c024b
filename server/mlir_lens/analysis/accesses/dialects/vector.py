"""Masks, and vectors of indices."""

from functools import partial, reduce
from itertools import product

from mlir_lens import ir
from mlir_lens.analysis.accesses.arithmetic import combined, compared
from mlir_lens.analysis.accesses.computing import Compute, Computes, length_of, same
from mlir_lens.analysis.accesses.values import Elements, Known
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Answers

dialect = Answers()

dialect.implements(Computes, "vector.shape_cast")(lambda op: same)
dialect.implements(Computes, "vector.from_elements")(lambda op: lambda *items: Elements(items))


@dialect.implements(Computes, "vector.broadcast", "vector.splat")
def broadcast(op: Operation) -> Compute | None:
    length = length_of(op.result.type)
    if length is None or isinstance(op.operands[0].type, ir.VectorType):
        return None
    return lambda scalar: Elements([scalar] * length)


@dialect.implements(Computes, "vector.step")
def step(op: Operation) -> Compute | None:
    length = length_of(op.result.type)
    return partial(same, Elements(range(length))) if length else None


@dialect.implements(Computes, "vector.extract")
def extract(op: Operation) -> Compute | None:
    position = op.integers("static_position")
    if len(op.operands) > 1 or len(position) != 1 or position[0] < 0 or isinstance(op.result.type, ir.VectorType):
        return None
    return lambda vector: vector.items[position[0]] if isinstance(vector, Elements) else None


@dialect.implements(Computes, "vector.create_mask", "vector.constant_mask")
def mask(op: Operation) -> Compute | None:
    if length_of(op.result.type) is None:
        return None
    shape = op.result.typed(ir.VectorType).shape or (1,)
    stated = () if op.operands else op.integers("mask_dim_sizes")

    def compute(*given: Known) -> Known:
        ends = zip(shape, given or stated, strict=True)
        axes = [[compared("slt", 64, at, end) for at in range(size)] for size, end in ends]
        return Elements([reduce(partial(combined, "and", 1), flags) for flags in product(*axes)])

    return compute
