"""Turns nests of loops into `gpu.launch` ops."""

from contextlib import suppress
from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.loops_to_gpu.affine_nests import launch_affine_nest
from mlir_lens.passes.conversions.loops_to_gpu.parallel_nests import launch_parallel_nest
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_map_parallel_loops import LOOP
from mlir_lens.syntax.context import context_of

_VISITED = "SCFToGPU_visited"
"""mlir-opt leaves this on each launch that it makes from an `scf.parallel`."""


@dataclass(frozen=True)
class AffineOptions:
    gpu_block_dims: int = 1
    gpu_thread_dims: int = 1


@defines_pass("convert-affine-for-to-gpu", anchor="FunctionOpInterface", options=AffineOptions)
def convert_affine_loops(function: Operation, options: AffineOptions) -> None:
    """Run the outer affine.for loops of a function on blocks and threads, whether or not they are parallel."""
    build = Rewriter(context_of(function))
    for op in [op for block in function.regions[0].blocks for op in block.ops if op.name == "affine.for"]:
        launch_affine_nest(op, options.gpu_block_dims, options.gpu_thread_dims, build)


@defines_pass("convert-parallel-loops-to-gpu")
def convert_parallel_loops(root: Operation, options: object) -> None:
    """Turn scf.parallel nests that have a mapping into gpu.launch ops. One that cannot be launched stays."""
    build = Rewriter(context_of(root))
    for loop in [op for op in root.walk() if op.name == LOOP and not op.is_opaque and op.enclosing(LOOP) is None]:
        with suppress(Refusal):
            launch_parallel_nest(loop, build).set_attribute(_VISITED, ir.UNIT)
