"""The rules of products, reductions and scans."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.vector import types
from mlir_lens.dialects.vector.types import extents
from mlir_lens.ir import AffineMapAttr, Operation, Type, VectorType

dialect = Dialect("vector")

_FLOAT_KINDS = {"minnumf", "maxnumf", "minimumf", "maximumf", "minimumnumf", "maximumnumf"}


def _can_combine(op: Operation, element: Type) -> bool:
    kind = op.enum("kind")
    if "|" in str(kind):  # MLIR 19 reads the kinds as flags
        return False
    if isinstance(element, ir.FloatType):
        return kind in _FLOAT_KINDS or kind in ("add", "mul")
    return isinstance(element, ir.IntegerType | ir.IndexType) and kind not in _FLOAT_KINDS


# Products


@dialect.verifies("vector.contract")
def has_a_projection_for_each_operand(op: Operation) -> Faults:
    element = ir.element_of(op.operands[0].type)
    if isinstance(element, ir.IntegerType) and element.sign:
        yield "only supports signless integer types"
    maps, loop_count = types.indexing_maps(op), len(types.iterator_types(op))
    if len(maps) != 3:
        yield "expected an indexing map for each vector operand"
    for at, (map, type) in enumerate(zip(maps, op.operand_types, strict=True)):
        rank = len(extents(type))
        if map.symbols:
            yield f"expected indexing map {at} to have no symbols"
        if map.dims != loop_count:
            yield f"expected indexing map {at} to have {loop_count} number of inputs"
        if len(map.results) != rank:
            yield f"expected indexing map {at} to have {rank} number of outputs"
        if len(set(types.loop_positions(map))) != rank:
            yield f"expected indexing map {at} to be a projected permutation of its inputs"


@dialect.verifies("vector.contract")
def shapes_agree_along_each_loop(op: Operation) -> Faults:
    (lhs, rhs), kinds = types.loop_extents(op), types.iterator_types(op)
    contracted = {loop for loop in lhs.keys() & rhs.keys() if kinds[loop] == "reduction"}
    batched = (lhs.keys() & rhs.keys()) - contracted
    if not contracted:
        yield "expected at least one contracting dimension pair"
    for name, loops in (("contracting", contracted), ("batch", batched)):
        if any(lhs[loop].size != rhs[loop].size for loop in loops):
            yield f"invalid {name} dimension map"
    by_loop, maps = rhs | lhs, types.indexing_maps(op)
    outputs = op.operand("acc").type, op.result.type
    if any(isinstance(type, VectorType) != (len(by_loop) > len(contracted)) for type in outputs):
        yield "invalid accumulator/result vector shape"
    if isinstance(result := op.result.type, VectorType):
        if len(by_loop) != len(kinds):
            yield "expected all dimensions to be either a LHS or a RHS dimension"
        wanted = result.with_shape(by_loop[loop].size for loop in types.loop_positions(maps[2]))
        if any(type is not wanted for type in outputs):
            yield f"invalid accumulator/result vector shape, expected: {wanted!r}"
    if not _can_combine(op, ir.element_of(result)):
        yield "unsupported contraction type"
    if len(by_loop) != len(kinds) and op.kind.release >= 21:
        joined = AffineMapAttr(len(kinds), 0, tuple(each for map in maps for each in map.results))
        yield f"invalid indexing maps are non-invertible: ({joined.spell()})"


@dialect.verifies("vector.outerproduct")
def result_spans_both_operands(op: Operation) -> Faults:
    lhs, rhs, result = op.operands[0].typed(VectorType), op.operands[1].type, op.result.typed(VectorType)
    if lhs.rank != 1:
        yield "expected 1-d vector for operand #1"
    if isinstance(rhs, VectorType) and rhs.rank != 1:
        yield "expected 1-d vector for operand #2"
    factors = extents(lhs) + extents(rhs)
    if result.rank != len(factors):
        yield f"expected {len(factors)}-d vector result"
    for number, (factor, size) in enumerate(zip(factors, result.shape, strict=True), 1):
        if factor.size != size:
            yield f"expected #{number} operand dim to match result dim #{number}"
    if factors[0].is_scalable and not factors[-1].is_scalable:
        yield "expected either both or only #2 operand dim to be scalable"
    if (acc := op.optional_operand("acc")) and acc.type is not result:
        yield "expected operand #3 of same type as result type"
    if not _can_combine(op, result.element):
        yield "unsupported outerproduct type"


# Reductions


@dialect.verifies("vector.reduction")
def reduces_one_dimension(op: Operation) -> Faults:
    if (rank := op.operands[0].typed(VectorType).rank) > 1:
        yield f"unsupported reduction rank: {rank}"
    if not _can_combine(op, op.result.type):
        yield f"unsupported reduction type '{op.result.type!r}' for kind '{op.enum('kind')}'"


@dialect.verifies("vector.multi_reduction")
def result_has_the_other_dimensions(op: Operation) -> Faults:
    source = op.operands[0].typed(VectorType)
    if op.result.type is not types.reduced_type(source, op.integers("reduction_dims")):
        yield f"destination type {op.result.type!r} is incompatible with source type {source!r}"


@dialect.verifies("vector.scan")
def initial_value_has_the_other_dimensions(op: Operation) -> Faults:
    source, initial = (operand.typed(VectorType) for operand in op.operands)
    if (dimension := op.integer("reduction_dim")) >= source.rank:
        yield f"reduction dimension {dimension} has to be less than {source.rank}"
    if initial.rank != source.rank - 1:
        yield f"initial value rank {initial.rank} has to be equal to {source.rank - 1}"
    if initial.shape != tuple(size for at, size in enumerate(source.shape) if at != dimension):
        yield "incompatible input/initial value shapes"
    if not _can_combine(op, source.element):
        yield f"unsupported reduction type {source.element!r} for kind '{op.enum('kind')}'"
