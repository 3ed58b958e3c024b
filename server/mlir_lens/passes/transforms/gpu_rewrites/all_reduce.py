"""`gpu.all_reduce`, in two rounds of shuffles.

Each group of 32 threads reduces its own values and leaves the result in workgroup memory. The first group then
reduces those results. A group that is not full checks every shuffle for a missing partner.
"""

import math
from collections.abc import Callable, Sequence

from mlir_lens import ir
from mlir_lens.analysis.control_flow import is_in_a_loop
from mlir_lens.analysis.kernels import known_sizes
from mlir_lens.analysis.uniformity.convergence import is_run_by_all
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.arithmetic import combined, compare, constant
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_rewrites.buffers import add_workgroup_buffer
from mlir_lens.passes.transforms.gpu_rewrites.ids import read_id
from mlir_lens.passes.transforms.gpu_rewrites.shuffles import lane_numbers, shuffle

patterns = Patterns[Rewriter]()

GROUP_SIZE = 32
_OFFSETS = (1, 2, 4, 8, 16)


def shuffle_widths(thread_count: int) -> set[int]:
    """Those that a block of that many threads uses."""
    return {GROUP_SIZE, thread_count % GROUP_SIZE or GROUP_SIZE, -(-thread_count // GROUP_SIZE)}


def _has_odd_groups(thread_count: int) -> bool:
    return (-(-thread_count // GROUP_SIZE)).bit_count() > 1


@patterns.lowers("gpu.all_reduce")
def expand(op: Operation, build: Rewriter) -> Value:
    function = op.parent
    if function is None or op.enclosing("gpu.func") is None:
        raise Refusal("'gpu.all_reduce' needs workgroup memory, so it must be in a 'gpu.func'")
    if function.name != "gpu.func":
        raise Refusal(f"its lowering has branches, and the body of '{function.name}' must stay one block")
    if not is_run_by_all(op):
        raise Refusal("its lowering has barriers, which every thread must reach; mark it 'uniform' if they all do")
    return _Expansion(op, build).result(add_workgroup_buffer(function, [GROUP_SIZE], op.result.type, "partials"))


class _Expansion:
    def __init__(self, op: Operation, build: Rewriter) -> None:
        self._op = op
        self._build = build
        self._thread, self._thread_count = self._place_in_block()
        self._numbers = lane_numbers(build, (GROUP_SIZE - 1, 0, GROUP_SIZE, *_OFFSETS))

    def result(self, buffer: Value) -> Value:
        build, type, numbers = self._build, self._op.result.type, self._numbers
        is_repeated = is_in_a_loop(build.block)
        slot_zero = constant(build, ir.INDEX, 0, hint="slot0")
        thread, thread_count = self._thread, self._thread_count
        lane = build.like("arith.andi", thread, numbers[GROUP_SIZE - 1], hint="lane")
        is_leader = compare(build, "eq", lane, numbers[0], "is_leader")
        leader = build.like("arith.subi", thread, lane, hint="leader")
        remaining = build.like("arith.subi", thread_count, leader, hint="remaining")
        partial = self._reduce_group(self._op.operands[0], remaining)

        def publish_partial() -> None:
            group = build.like("arith.divsi", thread, numbers[GROUP_SIZE], hint="group")
            build.op("memref.store", (partial, buffer, build.value("arith.index_cast", ir.INDEX, group, hint="slot")))

        self._only_if(is_leader, publish_partial, "publish")
        build.op("gpu.barrier")
        rounded_up = build.like("arith.addi", thread_count, numbers[GROUP_SIZE - 1], hint="rounded_up")
        group_count = build.like("arith.divsi", rounded_up, numbers[GROUP_SIZE], hint="groups")

        def reduce_partials() -> None:
            slot = build.value("arith.index_cast", ir.INDEX, thread, hint="slot")
            total = self._reduce_group(build.value("memref.load", type, buffer, slot, hint="partial"), group_count)

            def publish_total() -> None:
                build.op("memref.store", (total, buffer, slot_zero))

            if self._totals_may_differ():
                self._only_if(is_leader, publish_total, "total")
            else:
                publish_total()

        self._only_if(compare(build, "slt", thread, group_count, "has_partial"), reduce_partials, "gather")
        build.op("gpu.barrier")
        total = build.value("memref.load", type, buffer, slot_zero)
        if is_repeated:  # the next round must not overwrite the total before every thread has read it
            build.op("gpu.barrier")
        return total

    def _totals_may_differ(self) -> bool:
        """Unless the groups are a power of two in number, only the first lane's is whole. mlir-opt stores them all."""
        known = known_sizes(self._op, "block")
        return known is None or _has_odd_groups(math.prod(known))

    def _place_in_block(self) -> tuple[Value, Value]:
        """The thread's linear id, and the number of threads."""
        build = self._build
        width, height, depth, x, y, z = (
            build.value("arith.index_cast", ir.I32, read_id(build, name, dimension), hint=f"{hint}_{dimension}")
            for name, hint in (("block_dim", "size"), ("thread_id", "id"))
            for dimension in "xyz"
        )
        row = build.like("arith.addi", build.like("arith.muli", z, height, hint="rows_below"), y, hint="row")
        row_start = build.like("arith.muli", row, width, hint="row_start")
        plane = build.like("arith.muli", width, height, hint="plane")
        thread = build.like("arith.addi", row_start, x, hint="thread")
        return thread, build.like("arith.muli", plane, depth, hint="threads")

    def _reduce_group(self, value: Value, lane_count: Value) -> Value:
        """The first lane gets the result."""
        full = self._numbers[GROUP_SIZE]

        def with_some_lanes() -> Sequence[Value]:
            total = value
            for offset in _OFFSETS:
                other, has_partner = self._trade(total, offset, lane_count)
                total = self._combine_if(has_partner, total, other)
            return [total]

        def with_all_lanes() -> Sequence[Value]:
            total = value
            for offset in _OFFSETS:
                total = self._combine(total, self._trade(total, offset, full)[0])
            return [total]

        is_short = compare(self._build, "slt", lane_count, full, "is_short")
        return self._branch(is_short, with_some_lanes, with_all_lanes, ("short", "full", "reduced"))[0]

    def _trade(self, value: Value, offset: int, width: Value) -> Sequence[Value]:
        return shuffle(self._build, "xor", value, self._numbers[offset], width, hint=f"other{offset}")

    def _combine_if(self, condition: Value, own: Value, other: Value) -> Value:
        hints = ("combine", "keep", "combined")
        return self._branch(condition, lambda: [self._combine(own, other)], lambda: [own], hints)[0]

    def _combine(self, own: Value, other: Value) -> Value:
        build = self._build
        if reduction := self._op.enum("op"):
            return combined(build, reduction, own, other, hint="so_far")
        start, rest = build.block, self._split("yielded")
        copy = Cloner().region(self._op.regions[0])
        for argument, value in zip(copy.entry.arguments, (own, other), strict=True):
            argument.replace_uses(value)
        copy.entry.set_arguments(())
        copy.entry.name = f"{HINT}body"
        blocks = build.inline_region(copy, rest)
        build.made += [op for block in blocks for op in block.ops]
        self._jump(start, blocks[0], ())
        for block in blocks:
            if (last := block.terminator).name == "gpu.yield":
                self._jump(block, rest, last.operands)
                last.erase()
        build.move_to_start(rest)
        return rest.add_argument(own.type, f"{HINT}so_far")

    def _only_if(self, condition: Value, make: Callable[[], None], hint: str) -> None:
        self._branch(condition, make, lambda: None, (hint, f"{hint}_skipped", f"{hint}_done"))

    def _branch(
        self,
        condition: Value,
        if_true: Callable[[], Sequence[Value] | None],
        if_false: Callable[[], Sequence[Value] | None],
        hints: tuple[str, str, str],
    ) -> Sequence[Value]:
        """What the side that was taken gives."""
        build = self._build
        start, rest = build.block, self._split(hints[2])
        sides = [build.block_before(rest, hint=hint) for hint in hints[:2]]
        build.move_to_end(start)
        build.op("cf.cond_br", {"condition": condition}, successors=sides)
        for side, make in zip(sides, (if_true, if_false), strict=True):
            leave = self._jump(side, rest, ())
            build.move_before(leave)
            leave.set_operands(make() or ())
        build.move_to_start(rest)
        return [rest.add_argument(type, f"{HINT}so_far") for type in leave.operand_types]

    def _split(self, hint: str) -> Block:
        assert self._build.before
        return self._build.split_block(self._build.before, hint=hint)

    def _jump(self, source: Block, target: Block, values: Sequence[Value]) -> Operation:
        self._build.move_to_end(source)
        return self._build.op("cf.br", values, successors=[target])
