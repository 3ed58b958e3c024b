"""one-shot-bufferize.

An analysis decides which operands may share their buffer with a result (`in_place.py`). The others are copied while
they are still tensors (`copies.py`), and then each op is rewritten on its own (`buffers.py`). All that is known about
an op comes from its `Model` (`model.py`); ours are in `ops`, one module a dialect.
"""

from mlir_lens.ir import Operation
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.transforms.bufferize.options import Options


@defines_pass("one-shot-bufferize", anchor="builtin.module", options=Options)
def one_shot_bufferize(module: Operation, options: Options) -> None:
    """Turn tensors into memrefs, and copy one only where writing in place would change a result."""
    from mlir_lens.passes.transforms.bufferize.driver import bufferize_module  # listing the passes need not load it

    bufferize_module(module, options)
