"""`gpu.dynamic_shared_memory`: an array of no length stands for the bytes that the launch asks for."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import MemRefType, Operation, Type, Value
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter, variables
from mlir_lens.passes.conversions.memref_to_llvm.allocations import Contiguous
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[GpuConverter]()


_WIDEST_ACCESS = 16


def _variable(build: GpuConverter, space: int) -> Operation:
    """Only a declaration lies behind the static buffers. mlir-opt makes a definition, which overlaps them."""
    linkage = "external" if build.policy.mends_upstream else "internal"
    wanted = _WIDEST_ACCESS if build.policy.mends_upstream else build.target.dialect.shared_alignment
    for known in variables(build):
        type, alignment = known.type_attr("global_type", Type), known.optional_attr("alignment", ir.IntegerAttr)
        is_placed_alike = (known.integer("addr_space"), alignment and alignment.value) == (space, wanted)
        if is_placed_alike and llvm.is_array(type) and llvm.length_of(type) == 0:
            return known
    name = build.numbered_symbol("__dynamic_shmem__")
    return build.declare_global(name, llvm.array(0, ir.I8), linkage=linkage, alignment=wanted, addr_space=space)


@patterns.lowers("gpu.dynamic_shared_memory")
def dynamic_shared_memory(op: Operation, build: GpuConverter) -> Value:
    type = op.result.typed(MemRefType)
    first = build.gep(build.address_of(_variable(build, build.types.address_space(type))), ir.I8, 0)
    extent = Contiguous.of(build, type.with_shape([0]))
    build.leave_unused(lambda: build.size_in_bytes(ir.I8, extent.element_count))
    return extent.descriptor(build, first, first)
