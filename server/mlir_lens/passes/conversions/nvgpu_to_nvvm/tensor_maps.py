"""The tensor memory accelerator: the host describes a tensor, and the device copies tiles of it."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvgpu.types import tensor_map_of
from mlir_lens.dialects.nvvm.types import Space
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.gpu_common.runtime import new_handle
from mlir_lens.passes.conversions.nvgpu_to_nvvm.operands import barrier_address, converted, words
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, UnrankedDescriptor, element_pointer
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_MAP_BYTES = 128
_HIGHEST_RANK = 5
_ELEMENT_CODES: dict[Type, int] = {
    ir.IntegerType(8, "u"): 0,
    ir.IntegerType(16, "u"): 1,
    ir.IntegerType(32, "u"): 2,
    ir.I32: 3,
    ir.IntegerType(64, "u"): 4,
    ir.I64: 5,
    ir.F16: 6,
    ir.F32: 7,
    ir.F64: 8,
    ir.BF16: 9,
    ir.I8: 0,
    ir.I16: 1,
}
"""CUDA's `CUtensorMapDataType`. A copy does not care about signs."""


def long_constant(build: LlvmConverter, number: int) -> Value:
    """An `i64`. mlir-opt gives its attribute 32 bits."""
    return build.constant(ir.I64, ir.IntegerAttr(number, ir.I32), hint=f"c{number}")


@patterns.lowers("nvgpu.tma.create.descriptor")
def creation(op: Operation, build: LlvmConverter) -> Value:
    tensor, map = UnrankedDescriptor.of(build, op.operand("tensor")), tensor_map_of(op.result)
    if (element := _ELEMENT_CODES.get(tensor.type.element)) is None:
        raise Refusal(f"a tensor map cannot have elements of type {tensor.type.element!r}")
    fields = [long_constant(build, element), *tensor.unpacked()]
    box = build.alloca(ir.I64, long_constant(build, _HIGHEST_RANK))
    for at, size in enumerate(converted(op, build, "boxDimensions")):
        build.store(size, build.gep(box, box.type, long_constant(build, at)))
    choices = {
        "interleave": map.interleave,
        "swizzle": map.swizzle,
        "l2promo": map.l2_promotion,
        "oob": map.out_of_bounds,
    }
    codes = [long_constant(build, build.enum_number(f"#nvgpu.{name}", keyword)) for name, keyword in choices.items()]
    return new_handle(build, "TensorMapEncodeTiledMemref", *fields[1:], fields[0], *codes, box)


def _tile_operands(op: Operation, build: LlvmConverter) -> dict[str, list[Value]]:
    return {
        "tmaDescriptor": converted(op, build, "tensorMapDescriptor"),
        "coordinates": words(op, build, "coordinates"),
        "predicate": converted(op, build, "predicate"),
    }


@patterns.lowers("nvgpu.tma.async.load")
def load(op: Operation, build: LlvmConverter) -> Operation:
    target = build.to_address_space(element_pointer(build, op.operand("dst"), ()), llvm.pointer(Space.SHARED_CLUSTER))
    places = {"dstMem": [target], "mbar": [barrier_address(op, build)]}
    operands = {**places, **_tile_operands(op, build), "multicastMask": converted(op, build, "multicastMask")}
    return build.op("nvvm.cp.async.bulk.tensor.shared.cluster.global", operands)


@patterns.lowers("nvgpu.tma.async.store")
def store(op: Operation, build: LlvmConverter) -> Operation:
    operands = {"srcMem": [element_pointer(build, op.operand("src"), ())], **_tile_operands(op, build)}
    return build.op("nvvm.cp.async.bulk.tensor.global.shared.cta", operands)


@patterns.lowers("nvgpu.tma.prefetch.descriptor")
def prefetch(op: Operation, build: LlvmConverter) -> Operation:
    return build.op("nvvm.prefetch", build.all_converted(op.operands), tensormap=True)


@patterns.lowers("nvgpu.tma.fence.descriptor")
def fence(op: Operation, build: LlvmConverter) -> Operation:
    operands = (build.operand(op, "tensorMapDescriptor"), build.i32(_MAP_BYTES))
    return build.op("nvvm.fence.proxy.acquire", operands, scope="sys")
