"""What amdgpu's ops mean to the analyses."""

import re

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.threads import Barrier, Collective, Level, Orders, Varies, Varying

dialect = Dialect("amdgpu")

dialect.implements(Barrier, "amdgpu.lds_barrier")(lambda op: Level.WORKGROUP)
dialect.implements(Orders, "amdgpu.lds_barrier")(lambda op: ["workgroup"])
dialect.implements(Orders, "amdgpu.sched_barrier")(lambda op: ())
dialect.implements(Collective, re.compile(r"amdgpu\.(\w*(mfma|wmma)|\w*transpose_load)"))(lambda op: Level.SUBGROUP)
dialect.implements(
    Varies, re.compile(r"amdgpu\.(\w*(mfma|wmma)|raw_buffer_atomic_\w+|ds_barrier_(arrive|poll_state))")
)(Varying.PER_LANE)
dialect.implements(Varies, "amdgpu.dpp", "amdgpu.swizzle_bitmode", "amdgpu.permlane_swap")(Varying.SHUFFLE)
dialect.implements(Varies, "amdgpu.permlane_var")(Varying.SHUFFLE)
dialect.implements(Varies, "amdgpu.raw_buffer_load")(Varying.AS_ADDRESS)
dialect.implements(Varies, re.compile(r"amdgpu\.(fat_raw_buffer_cast|\w*packed\w*|dot|ds_barrier_state_\w+)"))(
    Varying.AS_OPERANDS
)
