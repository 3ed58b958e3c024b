"""Reductions over a subgroup, a cluster of its lanes, or a workgroup."""

from math import nan, prod

from mlir_lens import ir
from mlir_lens.analysis.uniformity.convergence import is_run_by_all
from mlir_lens.dialects.gpu.group_ops import cluster_size, cluster_stride
from mlir_lens.dialects.gpu.types import address_space
from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.passes.arithmetic import combined, constant
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.conversions.gpu_to_spirv.ids import read_built_in, workgroup_size
from mlir_lens.passes.conversions.to_spirv.arithmetic import require_numbers
from mlir_lens.passes.conversions.to_spirv.control_flow import only_if
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, is_boolean
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()

_ON_INTEGERS = {
    "add": "IAdd",
    "mul": "IMul",
    "minui": "UMin",
    "minsi": "SMin",
    "maxui": "UMax",
    "maxsi": "SMax",
    "and": "BitwiseAnd",
    "or": "BitwiseOr",
    "xor": "BitwiseXor",
}
_ON_FLOATS = {
    "add": "FAdd",
    "mul": "FMul",
    "minnumf": "FMin",
    "maxnumf": "FMax",
    "minimumf": "FMin",
    "maximumf": "FMax",
}
_ON_BOOLEANS = {
    **dict.fromkeys(("and", "mul", "minui", "maxsi"), "LogicalAnd"),
    **dict.fromkeys(("or", "maxui", "minsi"), "LogicalOr"),
    **dict.fromkeys(("xor", "add"), "LogicalXor"),
}
_MOST_SUBGROUPS = 1024
_ZERO, _NAN = 1, 2


def _uniform_op(instruction: str, build: SpirvConverter) -> str | None:
    """The form for a group whose threads all take part, where the target has one."""
    if build.policy.mends_upstream and not build.types.is_kernel:  # Vulkan has none of them
        return None
    if instruction.endswith("Mul"):
        return f"spirv.KHR.Group{instruction}" if build.allows("GroupUniformArithmeticKHR") else None
    has_form = not instruction.startswith(("Bitwise", "Logical"))
    return f"spirv.Group{instruction}" if has_form and build.allows("Groups") else None


def _rank(value: Value, zero: float, build: SpirvConverter) -> Value:
    """`_NAN` for a NaN, `_ZERO` for the zero of that sign, and else 0. A float that rounds to it has that sign too."""
    words, singles = ir.same_shape_as(value.type, ir.I32), ir.same_shape_as(value.type, ir.F32)
    single = value if value.type is singles else build.value("spirv.FConvert", singles, value, hint="f32")
    bits = build.value("spirv.Bitcast", words, single, hint="bits")
    is_zero = build.compare("IEqual", bits, ir.F32.format.encode(zero), hint="is_zero")
    return build.unless(
        build.test("spirv.IsNan", value, hint="is_nan"), _NAN, build.from_boolean(is_zero, words, _ZERO)
    )


def _reduce(op: Operation, scope: str, cluster: int | None, build: SpirvConverter) -> Value:
    def across(instruction: str, value: Value, hint: str = "") -> Value:
        # The uniform ops have no clusters.
        name = _uniform_op(instruction, build) if "uniform" in op.attributes and not cluster else None
        return build.value(
            name or f"spirv.GroupNonUniform{instruction}",
            value.type,
            value,
            *([build.constant(ir.I32, cluster)] if cluster else []),
            hint=hint,
            execution_scope=scope,
            group_operation="ClusteredReduce" if cluster else "Reduce",
        )

    kind, source = op.enum("op") or "", op.operands[0]
    is_float = isinstance(ir.element_of(source.type), ir.FloatType)
    if not is_boolean(source.type):
        require_numbers(op, build)
    instructions = _ON_FLOATS if is_float else _ON_BOOLEANS if is_boolean(source.type) else _ON_INTEGERS
    is_ordering = kind.endswith(("si", "ui"))
    value = build.exact(source, is_signed=kind.endswith("si")) if is_ordering else build.converted(source)
    result = across(instructions[kind], value, hint="plain")
    if kind not in ("minimumf", "maximumf") or not (build.policy.keeps_source_ops or op.result.users):
        return result
    # FMin and FMax skip a NaN, which these kinds must pass on, and may give either zero.
    zero = -0.0 if kind == "minimumf" else 0.0
    found = across("UMax", _rank(value, zero, build), "found")
    has_zero = build.compare("IEqual", found, _ZERO, hint="has_zero")
    is_zero = build.both(build.compare("FOrdEqual", result, 0, hint="is_zero"), has_zero, hint="is_that_zero")
    return build.unless(build.compare("IEqual", found, _NAN, hint="has_nan"), nan, build.unless(is_zero, zero, result))


@patterns.lowers("gpu.subgroup_reduce")
def over_subgroup(op: Operation, build: SpirvConverter) -> Value:
    if (stride := cluster_stride(op)) > 1:
        raise Refusal(f"a SPIR-V cluster is a run of neighbouring lanes, so it cannot have the stride {stride}")
    if (cluster := cluster_size(op)) and cluster > (size := build.target.limits["subgroup_size"]):
        raise Refusal(f"cluster size {cluster} is above the target's subgroup size {size}")
    return _reduce(op, "Subgroup", cluster, build)


@patterns.lowers("gpu.all_reduce")
def over_workgroup(op: Operation, build: SpirvConverter) -> Value:
    """Vulkan has group ops only for subgroups, though mlir-opt's own lowering uses them for workgroups too."""
    if op.regions[0].blocks or (build.policy.mends_upstream and not build.types.is_kernel):
        return _through_memory(op, build)
    return _reduce(op, "Workgroup", None, build)


def _shares(op: Operation, build: SpirvConverter) -> tuple[Value, Value, Value]:
    """A partial result, its slot, and the number of slots: one for each subgroup, or for each thread with a body."""
    value = op.operands[0]
    if not op.regions[0].blocks:
        share = build.like("gpu.subgroup_reduce", value, hint="share", op=op.attributes["op"])
        slot = build.value("gpu.subgroup_id", ir.INDEX, hint="slot")
        return share, slot, build.value("gpu.num_subgroups", ir.INDEX, hint="count")
    slot = read_built_in("LocalInvocationIndex", ir.I32 if build.allows("Shader") else build.types.index, build, "flat")
    x, y, z = (build.value("gpu.block_dim", ir.INDEX, hint=f"size_{axis}", dimension=axis) for axis in "xyz")
    count = build.like("arith.muli", build.like("arith.muli", x, y, hint="plane"), z, hint="count")
    return value, build.value("arith.index_castui", ir.INDEX, slot, hint="slot"), count


def _combine(op: Operation, left: Value, right: Value, build: SpirvConverter) -> Value:
    if not op.regions[0].blocks:
        return combined(build, op.enum("op") or "", left, right, hint="next")
    body = op.regions[0].entry.ops[:-1]
    (result,) = build.splice(op.regions[0].entry, [left, right])
    build.made += [inner for each in body for inner in each.walk()]
    return result


def _through_memory(op: Operation, build: SpirvConverter) -> Value:
    """Each share goes to workgroup memory, and then every thread combines them all."""
    if len(op.regions[0].blocks) > 1:
        raise Refusal("its body must be one block, since SPIR-V needs structured control flow")
    if not is_run_by_all(op):
        raise Refusal("its lowering has barriers, which every thread must reach; mark it 'uniform' if they all do")
    type, sizes = op.result.type, workgroup_size(op, build)
    if op.regions[0].blocks and not sizes:
        raise Refusal("its lowering needs memory for each thread, so give the kernel a known_block_size")
    capacity = prod(sizes) if sizes else _MOST_SUBGROUPS
    buffer_type = ir.MemRefType((capacity,), type, None, address_space(build.context, "workgroup"))
    build.convert_type(buffer_type)
    buffer = build.value("memref.alloc", buffer_type, hint="shares", operandSegmentSizes=ir.i32_array([0, 0]))
    share, slot, count = _shares(op, build)
    if op.regions[0].blocks:
        build.op("memref.store", (share, buffer, slot))
    else:
        is_first = build.value("spirv.GroupNonUniformElect", ir.I1, hint="is_first", execution_scope="Subgroup")
        with only_if(is_first, build):
            build.op("memref.store", (share, buffer, slot))
    build.op("gpu.barrier")
    zero, one = (constant(build, ir.INDEX, each) for each in (0, 1))
    first, body = build.value("memref.load", type, buffer, zero, hint="first"), Block([ir.INDEX, type])
    counter, so_far = body.arguments
    counter.name, so_far.name = HINT + "slot", HINT + "so_far"
    loop = build.op("scf.for", (one, count, one, first), [type], regions=[Region([body])])
    with build.excursion():
        build.move_to_end(body)
        other = build.value("memref.load", type, buffer, counter, hint="other")
        build.op("scf.yield", [_combine(op, so_far, other, build)])
    build.op("gpu.barrier")  # before a later round overwrites the shares
    return loop.result
