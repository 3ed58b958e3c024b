"""Finds the sizes of a tensor from the operands of the op that made it, so that the op itself may go."""

from functools import reduce

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import reassociation_of
from mlir_lens.dialects.common.slices import dropped_dimensions
from mlir_lens.interfaces.structured import structure_of
from mlir_lens.ir import DYNAMIC, Operation, TensorType, Value
from mlir_lens.ir.affine import Constant, Dim, Expr, Symbol
from mlir_lens.passes.folds.constants import maker, splat_of
from mlir_lens.passes.folds.memref import Index, slice_parts, statics_of, values_among
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import as_value, padded_sizes, size_of
from mlir_lens.passes.transforms.canonicalize.reshapes import output_shape
from mlir_lens.passes.transforms.linalg.shaping import empty_tensor

patterns = Patterns[Rewriter]()


def _product(build: Rewriter, factors: list[Index]) -> Index:
    values = values_among(factors)
    terms = [*map(Symbol, range(len(values))), *(Constant(each) for each in factors if isinstance(each, int))]
    if (product := reduce(Expr.__mul__, terms)) == Symbol(0):
        return values[0]
    return build.value("affine.apply", ir.INDEX, *values, map=ir.AffineMapAttr(0, len(values), (product,)))


def size_from_operands(build: Rewriter, result: Value, at: int) -> Index:
    if (size := result.typed(TensorType).shape[at]) != DYNAMIC:
        return size
    if (op := result.defining_op) is None or op.is_opaque:
        raise Refusal
    if of := structure_of(op):
        index = of.init_maps[result.index].results[at]
        operand, dimension = of.dimensions_of(index.position)[0] if isinstance(index, Dim) else (len(of.inputs), at)
        if operand < len(of.inputs):
            return size_of(build, of.inputs[operand], dimension)
        return size_of(build, of.inits[result.index], at)
    match op.name:
        case "tensor.expand_shape":
            return output_shape(op)[at]
        case "tensor.collapse_shape":
            return _product(build, [size_of(build, op.operands[0], each) for each in reassociation_of(op)[at]])
        case "tensor.extract_slice":
            sizes = slice_parts(op)[1]
            dropped = dropped_dimensions(statics_of(sizes), result.typed(TensorType).shape) or ()
            return [size for place, size in enumerate(sizes) if place not in dropped][at]
        case "tensor.insert_slice":
            return size_of(build, op.operands[1], at)
        case "tensor.pad":
            return padded_sizes(build, op)[at]
    raise Refusal


@patterns.lowers("tensor.dim")
def size_of_a_result(op: Operation, build: Rewriter) -> Value:
    source, at = op.operands[0], splat_of(op.operands[1])
    if at is None or not (type := source.typed(TensorType)).has_rank or not 0 <= at < type.rank:
        raise Refusal
    return as_value(build, size_from_operands(build, source, at))


@patterns.lowers("tensor.expand_shape", "tensor.collapse_shape", "tensor.extract_slice")
def part_of_an_empty_tensor(op: Operation, build: Rewriter) -> Value:
    maker(op.operands[0], "tensor.empty")
    type = op.result.typed(TensorType)
    sizes = [size_from_operands(build, op.result, at) for at in range(type.rank)]
    known = zip(sizes, type.shape, strict=True)
    return empty_tensor(build, type, [as_value(build, size) if old == DYNAMIC else size for size, old in known])
