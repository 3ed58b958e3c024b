"""A thread's place in its launch, read from built-in variables."""

from mlir_lens import ir
from mlir_lens.analysis.calls import run_by
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.attributes import ENTRY_POINT_ABI
from mlir_lens.ir import Operation, Type, Value, symbols
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()

_BY_DIMENSION = {
    "gpu.block_id": "WorkgroupId",
    "gpu.grid_dim": "NumWorkgroups",
    "gpu.block_dim": "WorkgroupSize",
    "gpu.thread_id": "LocalInvocationId",
    "gpu.global_id": "GlobalInvocationId",
}
_SCALARS = {
    "gpu.subgroup_id": "SubgroupId",
    "gpu.num_subgroups": "NumSubgroups",
    "gpu.subgroup_size": "SubgroupSize",
    "gpu.lane_id": "SubgroupLocalInvocationId",
}


def read_built_in(name: str, type: Type, build: SpirvConverter, hint: str) -> Value:
    symbol, pointer = f"__builtin__{name}__", types.pointer(type, "Input")
    variable = symbols.lookup_in(build.symbol_table(), symbol)
    if variable is None:
        variable = build.declare("spirv.GlobalVariable", type=pointer, sym_name=symbol, built_in=name)
    elif variable.attributes.get("type") is not ir.TypeAttr(pointer):
        raise Refusal(f"@{symbol} is taken by something other than a variable of type {pointer!r}")
    return build.load(build.address_of(variable), hint=hint)


def lane(build: SpirvConverter) -> Value:
    return read_built_in(_SCALARS["gpu.lane_id"], ir.I32, build, "lane")


def stated_size(function: Operation) -> tuple[int, ...] | None:
    abi = function.optional_attr(ENTRY_POINT_ABI, ir.DialectAttr)
    sizes: ir.DenseArrayAttr | None = abi["workgroup_size"] if abi else None
    return sizes.values if sizes and len(sizes.values) == 3 else None


def workgroup_size(op: Operation, build: SpirvConverter) -> tuple[int, ...] | None:
    """As the entry point around `op` states it. Vulkan has no variable for it, so a helper takes its kernels' size."""
    if (function := op.enclosing("FunctionOpInterface")) is None:
        return None
    module = function.parent
    if ENTRY_POINT_ABI in function.attributes or build.types.is_kernel or not module or module.name != "spirv.module":
        return stated_size(function)
    kernels = [each for each in module.regions[0].entry.ops if ENTRY_POINT_ABI in each.attributes]
    sizes = set(map(stated_size, [each for each in kernels if function in run_by(each)] or kernels))
    return sizes.pop() if len(sizes) == 1 else None


@patterns.lowers(*_BY_DIMENSION)
def in_one_dimension(op: Operation, build: SpirvConverter) -> Value:
    at = "xyz".index(op.enum("dimension") or "")
    if op.name == "gpu.block_dim" and (sizes := workgroup_size(op, build)):
        return build.index(sizes[at])
    element = ir.I32 if build.allows("Shader") else build.types.index
    vector = read_built_in(_BY_DIMENSION[op.name], ir.VectorType((3,), element), build, "xyz")
    return build.resize(build.extract(vector, at, hint="i32"), build.types.index)


@patterns.lowers(*_SCALARS)
def scalar(op: Operation, build: SpirvConverter) -> Value:
    return build.resize(read_built_in(_SCALARS[op.name], ir.I32, build, "i32"), build.types.index)
