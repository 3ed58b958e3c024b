"""The `gpu.subgroup_mma` ops. Each lane holds its part of a matrix as a struct of registers."""

import math
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.gpu.types import matrix_of
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvvm.types import Shape, can_wmma_multiply
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.gpu_common import matrix_elements
from mlir_lens.passes.conversions.gpu_to_nvvm.converter import NvvmConverter
from mlir_lens.passes.conversions.gpu_to_nvvm.fragments import tile_of
from mlir_lens.passes.conversions.to_llvm import element_pointer
from mlir_lens.passes.folds.constants import float_type_of, made_by
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[NvvmConverter]()

_ORDERINGS = {"maxf": "ogt", "minf": "olt"}


def _layout(op: Operation, flag: str) -> str:
    return "col" if flag in op.attributes else "row"


def _factor_layout(op: Operation, build: NvvmConverter, factor: Value, flag: str) -> str:
    """PTX wants that of the load, and the gpu dialect lets a product leave out its flag."""
    loader = made_by(factor, "gpu.subgroup_mma_load_matrix") if build.policy.mends_upstream else None
    return _layout(loader, "transpose") if loader else _layout(op, flag)


def _registers(build: NvvmConverter, matrix: Value) -> list[Value]:
    held = build.converted(matrix)
    if not llvm.is_struct(held.type):
        return [held]
    return [build.extract_value(held, at, hint=f"reg{at}") for at in range(len(llvm.members_of(held.type)))]


def _matrix_from(build: NvvmConverter, op: Operation, registers: Sequence[Value]) -> Value:
    type = build.result_type(op)
    return build.pack(type, registers) if llvm.is_struct(type) else registers[0]


def _place(op: Operation, build: NvvmConverter, memref: str) -> tuple[Value, Value]:
    """The address of the first element, and the distance between rows."""
    address = element_pointer(build, op.operand(memref), op.operand_group("indices"))
    return address, build.constant(ir.I32, op.attributes["leadDimension"], hint="stride")


@patterns.lowers("gpu.subgroup_mma_load_matrix")
def load(op: Operation, build: NvvmConverter) -> Value:
    tile = tile_of(matrix_of(op.result))
    return build.value(
        "nvvm.wmma.load",
        tile.fragment.loaded,
        *_place(op, build, "srcMemref"),
        attributes=tile.shape._asdict(),
        layout=_layout(op, "transpose"),
        eltype=tile.element,
        frag=tile.role,
    )


@patterns.lowers("gpu.subgroup_mma_store_matrix")
def store(op: Operation, build: NvvmConverter) -> Operation:
    tile, registers = tile_of(matrix_of(op.operand("src"))), _registers(build, op.operand("src"))
    address, stride = _place(op, build, "dstMemref")
    return build.op(
        "nvvm.wmma.store",
        (address, *registers, stride),
        attributes=tile.shape._asdict(),
        layout=_layout(op, "transpose"),
        eltype=tile.element,
    )


@patterns.lowers("gpu.subgroup_mma_compute")
def multiply(op: Operation, build: NvvmConverter) -> Value:
    a, b, c = map(matrix_of, op.operands)
    (rows, depth), (_, columns) = a.shape, b.shape
    shape, multiplicand, accumulator = Shape(rows, columns, depth), tile_of(a).element, tile_of(c).element
    if tile_of(b).element != multiplicand or not can_wmma_multiply(shape, multiplicand, accumulator):
        sizes = "x".join(map(str, shape))
        raise Refusal(f"WMMA has no {sizes} product of {a.element!r} and {b.element!r} that adds to {c.element!r}")
    return build.value(
        "nvvm.wmma.mma",
        build.result_type(op),
        *(register for operand in op.operands for register in _registers(build, operand)),
        attributes=shape._asdict(),
        layoutA=_factor_layout(op, build, op.operands[0], "a_transpose"),
        layoutB=_factor_layout(op, build, op.operands[1], "b_transpose"),
        eltypeA=multiplicand,
        eltypeB=accumulator,
    )


def _unpacked_type(build: NvvmConverter, matrix: Value) -> Type:
    """Of the elements in one register. WMMA passes bytes and `tf32` as `i32`."""
    register, element = tile_of(matrix_of(matrix)).fragment.register, build.convert_type(matrix_of(matrix).element)
    if register is not ir.I32:
        return register
    count = ir.I32.width // ir.bit_width(element)
    return ir.VectorType((count,), element) if count > 1 else element


@patterns.lowers("gpu.subgroup_mma_constant_matrix")
def splat(op: Operation, build: NvvmConverter) -> Value:
    fragment, type = tile_of(matrix_of(op.result)).fragment, _unpacked_type(build, op.result)
    elements = scalar = build.converted(op.operands[0])
    if isinstance(type, ir.VectorType):
        elements = build.vector_of(type, [scalar] * type.element_count, hint="splat")
    return _matrix_from(build, op, [build.bitcast(elements, fragment.register, hint="reg")] * fragment.size)


def _compute(build: NvvmConverter, kind: str, first: Value, second: Value | None = None) -> Value:
    if second is None or kind not in _ORDERINGS:
        return matrix_elements.computed(build, kind, first, second)
    chosen = build.select(build.compare(_ORDERINGS[kind], first, second, hint="wins"), first, second, hint="chosen")
    has_nan = build.compare("uno", first, second, hint="has_nan")
    nan = build.constant(first.type, ir.FloatAttr.of(math.nan, float_type_of(first)), hint="nan")
    return build.select(has_nan, nan, chosen, hint="out")


@patterns.lowers("gpu.subgroup_mma_elementwise")
def elementwise(op: Operation, build: NvvmConverter) -> Value:
    if op.enum("opType") == "extf" or any(type is not op.result.type for type in op.operand_types):
        raise Refusal("PTX does not define where the elements of one type of fragment lie in another")
    kind = matrix_elements.checked_kind(op)
    type, operands = _unpacked_type(build, op.result), build.all_converted(op.operands)

    def register(at: int) -> Value:
        given = [build.extract_value(each, at, hint="reg") if llvm.is_struct(each.type) else each for each in operands]
        computed = _compute(build, kind, *(build.bitcast(each, type, hint="in") for each in given))
        return build.bitcast(computed, given[0].type, hint="packed")

    whole = build.result_type(op)
    return (
        build.pack(whole, map(register, range(len(llvm.members_of(whole))))) if llvm.is_struct(whole) else register(0)
    )
