"""convert-gpu-to-spirv"""

from mlir_lens import ir
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.dialects.gpu.functions import KERNEL
from mlir_lens.dialects.spirv.attributes import default_target_env
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import Operation
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.conversions.gpu_to_spirv import modules
from mlir_lens.passes.conversions.gpu_to_spirv.in_place import SpirvLowering
from mlir_lens.passes.conversions.to_spirv import IndexOptions
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter
from mlir_lens.passes.conversions.to_spirv.types import TypeOptions
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of

LOWERING = SpirvLowering()


@defines_pass("convert-gpu-to-spirv", anchor="builtin.module", options=IndexOptions)
def convert_gpu_to_spirv(root: Operation, options: IndexOptions) -> None:
    """Give each gpu.module a spirv.module: beside it for Vulkan, inside it for OpenCL."""
    for source in [op for op in root.walk() if op.name == "gpu.module"]:
        target = modules.stated_target(source) or default_target_env()
        build = SpirvConverter(context_of(root), target, TypeOptions(use_64bit_index=options.use_64bit_index))
        body = source.regions[0].entry
        members = body.ops
        if build.types.is_kernel:
            build.move_to_start(body)
        else:
            build.move_before(source)
        module = modules.new_module(source, f"{modules.NAME_PREFIX}{source.symbol_name}", build)
        build.move_to_end(module.regions[0].entry)
        modules.convert_wholly([build.clone(op) for op in members], build)
        modules.finish(module, build)
        for function in members if build.types.is_kernel else ():
            if function.name == "gpu.func":
                _leave_only_signature(function, build)


def _leave_only_signature(function: Operation, build: Builder) -> None:
    """An empty function keeps the launches of a kernel valid."""
    if is_kernel(function):
        build.source, type = function, signature_of(function)
        build.move_before(function)
        stub = build.op("func.func", sym_name=function.symbol_name, function_type=type, attributes={KERNEL: ir.UNIT})
        build.move_to_end(build.new_block(stub.regions[0], type.inputs))
        build.op("func.return")
    function.erase()
