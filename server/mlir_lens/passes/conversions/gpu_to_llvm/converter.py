"""Types and legality in host code. A token becomes a pointer to a stream, or to an event."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.gpu_common.structure import are_converted
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Refusal

ASYNC_STRUCTURE = ("async.execute", "async.await", "async.yield")
_POINTERS = ("gpu.async.token", "gpu.sparse.dntensor_handle", "gpu.sparse.spmat_handle", "gpu.sparse.spgemmop_handle")


class HostConverter(LlvmConverter):
    kernels_take_bare_pointers = False
    kernels_take_sizes = False
    """Each buffer's pointer is followed by its size in bytes."""

    def is_legal(self, op: Operation) -> bool:
        if op.name == "gpu.launch_func" or op.name in ASYNC_STRUCTURE:
            return are_converted(self, (*op.operand_types, *op.result_types))
        return super().is_legal(op)

    def convert_other_type(self, type: Type) -> Type:
        if isinstance(type, ir.DialectType):
            if type.definition.name in _POINTERS:
                return llvm.pointer()
            if type.definition.name == "async.token":
                return type
            if type.definition.name == "async.value":
                value: Type = self.context.make("!async.value", self.convert_types(type.parameters))
                return value
        return super().convert_other_type(type)

    def stream(self, op: Operation) -> Value:
        """The one that an async op runs on. It also takes the place of the op's token."""
        dependencies = op.operand_group("asyncDependencies")
        if len(dependencies) != 1 or not op.result_group("asyncToken"):
            raise Refusal(f"'{op.name}' must be async, with exactly one dependency; gpu-async-region makes it so")
        return self.converted(dependencies[0])

    def to_generic(self, address: Value) -> Value:
        """The runtime takes no pointer of another address space."""
        return self.to_address_space(address, llvm.pointer())
