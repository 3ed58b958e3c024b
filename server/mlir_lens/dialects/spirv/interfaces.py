"""What spirv's ops and attributes mean to the analyses."""

import re

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.spirv.attributes import ENTRY_POINT_ABI
from mlir_lens.interfaces import kernels, loops, threads
from mlir_lens.interfaces.kernels import Sizes
from mlir_lens.interfaces.threads import Collective, FromLane, Id, Known, Level, Register, Variation, Varies, Varying
from mlir_lens.ir import Operation

dialect = Dialect("spirv")

_SCOPES: dict[str | None, Level] = {"Workgroup": Level.WORKGROUP, "Subgroup": Level.SUBGROUP}
_IDS = {
    "LocalInvocationId": Id.THREAD,
    "WorkgroupId": Id.BLOCK,
    "WorkgroupSize": Id.BLOCK_SIZE,
    "NumWorkgroups": Id.GRID_SIZE,
    "GlobalInvocationId": Id.GLOBAL,
}
_BUILT_INS = {
    Varying.PER_LANE: re.compile(
        r"(Local|Global|SubgroupLocal)?InvocationId|LocalInvocationIndex|GlobalLinearId|Subgroup..Mask"
        r"|(Frag|Point|Tess)Coord|Vertex(Index|Id)"
    ),
    Varying.PER_SUBGROUP: re.compile("SubgroupId"),
    Varying.NEVER: re.compile(
        r"WorkgroupId|Num(Workgroups|(Enqueued)?Subgroups)|(Enqueued)?WorkgroupSize|Global(Size|Offset)|WorkDim"
        r"|Subgroup(Max)?Size"
    ),
}
_BY_THE_GROUP = re.compile(r"spirv\.(KHR\.)?Group(Broadcast|[FISU](Add|Mul|Min|Max))")
_REDUCTIONS = re.compile(
    r"spirv\.(KHR\.)?(Sub)?[gG]roup(NonUniform)?([FISU](Add|Mul|Min|Max)|(Bitwise|Logical)\w+|All(Equal)?|Any|Ballot)"
)
_BROADCASTS = re.compile(r"spirv\.Group(NonUniform)?Broadcast(First)?")
_SHUFFLES = re.compile(r"spirv\.GroupNonUniform(Shuffle\w+|RotateKHR|QuadSwap)")
_PER_LANE = re.compile(r"spirv\.((EXT\.)?Atomic\w+|GroupNonUniformElect|INTEL\.SubgroupBlockRead)")
_PURE = re.compile(r"spirv\.(INTEL\.(Convert|Round)\w+|Convert\w+|GroupNonUniformBallotFind.SB)")

dialect.implements(kernels.DeviceModule, "spirv.module")(True)
dialect.implements(kernels.Declarations, "spirv.func")(frozenset({"spirv.EntryPoint", "spirv.ExecutionMode"}))
dialect.implements(kernels.Kernel, ENTRY_POINT_ABI, "spirv.EntryPoint")(True)
dialect.implements(kernels.Call, "spirv.FunctionCall")(kernels.Calling())
dialect.implements(loops.RunsRegions, "spirv.mlir.selection", "spirv.mlir.loop")(loops.Running.ONCE)
dialect.implements(loops.Condition, "spirv.BranchConditional")(lambda op: op.operands[0])
dialect.implements(loops.ReturnsFromRegions, "spirv.func")(True)
dialect.implements(loops.Leaves, "spirv.Return", "spirv.ReturnValue")(loops.Leaving.RETURN)
dialect.implements(loops.Leaves, "spirv.Unreachable")(loops.Leaving.TRAP)

dialect.implements(Varies, _PER_LANE)(Varying.PER_LANE)
dialect.implements(Varies, _PURE)(Varying.AS_OPERANDS)
dialect.implements(Varies, re.compile(r"spirv\.(Load|INTEL\.MaskedGather|Image(Fetch|Read|SampleExplicitLod))"))(
    Varying.AS_ADDRESS
)
dialect.implements(Varies, _SHUFFLES)(Varying.SHUFFLE)
dialect.implements(Varies, "spirv.GroupNonUniformShuffle")(lambda op, *_: FromLane(op.operands[0], op.operands[1:]))


@dialect.implements(kernels.StatedSizes, ENTRY_POINT_ABI)
def size_in_abi(function: Operation, level: str) -> Sizes | None:
    abi = function.attributes[ENTRY_POINT_ABI]
    if level == "block" and ir.is_dialect_attr(abi, ENTRY_POINT_ABI):
        return kernels.sizes_in(ENTRY_POINT_ABI, abi["workgroup_size"])
    return None


@dialect.implements(kernels.StatedSizes, "spirv.ExecutionMode")
def local_size(op: Operation, level: str) -> Sizes | None:
    values = [each.value for each in op.attr("values", ir.ArrayAttr) if isinstance(each, ir.IntegerAttr)]
    is_stated = level == "block" and op.enum("execution_mode") == "LocalSize"
    return Sizes("LocalSize", (*values, 1, 1, 1)[:3]) if is_stated else None


@dialect.implements(threads.Barrier, "spirv.ControlBarrier")
@dialect.implements(Collective, _BY_THE_GROUP)
def execution_scope(op: Operation) -> Level | None:
    return _SCOPES.get(op.enum("execution_scope"))


@dialect.implements(Collective, *(f"spirv.KHR.CooperativeMatrix{kind}" for kind in ("Load", "Store", "MulAdd")))
def holders_of_the_matrix(op: Operation) -> Level | None:
    scopes = (getattr(type, "scope", None) for type in (*op.operand_types, *op.result_types))
    return _SCOPES.get(next(filter(None, scopes), "Subgroup"))


@dialect.implements(Varies, _REDUCTIONS, _BROADCASTS, "spirv.GroupNonUniformBallotBitCount")
def result_of_the_group(op: Operation, result: int, known: Known) -> Variation:
    operation = op.enum("group_operation") or ""
    if operation.endswith("Scan"):
        return Varying.PER_LANE
    if op.name.endswith("BitCount"):
        return Varying.AS_OPERANDS
    if operation == "ClusteredReduce":
        return Varying.SHUFFLE
    if op.enum("execution_scope") == "Workgroup":
        return Varying.NEVER
    return Varying.BROADCAST if "Broadcast" in op.name else Varying.REDUCTION


def _built_in(variable: Operation | None) -> str:
    return stated.value if variable and (stated := variable.optional_attr("built_in", ir.StringAttr)) else ""


@dialect.implements(Varies, "spirv.mlir.addressof")
def as_what_it_holds(address: Operation, result: int, known: Known) -> Variation:
    """The address of an input stands for its value."""
    if (variable := known.symbol(address, "variable")) is None:
        return "names nothing that can be read"
    if name := _built_in(variable):
        return next((found for found, names in _BUILT_INS.items() if names.fullmatch(name)), "is not followed")
    is_own = getattr(address.result.type, "storage_class", "") in ("Input", "Output")
    return "is not followed" if is_own else Varying.NEVER


@dialect.implements(threads.ThreadId, "spirv.CompositeExtract")
def component_of_a_built_in(op: Operation, known: Known) -> Register | None:
    load = known.definition(op.operands[0])
    address = known.definition(load.operands[0]) if load and load.name == "spirv.Load" else None
    variable = known.symbol(address, "variable") if address and address.name == "spirv.mlir.addressof" else None
    id, axis = _IDS.get(_built_in(variable)), op.attr("indices", ir.ArrayAttr).items[0]
    return Register(id, axis.value) if id and isinstance(axis, ir.IntegerAttr) and axis.value < 3 else None
