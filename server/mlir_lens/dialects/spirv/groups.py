"""The rules of the ops that the invocations of a group run together."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.spirv.attributes import Version, default_target_env, target_env
from mlir_lens.dialects.spirv.values import is_constant, literal_integer
from mlir_lens.ir import Operation

dialect = Dialect("spirv")

_ARITHMETIC = ("IAdd", "FAdd", "FMin", "UMin", "SMin", "FMax", "UMax", "SMax")
_BITWISE_AND_LOGICAL = ("BitwiseAnd", "BitwiseOr", "BitwiseXor", "LogicalAnd", "LogicalOr", "LogicalXor")

UNIFORM_REDUCTIONS = (*(f"spirv.Group{kind}" for kind in _ARITHMETIC), "spirv.KHR.GroupIMul", "spirv.KHR.GroupFMul")
NON_UNIFORM_REDUCTIONS = tuple(
    f"spirv.GroupNonUniform{kind}" for kind in (*_ARITHMETIC, "IMul", "FMul", *_BITWISE_AND_LOGICAL)
)
SHUFFLES = tuple(f"spirv.GroupNonUniformShuffle{mode}" for mode in ("", "Up", "Down", "Xor"))


@dialect.verifies(
    *UNIFORM_REDUCTIONS,
    *NON_UNIFORM_REDUCTIONS,
    *SHUFFLES,
    "spirv.GroupBroadcast",
    "spirv.GroupNonUniformBallot",
    "spirv.GroupNonUniformBallotFindLSB",
    "spirv.GroupNonUniformBallotFindMSB",
    "spirv.GroupNonUniformBroadcast",
    "spirv.GroupNonUniformElect",
    "spirv.GroupNonUniformRotateKHR",
)
def scope_is_a_group(op: Operation) -> Faults:
    if op.enum("execution_scope") not in ("Workgroup", "Subgroup"):
        yield "execution scope must be 'Workgroup' or 'Subgroup'"


@dialect.verifies("spirv.GroupBroadcast")
def local_id_has_up_to_three_dimensions(op: Operation) -> Faults:
    type = op.operand("localid").type
    if isinstance(type, ir.VectorType) and type.element_count not in (2, 3):
        yield f"localid is a vector and can be with only  2 or 3 components, actual number is {type.element_count}"


@dialect.verifies("spirv.GroupNonUniformBroadcast")
def lane_is_constant_before_1_5(op: Operation) -> Faults:
    module = op.enclosing("spirv.module")
    target = target_env(module) if module else default_target_env()
    if target.version < Version.V1_5 and not is_constant(op.operand("id")):
        yield "id must be the result of a constant op"


@dialect.verifies(*SHUFFLES)
def lane_is_not_signed(op: Operation) -> Faults:
    if op.operands[1].typed(ir.IntegerType).sign == "s":
        yield "second operand must be a singless/unsigned integer"


@dialect.verifies(*NON_UNIFORM_REDUCTIONS)
def clusters_have_a_size(op: Operation) -> Faults:
    if op.enum("group_operation") == "ClusteredReduce" and op.optional_operand("cluster_size") is None:
        yield "cluster size operand must be provided for 'ClusteredReduce' group operation"


@dialect.verifies(*NON_UNIFORM_REDUCTIONS, "spirv.GroupNonUniformRotateKHR")
def cluster_size_is_a_constant_power_of_two(op: Operation) -> Faults:
    if (operand := op.optional_operand("cluster_size")) is None:
        return
    if (size := literal_integer(operand)) is None:
        yield "cluster size operand must come from a constant op"
    elif (size % 2**32).bit_count() != 1:
        yield "cluster size operand must be a power of two"
