"""The vector ops and rules that MLIR 22 no longer has."""

import math
from itertools import accumulate
from operator import mul

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts, Element
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.gpu import warp_regions
from mlir_lens.ir import Operation, VectorType

dialect = Dialect("vector", until=21)

_LATER_NAMES = {"indices": "offsets", "index_vec": "indices"}

dialect.parses("vector.warp_execute_on_lane_0")(warp_regions.parse_warp_region)
dialect.prints("vector.warp_execute_on_lane_0")(warp_regions.print_warp_region)
dialect.verifies("vector.warp_execute_on_lane_0")(warp_regions.values_are_shared_out_evenly)


def _renamed(element: Element) -> Element:
    if isinstance(element, list):
        return list(map(_renamed, element))
    return f"${_LATER_NAMES[element[1:]]}" if element[1:] in _LATER_NAMES else element


@dialect.defines("vector")
def name_operands_as_later(facts: DialectFacts) -> None:
    """MLIR 22 gave the name `indices` to another operand of theirs."""
    for op in (facts["ops"]["gather"], facts["ops"]["scatter"]):
        op["syntax"] = _renamed(op["syntax"])
        for operand in op["operands"]:
            operand["name"] = _LATER_NAMES.get(operand["name"], operand["name"])


@dialect.verifies("vector.extractelement", "vector.insertelement")
def has_a_position_for_its_one_dimension(op: Operation) -> Faults:
    rank = op.operand("vector" if op.name == "vector.extractelement" else "dest").typed(VectorType).rank
    if rank > 1:
        yield "unexpected >1 vector rank"
    if rank != len(op.operand_group("position")):
        yield "expected position for 1-D vector" if rank else "expected position to be empty with 0-D vector"


@dialect.verifies("vector.shape_cast", until=20)
def only_splits_or_joins_dimensions(op: Operation) -> Faults:
    source, result = op.operands[0].typed(VectorType), op.result.typed(VectorType)
    if source.element is not result.element:
        yield "source/result vectors must have same element type"
    if source.element_count != result.element_count:
        yield "source/result number of elements must match"
    fewer, more = sorted((source.shape, result.shape), key=len)
    if len(fewer) != len(more) and not set(accumulate(fewer, mul)) <= set(accumulate(more, mul, initial=1)):
        yield "invalid shape cast"
    if (old := len(source.scalable)) != (new := len(result.scalable)) and op.kind.release == 20:
        yield f"different number of scalable dims at source ({old}) and result ({new})"


@dialect.verifies("vector.reshape")
def shapes_end_with_the_fixed_sizes(op: Operation) -> Faults:
    fixed = op.integers("fixed_vector_sizes")
    vectors = {"input": op.operands[0].typed(VectorType), "output": op.result.typed(VectorType)}
    shapes = {side: op.operand_group(f"{side}_shape") for side in vectors}
    for side, vector in vectors.items():
        if vector.rank != len(shapes[side]) + len(fixed):
            yield plain(f"invalid {side} shape for vector type {vector!r}")
    for side, vector in vectors.items():
        for at, size in enumerate(fixed):
            if vector.shape[len(shapes[side]) + at] != size:
                yield plain(f"fixed vector size must match {side} vector for dim {at}")
    if len({math.prod(map(_known_size, shape)) for shape in shapes.values()}) > 1:
        yield plain("product of input and output shape sizes must match")


def _known_size(value: ir.Value) -> int:
    if (size := constant_integer(value)) is None:
        raise ir.Unknowable
    return size
