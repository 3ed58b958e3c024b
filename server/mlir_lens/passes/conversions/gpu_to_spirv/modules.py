"""Makes a spirv.module, and converts all that is in it."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.spirv.attributes import TARGET_ENV, TargetEnvAttr, declared_target_env
from mlir_lens.ir import Operation
from mlir_lens.passes.casts import CAST, reconcile
from mlir_lens.passes.conversions import to_spirv
from mlir_lens.passes.conversions.gpu_to_spirv import ids, kernels, lanes, matrices, printf, reductions
from mlir_lens.passes.conversions.to_spirv import narrow_floats
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, is_foreign
from mlir_lens.passes.patterns import PassError, Patterns, Refusal

_PARTS = (narrow_floats, ids, kernels, lanes, matrices, printf, reductions)

patterns = Patterns(*(part.patterns for part in _PARTS), to_spirv.patterns)

NAME_PREFIX = "__spv__"


_refusals = Patterns[SpirvConverter]()


@_refusals.lowers("gpu.launch", "gpu.launch_func", "gpu.alloc", "gpu.dealloc", "gpu.memcpy", "gpu.memset", "gpu.wait")
def host_op(op: Operation, build: SpirvConverter) -> None:
    raise Refusal(f"'{op.name}' runs on the host, and SPIR-V is only for the kernels in a gpu.module")


def own_target(op: Operation) -> TargetEnvAttr | None:
    """The one that the `gpu.module` at or around `op` has among its targets or as an attribute."""
    if (module := op if op.name == "gpu.module" else op.enclosing("gpu.module")) is None:
        return None
    listed = (each for each in module.optional_attr("targets", ir.ArrayAttr) or () if isinstance(each, TargetEnvAttr))
    return next(listed, None) or module.optional_attr(TARGET_ENV, TargetEnvAttr)


def stated_target(op: Operation) -> TargetEnvAttr | None:
    return own_target(op) or declared_target_env(op)


def new_module(source: Operation, name: str, build: SpirvConverter) -> Operation:
    """An empty one, at the builder's place. `source` is a `gpu.module` or a function."""
    capabilities = build.target.triple.capabilities
    client = next((each for each in capabilities if each in ("Kernel", "Shader")), None)
    if client is None and not build.allows("Shader"):
        raise PassError(source, "the target environment must have the capability Shader or Kernel")
    addressing = "PhysicalStorageBuffer64" if "PhysicalStorageBufferAddresses" in capabilities else "Logical"
    if "Kernel" in capabilities:
        addressing = f"Physical{build.types.index.width}"
    build.source = source
    module = build.op(
        "spirv.module",
        sym_name=name,
        addressing_model=addressing,
        memory_model="OpenCL" if client == "Kernel" else "GLSL450",
        attributes={TARGET_ENV: own_target(source)},
    )
    build.new_block(module.regions[0])
    return module


def convert_wholly(ops: Sequence[Operation], build: SpirvConverter) -> None:
    """These and all inside them. Only ops of unknown dialects stay, with casts around them."""
    build.lowers_everything = True
    inside = (inner for op in ops for inner in op.walk())
    build.convert(inside, Patterns(patterns, _refusals), illegal=lambda op: not is_foreign(op, build.context))


def finish(module: Operation, build: SpirvConverter) -> None:
    """Make sure that only SPIR-V ops are left in it."""
    for op in module.walk():
        if is_foreign(op, build.context):
            reason = "a spirv.module can hold only SPIR-V ops"
            raise PassError(op, reason, f"failed to legalize operation '{op.name}': {reason}")
    reconcile([op for op in module.walk() if op.name == CAST])  # those of ops that were lowered one by one
    for op in module.walk():
        if op.name == CAST:
            user = next((user for result in op.results for user in result.users if user.name != CAST), op)
            given, wanted = ir.quoted(op.operand_types), ir.quoted(op.result_types)
            raise PassError(user, f"SPIR-V cannot turn a value of type {given} into the {wanted} that is needed here")
