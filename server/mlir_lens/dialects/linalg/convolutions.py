"""The rule of convolutions and poolings. A step of zero breaks it, and so can maps that the op has cached."""

from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.linalg.structured import indexing_maps, inputs_of, is_projection, loop_count, outputs_of
from mlir_lens.ir import Operation, Unknowable
from mlir_lens.ir.affine import Binary, Constant, Dim, Expr, Symbol

dialect = Dialect("linalg")


def _unscaled(term: Expr) -> Expr:
    match term:
        case Binary("*", loop, Constant() | Symbol()):
            return loop
    return term


@dialect.verifies("ConvolutionOpInterface")
def slides_a_window(op: Operation) -> Faults:
    if len(inputs_of(op)) < 2 or len(outputs_of(op)) != 1:
        yield plain("expected op with 2 inputs and 1 output")
    if len(maps := indexing_maps(op)) != len(op.operands):
        raise Unknowable
    image, filter, output = maps[0].results, set(maps[1].results), set(maps[-1].results)
    sums = [expr for expr in image if isinstance(expr, Binary) and expr.operator == "+"]
    sliding = [_unscaled(term) for expr in sums for term in (expr.left, expr.right)]
    direct = [expr for expr in image if expr not in sums]
    read = [*sliding, *direct]
    if not all(isinstance(loop, Dim) for loop in read) or len(set(read)) != len(read):
        yield plain("unexpected input index map for convolutions")
    if not (is_projection(maps[1]) and is_projection(maps[-1])):
        yield plain("expected output/filter indexing maps to be projected permutations")
    strays = (output ^ filter).difference(read) | (output & filter).intersection(sliding)
    if strays or len(output | filter) != loop_count(op):
        yield plain("unexpected loop dimension for convolution op")
