"""Bufferizes the regions of the shape dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.transforms.bufferize.model import Bufferizable
from mlir_lens.passes.transforms.bufferize.ops.scf import Choice, Yield

dialect = Dialect("shape")


class Assuming(Choice):
    def repeats(self, op: Operation) -> bool:
        return False


dialect.implements(Bufferizable, "shape.assuming")(Assuming())
dialect.implements(Bufferizable, "shape.assuming_yield")(Yield())
