"""A new `gpu.launch`."""

from collections.abc import Mapping

from mlir_lens import ir
from mlir_lens.dialects.gpu.attributions import WORKGROUP_COUNT
from mlir_lens.ir import Block, Operation, Region, Value
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.rewriter import Rewriter

PROCESSORS = tuple(f"{level}_{axis}" for level in ("block", "thread") for axis in "xyz")
SIZES = tuple(f"{level}Size{axis}" for level in ("grid", "block") for axis in "XYZ")
"""In the order of the ids among a launch's arguments."""
_ARGUMENT_HINTS = tuple(prefix + axis for prefix in ("b", "t", "grid_", "block_") for axis in "xyz")


def new_launch(build: Rewriter, loop: Operation, counts: Mapping[str, Value], one: Value) -> Operation:
    """`counts` are by processor, and any other gets `one`. Afterwards new ops go into its body."""
    build.source, body = loop, Block()
    body.set_arguments(Value(ir.INDEX, HINT + hint) for hint in _ARGUMENT_HINTS)
    sizes = {size: counts.get(processor, one) for size, processor in zip(SIZES, PROCESSORS, strict=True)}
    launch = build.op("gpu.launch", sizes, regions=[Region([body])], attributes={WORKGROUP_COUNT: ir.IntegerAttr(0)})
    build.move_to_end(body)
    build.move_before(build.op("gpu.terminator"))
    return launch


def id_of(launch: Operation, processor: str) -> Value:
    return launch.regions[0].entry.arguments[PROCESSORS.index(processor)]
