"""Dot products, and the sparse form of WMMA."""

from mlir_lens import ir
from mlir_lens.dialects.amdgpu.matrix_ops import (
    float_width,
    lane_share_faults,
    length_of,
    sparse_element_faults,
    sparse_length_faults,
)
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.ir import Operation

dialect = Dialect("amdgpu", since=23)


@dialect.verifies("amdgpu.dot")
def accumulator_suits_the_sources(op: Operation) -> Faults:
    a, b, accumulator = op.operand_types
    element, width = ir.element_of(a), float_width(a)
    yield from sparse_element_faults(a, b)
    if width == 16:
        if accumulator not in (ir.F32, element):
            yield f"expected f32 or {element} accumulator for {element} sources"
    elif width:
        if accumulator is not ir.F32:
            yield "expected f32 accumulator for fp8 sources"
    elif accumulator is not ir.I32:
        yield "expected i32 accumulator for integer sources"


@dialect.verifies("amdgpu.dot")
def flags_suit_the_types(op: Operation) -> Faults:
    source, _, accumulator = op.operand_types
    unsigned = {"unsignedA", "unsignedB"} & op.attributes.keys()
    if unsigned and float_width(source):
        yield "unsignedA/unsignedB are only valid for integer source types"
    if len(unsigned) == 1 and ir.bit_width(ir.element_of(source)) == 16:
        yield "mixed-sign dot is not supported for 16-bit integer sources"
    if "clamp" in op.attributes and (float_width(source) == 8 or float_width(accumulator) == 16):
        yield "clamp is not supported for this (source, accumulator) combination"


@dialect.verifies("amdgpu.sparse_wmma")
def sparse_source_goes_with_the_dense_one(op: Operation) -> Faults:
    sparse, dense, destination, _ = op.operands
    m, n, k = map(op.integer, "mnk")
    lanes = 64 if "wave64" in op.attributes else 32
    widths = {ir.bit_width(ir.element_of(source.type)) for source in (sparse, dense)}
    if (lanes, k, widths) != (64, 32, {4}):
        yield from sparse_length_faults(sparse, dense)
    elif length_of(sparse) != length_of(dense):
        yield "expected dense source operand to have exactly the same the number of elements"
    if len({float_width(value.type) is None for value in (sparse, dense, destination)}) > 1:
        yield "source operand and destination operands must all be either integer or float types"
    yield from sparse_element_faults(sparse.type, dense.type)
    yield from lane_share_faults("source", length_of(dense), m * k, lanes)
    yield from lane_share_faults("result", length_of(op.result), m * n, lanes)
