"""What MLIR 19 stores in another way."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
_LISTS = {
    "vector.constant_mask": "mask_dim_sizes",
    "vector.multi_reduction": "reduction_dims",
    "vector.shuffle": "mask",
}
_ONE_LANE = "vector.warp_execute_on_lane_0"


@dialect.upgrades(*_LISTS, to=20)
def dense_list(op: Operation, step: Step) -> None:
    step.new_attributes[_LISTS[op.name]] = op.integers(_LISTS[op.name])


@dialect.downgrades(*_LISTS, to=19)
def list_of_attributes(op: Operation, step: Step) -> None:
    step.new_attributes[_LISTS[op.name]] = list(map(ir.IntegerAttr, op.integers(_LISTS[op.name])))


@dialect.upgrades(_ONE_LANE, to=20)
def one_lane_is_a_gpu_op(op: Operation, step: Step) -> None:
    step.become("gpu.warp_execute_on_lane_0")


@dialect.upgrades("vector.yield", to=20)
def its_terminator_too(op: Operation, step: Step) -> None:
    if op.parent and op.parent.name in (_ONE_LANE, "gpu.warp_execute_on_lane_0"):
        step.become("gpu.yield")
        step.operands = {"values": op.operands}
