"""Lets the host go on while the GPU works."""

from mlir_lens.ir import Operation
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_async.chains import chain
from mlir_lens.passes.transforms.gpu_async.tasks import defer_waits, give_each_use_its_own_token
from mlir_lens.syntax.context import context_of


@defines_pass("gpu-async-region", anchor="func.func")
def make_async(function: Operation, options: object) -> None:
    """Chain GPU ops by tokens, and wait for them only before the host's next side effect."""
    build = Rewriter(context_of(function))
    for block in [block for op in function.walk() for region in op.regions for block in region.blocks]:
        chain(block.ops, build)
    tasks = [op for op in inside_out(function) if op.name == "async.execute" and not op.is_opaque]
    defer_waits(tasks, build)
    for task in tasks:
        give_each_use_its_own_token(task)
