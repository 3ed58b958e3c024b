"""What memref's ops mean to the analyses."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.loops import Running, RunsRegions
from mlir_lens.interfaces.threads import Varies, Varying

dialect = Dialect("memref")

dialect.implements(RunsRegions, "memref.alloca_scope")(Running.ONCE)
dialect.implements(Varies, "memref.load")(Varying.AS_ADDRESS)
dialect.implements(Varies, "memref.atomic_rmw", "memref.generic_atomic_rmw")(Varying.PER_LANE)
