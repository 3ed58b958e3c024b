"""The shape dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.verifier.rules import AllowsUnknownOps

dialect = Dialect("shape")

dialect.implements(AllowsUnknownOps, "shape")(True)
