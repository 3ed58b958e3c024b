"""The gpu ops that become other gpu ops and arithmetic, which are then lowered in turn."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms import gpu_rewrites
from mlir_lens.passes.transforms.gpu_rewrites.ids import subgroup_size, thread_count

patterns = Patterns(gpu_rewrites.patterns)


@patterns.lowers("gpu.num_subgroups")
def subgroup_count(op: Operation, build: Rewriter) -> Value:
    threads = thread_count(build)
    one = build.value("arith.constant", ir.INDEX, hint="c1", value=ir.IntegerAttr(1, ir.INDEX))
    last_thread = build.like("arith.subi", threads, one, hint="last_thread")
    return build.like("arith.addi", build.like("arith.divui", last_thread, subgroup_size(build), hint="last"), one)
