"""The ops in which lanes exchange and combine values."""

import numpy as np

from mlir_lens.dialects.gpu.group_ops import cluster_size, cluster_stride
from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import groups
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes, derived

dialect = SimulatedDialect("gpu")
_BEYOND_WIDTH = "this op gives nothing to a lane at or above its width"


def _require_room(machine: Machine, lanes: Array | int, what: str) -> None:
    size = groups.subgroup_size(machine)
    machine.forbid(np.atleast_1d(lanes) > size, f"{what} exceeds the subgroup size {size}")


@dialect.runs("gpu.shuffle")
def shuffle(op: Operation, machine: Machine, value: Lanes, offset: Lanes, width: Lanes) -> list[Lanes]:
    groups.require_uniform(machine, width, "the width")
    _require_room(machine, width.data, "the width")
    is_negative = numbers.as_signed(offset.data, 32) < 0
    offset = offset.undefined_where(is_negative, machine.cause("this shuffle has a negative offset"))
    lane, step, count = machine.batch.lane, numbers.as_signed(offset.data, 32), width.integers
    source = {"xor": lane ^ step, "up": lane - step, "down": lane + step, "idx": lane * 0 + step}[op.enum("mode") or ""]
    is_outside, is_beyond = (source < 0) | (source >= count), lane >= count
    moved = groups.read_lane(machine, value, np.where(is_outside | is_beyond, lane, source))
    moved = derived(moved.data, moved, offset, width).undefined_where(is_beyond, machine.cause(_BEYOND_WIDTH))
    reason = machine.cause("this shuffle read it from a lane outside its width; test the second result")
    valid = groups.flag(~(is_outside | is_beyond), offset, width)
    if machine.run.keeps_undefined:  # such lanes take no part, and each target tells them something else
        valid = valid.undefined_where(is_beyond, machine.cause(_BEYOND_WIDTH))
    return [moved.undefined_where(is_outside & ~is_beyond, reason), valid]


@dialect.runs("gpu.rotate")
def rotate(op: Operation, machine: Machine, value: Lanes) -> list[Lanes]:
    lane, width = machine.batch.lane, op.integer("width")
    _require_room(machine, width, "the width")
    moved = groups.read_lane(machine, value, (lane + op.integer("offset")) % width)
    return [moved.undefined_where(lane >= width, machine.cause(_BEYOND_WIDTH)), groups.flag(lane < width)]


@dialect.runs("gpu.subgroup_reduce")
def reduce_subgroup(op: Operation, machine: Machine, value: Lanes) -> Lanes:
    size, stride = cluster_size(op) or groups.subgroup_size(machine), cluster_stride(op)
    _require_room(machine, size * stride, "the cluster")
    if "uniform" in op.attributes:
        groups.require_all(machine, groups.subgroup_size(machine), "uniform reduction")
    return groups.reduce(machine, value, groups.by_kind(machine, op.enum("op") or "", op.result.type), size, stride)


@dialect.runs("gpu.all_reduce")
def reduce_block(op: Operation, machine: Machine, value: Lanes) -> Lanes:
    def by_region(left: Lanes, right: Lanes, lanes: Array) -> Lanes:
        with machine.only(lanes):
            result: Lanes = machine.enter(op.regions[0], [left, right])[0]
        names = {each.name for each in op.walk()}
        step = "add" if "arith.addf" in names else "mul" if "arith.mulf" in names else ""
        return machine.run.roundings.of_step(op, step, op.result.type, left, right, result)

    size, kind = machine.batch.launch.lanes_per_block, op.enum("op")
    if "uniform" in op.attributes:
        groups.require_all(machine, size, "uniform reduction")
    return groups.reduce(machine, value, groups.by_kind(machine, kind, op.result.type) if kind else by_region, size)
