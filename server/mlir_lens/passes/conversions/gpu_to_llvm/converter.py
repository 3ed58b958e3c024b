"""Types and legality in host code. A token becomes a pointer to a stream, or to an event."""

from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.gpu_common.structure import are_converted
from mlir_lens.passes.conversions.to_llvm import ToLlvm
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes
from mlir_lens.passes.patterns import Refusal

ASYNC_STRUCTURE = ("async.execute", "async.await", "async.yield")
_POINTERS = ("gpu.async.token", "gpu.sparse.dntensor_handle", "gpu.sparse.spmat_handle", "gpu.sparse.spgemmop_handle")


class KernelConvention(NamedTuple):
    has_bare_pointers: bool
    has_sizes: bool
    """Each buffer's pointer is followed by its size in bytes."""


HostConverter = ToLlvm[KernelConvention]


def is_legal(build: HostConverter, op: Operation) -> bool:
    stays = op.name == "gpu.launch_func" or op.name in ASYNC_STRUCTURE
    return stays and are_converted(build, (*op.operand_types, *op.result_types))


def host_type(type: Type, types: LlvmTypes) -> Type | None:
    if not isinstance(type, ir.DialectType):
        return None
    if type.name == "async.value":
        return ir.DialectType(type.definition, tuple(map(types.convert, type.parameters)))
    return llvm.pointer() if type.name in _POINTERS else type if type.name == "async.token" else None


def stream_of(op: Operation, build: HostConverter) -> Value:
    """The one that an async op runs on. It also takes the place of the op's token."""
    dependencies = op.operand_group("asyncDependencies")
    if len(dependencies) != 1 or not op.result_group("asyncToken"):
        raise Refusal(f"'{op.name}' must be async, with exactly one dependency; gpu-async-region makes it so")
    return build.converted(dependencies[0])
