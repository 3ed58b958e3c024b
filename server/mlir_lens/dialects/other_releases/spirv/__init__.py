"""What the spirv dialect has only in other releases."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.verifier.rules import AllowsUnknownOps

dialect = Dialect("spirv", until=23)

dialect.implements(AllowsUnknownOps, "spirv")(True)
