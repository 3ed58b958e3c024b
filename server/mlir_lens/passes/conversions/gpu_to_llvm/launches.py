"""A launch keeps its op, with llvm operands and a stream. The translation to LLVM IR makes the calls for it."""

from mlir_lens import ir
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.gpu_common.runtime import new_handle
from mlir_lens.passes.conversions.gpu_to_llvm.converter import HostConverter, stream_of
from mlir_lens.passes.conversions.to_llvm.signatures import call_arguments
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[HostConverter]()


def _byte_count(type: Type) -> int:
    if not isinstance(type, ir.MemRefType) or not type.has_static_shape:
        raise Refusal(f"a size can be passed only for a memref of static shape, not for {type!r}")
    if not isinstance(type.element, ir.IntegerType | ir.FloatType) or type.element.width % 8:
        raise Refusal(f"the elements of {type!r} are not numbers of whole bytes")
    return DEFAULT_LAYOUT.size_of(type)


def _arguments(op: Operation, build: HostConverter) -> list[Value]:
    operands = op.operand_group("kernelOperands")
    arguments = call_arguments(build, operands, bare=build.target.has_bare_pointers)
    if not build.target.has_sizes:
        return arguments
    if len(arguments) != len(operands):
        raise Refusal("sizes can be passed only along with bare pointers")
    sizes = [build.index_constant(_byte_count(operand.type)) for operand in operands]
    return [value for pair in zip(arguments, sizes, strict=True) for value in pair]


@patterns.lowers("gpu.launch_func")
def launch(op: Operation, build: HostConverter) -> list[Value]:
    if op.operand_group("asyncDependencies"):
        stream = [stream_of(op, build)]
    elif op.results:
        stream = [new_handle(build, "StreamCreate")]
    else:
        stream = build.all_converted(op.operand_group("asyncObject"))
    groups = {"asyncDependencies": [], "kernelOperands": _arguments(op, build), "asyncObject": stream}
    sizes = {name: build.all_converted(op.operand_group(name)) for name in op.kind.operands.index if name not in groups}
    build.op(op.name, {**sizes, **groups}, kernel=op.attributes["kernel"])
    return stream if op.results else []
