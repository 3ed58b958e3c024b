"""The rules on the maps that matmul, its batched forms and contract may be given."""

from collections import Counter

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.linalg.structured import indexing_maps, input_count, is_projection, layout_maps, shape_of
from mlir_lens.ir import Operation
from mlir_lens.ir.affine import AffineMapAttr, Dim, Expr

dialect = Dialect("linalg")

_BATCH, _M, _N, _K = map(Dim, range(4))
_BROADCASTS = ({(_K,), (_BATCH, _K), (_M, _K)}, {(_K,), (_BATCH, _K), (_K, _N)})
"""What a batched op's left and right operands may be indexed by, short of all three dimensions."""


@dialect.verifies("linalg.matmul", since=20)
def transposes_or_broadcasts(op: Operation) -> Faults:
    for map, default in zip(indexing_maps(op)[:2], layout_maps(op.name), strict=False):
        if not set(map.results) <= set(default.results):
            yield "Unexpected dim expression in map result."
        if len(map.results) < len(default.results) and map.results != (Dim(2),):
            yield "Invalid broadcast requested, should be (d2)."


def _batched_input(map: AffineMapAttr, default: AffineMapAttr, side: int) -> Faults:
    if not set(map.results) <= set(default.results):
        yield "Unexpected result dim expression (outside the set of default result dims)."
    if len(map.results) > len(default.results):
        yield "no. of result dim expressions exceeds 3."
    if len(map.results) < len(default.results):
        if map.results not in _BROADCASTS[side]:
            yield "Invalid broadcast requested."
    elif map.results[0] != _BATCH:
        yield "Invalid batch dimension expression."


@dialect.verifies("linalg.batch_matmul", "linalg.batch_reduce_matmul", since=21)
def keeps_the_batch_first(op: Operation) -> Faults:
    maps, defaults = indexing_maps(op), layout_maps(op.name)
    if len(maps) != len(defaults):
        yield "Indexing_map attribute must have 3 affine maps."
    for side in (0, 1):
        yield from _batched_input(maps[side], defaults[side], side)
    given, wanted = maps[-1].results, defaults[-1].results
    if len(given) != len(wanted):
        yield f"expects {len(wanted)} dims, but got ({len(given)})."
    if any(dimension not in expr.walk() for expr, dimension in zip(given, wanted, strict=True)):
        yield "Invalid output map result dimension."


@dialect.verifies("linalg.contract")
def each_loop_is_parallel_or_contracts(op: Operation) -> Faults:
    maps = indexing_maps(op)[: len(op.operands)]
    for map, type in zip(maps, op.operand_types, strict=False):
        if not is_projection(map):
            yield plain("provided affine_map is not a projected permutation")
        if len(map.results) != (type.rank if isinstance(type, ir.VectorType) else len(shape_of(type))):
            yield plain(
                "ranks of shaped operand and results of corresponding affine_map differ"
                if isinstance(type, ir.ShapedType)
                else "affine_map specifies shaped access while operand has non-shaped type"
            )
        if map.dims != maps[0].dims:
            yield plain("iteration spaces of provided affine_maps differ")
    read: Counter[Expr] = Counter(expr for map in maps[:2] for expr in map.results)
    written = {expr for map in maps[2:] for expr in map.results}
    for position in range(maps[0].dims if maps else 0):
        if Dim(position) not in written and read[Dim(position)] < 2:
            problem = (
                "is neither a contracting dim nor of parallel iteration type"
                if read[Dim(position)]
                else "not used to access any operand"
            )
            yield plain(f"iteration space dim at index {position} {problem}")
    if written.issuperset(read):
        yield plain("'indexing_maps' do not specify a contracting dimension")


@dialect.verifies_last("ContractionOpInterface")
def contracts_two_inputs(op: Operation) -> Faults:
    if input_count(op) != 2 or len(op.operands) != 3:
        yield plain("expected op with 2 inputs and 1 output")
    if not all(map(is_projection, indexing_maps(op))):
        yield plain("expected indexing maps to be projected permutations")
