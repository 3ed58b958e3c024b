"""How the result of an op without regions differs among threads, going by the op's name."""

import re
from enum import Enum, auto
from functools import cache

from mlir_lens.ir import Operation


class Behaviour(Enum):
    PURE = auto()
    """As its operands do."""
    LOAD = auto()
    """As its address does."""
    SAME_FOR_ALL = auto()
    PER_SUBGROUP = auto()
    PER_LANE = auto()
    BROADCAST = auto()
    """One lane's operand, for the whole subgroup."""
    REDUCTION = auto()
    """One result for the subgroup, which also depends on who takes part."""
    SHUFFLE = auto()
    UNKNOWN = auto()


_SREG = r"nvvm\.read\.ptx\.sreg\."
_PATTERNS = {
    Behaviour.PER_LANE: (
        r"gpu\.(thread_id|global_id|lane_id|subgroup_mma_extract_thread_local)",
        _SREG + r"(tid\..|laneid|lanemask\...)",
        r"nvvm\.(elect\.sync|ldmatrix|mma\..*|wmma\.(load|mma))|nvgpu\.(ldmatrix|mma\..*)",
        r"rocdl\.(workitem\.id.*|mbcnt\..*|interp\..*|(s?mfmac?|wmma)\..*|.*\.atomic\..*)",
        r"amdgpu\.(\w*mfma|\w*wmma|raw_buffer_atomic_\w+)",
        r"memref\.(generic_)?atomic_rmw|llvm\.(atomicrmw|cmpxchg)|spirv\.(EXT\.)?Atomic\w+",
        r"spirv\.(GroupNonUniformElect|INTEL\.SubgroupBlockRead)",
    ),
    Behaviour.PER_SUBGROUP: (r"gpu\.subgroup_id", _SREG + "warpid", r"rocdl\.wave\.id"),
    Behaviour.SAME_FOR_ALL: (
        r"gpu\.(block_id|block_dim|grid_dim|cluster_\w+|num_subgroups|subgroup_size|dynamic_shared_memory|all_reduce)",
        _SREG + r"(n?ctaid\..|ntid\..|n?cluster.*|warpsize|nwarpid|n?smid|gridid|envreg\d+|.*smem\.size)",
        r"nvvm\.barrier|rocdl\.(workgroup\..*|grid\.dim.*|cluster\.id\..|wavefrontsize|(dispatch|implicitarg)\.ptr)",
    ),
    Behaviour.BROADCAST: (
        r"gpu\.subgroup_broadcast|rocdl\.read(first)?lane(\..*)?",
        r"spirv\.Group(NonUniform)?Broadcast(First)?",
    ),
    Behaviour.REDUCTION: (
        r"gpu\.(subgroup_reduce|ballot)|nvvm\.(vote|redux)\..*|rocdl\.(ballot|[if]cmp|wave\.reduce)(\..*)?",
        r"spirv\.(KHR\.)?(Sub)?[gG]roup(NonUniform)?([FISU](Add|Mul|Min|Max)|(Bitwise|Logical)\w+|All(Equal)?|Any|Ballot)",
    ),
    Behaviour.SHUFFLE: (
        r"gpu\.(shuffle|rotate)|nvvm\.shfl\.sync|rocdl\.(ds[._](bpermute|swizzle)|update\.dpp|permlane.*)",
        r"amdgpu\.(dpp|swizzle_bitmode|permlane_swap)|spirv\.GroupNonUniform(Shuffle\w*|RotateKHR|QuadSwap)",
    ),
    Behaviour.LOAD: (
        r"(memref|affine|vector|llvm)\.load|affine\.vector_load|vector\.(transfer_read|maskedload|gather|expandload)",
        r"llvm\.intr\.masked\.(load|gather|expandload)|spirv\.(Load|Image(Fetch|Read|SampleExplicitLod))",
        r"amdgpu\.raw_buffer_load|rocdl\.raw\.(ptr\.)?buffer\.load",
    ),
    Behaviour.PURE: (
        r"nvvm\.(convert\..*|rcp\..*|prmt|dot\..*)|nvgpu\.rcp|amdgpu\.(fat_raw_buffer_cast|\w*packed\w*)",
        r"rocdl\.(cvt\..*|cos|sin|exp2?|log|rcp|sqrt|tanh|fmed3|make\.buffer\.rsrc)",
        r"spirv\.(INTEL\.(Convert|Round)\w+|Convert\w+|GroupNonUniformBallot(Find.SB|BitCount))",
    ),
}
_COMPUTING_DIALECTS = frozenset(
    {"affine", "arith", "builtin", "complex", "index", "llvm", "math", "memref", "spirv", "tensor", "ub", "vector"}
)
"""An op of theirs that touches no memory gives the same result for the same operands."""

LANE_BUILT_INS = frozenset(
    {"LocalInvocationId", "LocalInvocationIndex", "GlobalInvocationId", "GlobalLinearId", "SubgroupLocalInvocationId"}
    | {f"Subgroup{relation}Mask" for relation in ("Eq", "Ge", "Gt", "Le", "Lt")}
    | {"FragCoord", "VertexIndex", "VertexId", "InvocationId", "PointCoord", "TessCoord"}
)
UNIFORM_BUILT_INS = frozenset(
    {"WorkgroupId", "NumWorkgroups", "WorkgroupSize", "EnqueuedWorkgroupSize", "GlobalSize", "GlobalOffset", "WorkDim"}
    | {"SubgroupSize", "SubgroupMaxSize", "NumSubgroups", "NumEnqueuedSubgroups"}
)


@cache
def _by_name(name: str) -> Behaviour | None:
    return next((found for found, patterns in _PATTERNS.items() if re.fullmatch("|".join(patterns), name)), None)


def behaviour_of(op: Operation, name: str) -> Behaviour:
    """`name` is the op's effective one."""
    is_pure = op.kind.dialect in _COMPUTING_DIALECTS and op.has_trait("NoMemoryEffect") and not op.regions
    return _by_name(name) or (Behaviour.PURE if is_pure else Behaviour.UNKNOWN)
