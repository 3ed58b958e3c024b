"""Calls to the C allocator."""

from dataclasses import dataclass

from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter


@dataclass(frozen=True)
class Heap:
    is_generic: bool = False
    """The functions have names that the user's runtime can define, in place of the C library's."""
    uses_aligned_alloc: bool = False

    @staticmethod
    def of(build: LlvmConverter) -> "Heap":
        return build.target if isinstance(build.target, Heap) else Heap()

    def _call(self, build: LlvmConverter, name: str, result: Type, *arguments: Value) -> Operation:
        if self.is_generic:
            name = f"_mlir_memref_to_llvm_{name.replace('malloc', 'alloc')}"
        return build.call_by_name(name, *arguments, result=result, hint="memory")

    def allocate(self, build: LlvmConverter, byte_count: Value) -> Value:
        return self._call(build, "malloc", llvm.pointer(), byte_count).result

    def allocate_aligned(self, build: LlvmConverter, alignment: Value, byte_count: Value) -> Value:
        return self._call(build, "aligned_alloc", llvm.pointer(), alignment, byte_count).result

    def free(self, build: LlvmConverter, address: Value) -> None:
        self._call(build, "free", llvm.VOID, build.to_generic(address))
