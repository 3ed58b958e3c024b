"""The ids that follow from those of threads and blocks."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()
expansions = Patterns[Rewriter]()
"""For the ops that mlir-opt does not rewrite."""


def read_id(build: Builder, name: str, dimension: str) -> Value:
    """`name` is that of an op without its dialect: `thread_id`."""
    return build.value(f"gpu.{name}", ir.INDEX, hint=f"{name}_{dimension}", dimension=dimension)


def subgroup_size(build: Builder) -> Value:
    return build.value("gpu.subgroup_size", ir.INDEX, hint="lanes")


def thread_count(build: Builder) -> Value:
    x, y, z = (read_id(build, "block_dim", dimension) for dimension in "xyz")
    return build.like("arith.muli", build.like("arith.muli", x, y, hint="plane"), z, hint="threads")


@patterns.lowers("gpu.global_id")
def global_id(op: Operation, build: Rewriter) -> Value:
    dimension = op.enum("dimension") or ""
    block, size = read_id(build, "block_id", dimension), read_id(build, "block_dim", dimension)
    first = build.like("arith.muli", block, size, hint="first")
    return build.like("arith.addi", read_id(build, "thread_id", dimension), first)


@patterns.lowers("gpu.subgroup_id")
def subgroup_id(op: Operation, build: Rewriter) -> Value:
    """Threads fill the subgroups in order, with x running fastest."""
    width, height = (read_id(build, "block_dim", dimension) for dimension in "xy")
    x, y, z = (read_id(build, "thread_id", dimension) for dimension in "xyz")
    row = build.like("arith.addi", build.like("arith.muli", height, z, hint="rows_below"), y, hint="row")
    thread = build.like("arith.addi", x, build.like("arith.muli", width, row, hint="row_start"), hint="thread")
    return build.like("arith.divui", thread, subgroup_size(build))


@expansions.lowers("gpu.num_subgroups")
def subgroup_count(op: Operation, build: Rewriter) -> Value:
    threads = thread_count(build)
    one = index_constant(build, 1)
    last_thread = build.like("arith.subi", threads, one, hint="last_thread")
    return build.like("arith.addi", build.like("arith.divui", last_thread, subgroup_size(build), hint="last"), one)
