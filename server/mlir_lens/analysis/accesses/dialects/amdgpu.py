"""Views through a buffer descriptor."""

from mlir_lens.analysis.accesses.computing import Computes, same
from mlir_lens.ir.hooks import Answers

dialect = Answers()

# One that resets its offset would mislead a later cast, and one with a size of its own drops accesses beyond that.
dialect.implements(Computes, "amdgpu.fat_raw_buffer_cast")(
    lambda op: None if op.operands[1:] or "resetOffset" in op.attributes else same
)
