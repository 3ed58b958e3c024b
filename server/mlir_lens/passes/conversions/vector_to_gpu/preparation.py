"""Brings products into the one form that the target has, and folds the transpositions that this takes into reads."""

from mlir_lens import ir
from mlir_lens.analysis.effects import effects_of
from mlir_lens.dialects.vector.types import indexing_maps, iterator_types, loop_positions
from mlir_lens.interfaces.memory import ALLOCATE, READ
from mlir_lens.ir import AffineMapAttr, Operation, Value, VectorType
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.conversions.vector_to_llvm.building import require_unmasked, transposed
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.folds.vector.memory import in_bounds
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

M, N, K = range(3)
INTEGER_EXTENSIONS = ("arith.extsi", "arith.extui")

_reads = Patterns[Rewriter]()


def matrix_loops(contraction: Operation) -> list[list[int]]:
    """The loops that index each of its operands."""
    if iterator_types(contraction) != ["parallel", "parallel", "reduction"]:
        raise Refusal
    return [loop_positions(map) for map in indexing_maps(contraction)]


def _extended_like(build: Rewriter, extension: Operation | None, value: Value) -> Value:
    if extension is None:
        return value
    return build.value(extension.name, ir.same_shape_as(value.type, ir.element_of(extension.result.type)), value)


def _flipped(build: Rewriter, matrix: Value, is_narrow: bool) -> Value:
    extension = made_by(matrix, *INTEGER_EXTENSIONS) if is_narrow else None
    return _extended_like(build, extension, transposed(build, extension.operands[0] if extension else matrix, (1, 0)))


def patterns_for(right_loops: tuple[int, int], *, flips_narrow: bool) -> Patterns[Rewriter]:
    """With `flips_narrow`, an integer factor is transposed before it is extended."""
    patterns, wanted = Patterns(_reads), [[M, K], list(right_loops), [M, N]]

    @patterns.lowers("vector.contract")
    def reorient(op: Operation, build: Rewriter) -> Operation:
        require_unmasked(op)
        loops, (*factors, sums) = matrix_loops(op), op.operands
        if loops == wanted or list(map(sorted, loops)) != list(map(sorted, wanted)):
            raise Refusal
        if loops[2] == [N, M]:  # the transposed product: the factors change places, and so do the loops
            loops = [[{M: N, N: M, K: K}[loop] for loop in each] for each in (loops[1], loops[0])]
            factors.reverse()
        for at in (1, 0):
            if loops[at] != wanted[at]:
                factors[at] = _flipped(build, factors[at], flips_narrow)
        maps = ir.ArrayAttr(tuple(AffineMapAttr(3, 0, tuple(map(Dim, each))) for each in wanted))
        return build.op(op.name, [*factors, sums], op.result_types, attributes={**op.attributes, "indexing_maps": maps})

    return patterns


def _may_be_delayed(read: Operation, until: Operation) -> bool:
    between = read.next
    while between and between is not until:
        if (effects := effects_of(between)) is None or effects - {READ, ALLOCATE}:
            return False
        between = between.next
    return between is until


@_reads.lowers("vector.transpose")
def read_transposed(op: Operation, build: Rewriter) -> Value:
    extension = made_by(op.operands[0], *INTEGER_EXTENSIONS, "arith.extf")
    read = made_by((extension or op).operands[0], "vector.transfer_read")
    if read is None or read.optional_operand("mask") or not all(in_bounds(read)):
        raise Refusal
    map, order = read.attr("permutation_map", AffineMapAttr), op.integers("permutation")
    if not order or len(map.results) != len(order):
        raise Refusal
    permuted = AffineMapAttr(map.dims, map.symbols, tuple(map.results[at] for at in order))
    type = op.result.typed(VectorType).with_element(ir.element_of(read.result.type))
    with build.excursion():
        if not _may_be_delayed(read, op):
            build.move_before(read)
        twin = build.op(read.name, read.operands, [type], attributes={**read.attributes, "permutation_map": permuted})
    return _extended_like(build, extension, twin.result)
