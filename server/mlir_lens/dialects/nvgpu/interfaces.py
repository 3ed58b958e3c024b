"""What nvgpu's ops mean to the analyses."""

import re

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.threads import Collective, Level, Orders, Varies, Varying

dialect = Dialect("nvgpu")

_BY_THE_WARP = re.compile(r"nvgpu\.(ldmatrix|mma\..*)")

dialect.implements(Collective, _BY_THE_WARP, "nvgpu.warpgroup.mma")(lambda op: Level.SUBGROUP)
dialect.implements(Varies, _BY_THE_WARP)(Varying.PER_LANE)
dialect.implements(Varies, "nvgpu.rcp", "nvgpu.extf", "nvgpu.truncf")(Varying.AS_OPERANDS)
dialect.implements(Orders, "nvgpu.device_async_create_group", "nvgpu.device_async_wait")(lambda op: ())
