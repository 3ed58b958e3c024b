"""mem2reg. The modules named after dialects say which of their ops take part."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from mlir_lens.ir import Block, Operation, Value
from mlir_lens.ir.dominance import is_graph_region
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.mem2reg.merges import Flow
from mlir_lens.passes.transforms.mem2reg.slots import Slot, SlotOf, Use, UseOf
from mlir_lens.syntax.context import context_of


@dataclass(frozen=True)
class Options:
    region_simplify: bool = True
    """It changes nothing, in mlir-opt either."""


def _uses_of(slot: Slot, allocation: Operation) -> dict[Operation, Use] | None:
    """None if one of them needs the memory."""
    assert allocation.block
    uses: dict[Operation, Use] = {}
    pending = list(slot.address.raw_users)
    for op in pending:
        if op in uses:
            continue
        answer = None if op.is_opaque else UseOf.of(op.kind)
        use = answer(op, slot) if answer else None
        if use is None or op.block is None or op.block.region is not allocation.block.region:
            return None
        uses[op] = use
        if not use.read:
            pending += (user for result in op.results for user in result.raw_users)
    # An access that has a second name for the slot among its operands would still need it.
    is_aliased = (use.read or use.write for op, use in uses.items() if any(_is_alias(x, uses) for x in op.operands))
    return None if any(is_aliased) else uses


def _is_alias(value: Value, uses: dict[Operation, Use]) -> bool:
    return isinstance(owner := value.raw_owner, Operation) and owner in uses and not uses[owner].read


class _Promotion:
    def __init__(self, build: Rewriter, flow: Flow, slot: Slot, uses: dict[Operation, Use]) -> None:
        self._build, self._flow, self._slot, self._uses = build, flow, slot, uses
        self._accesses: dict[Block, list[Operation]] = defaultdict(list)
        for op in sorted(uses, key=lambda op: op.order):
            if op.block and (uses[op].read or uses[op].write):
                self._accesses[op.block].append(op)
        self._held: dict[Block, Value | None] = {}
        """At the end of each block, or so far. None is what the slot holds at first."""
        self._unwritten = cache(self._make_unwritten)

    def merges(self) -> list[Block]:
        writing = {block for block, ops in self._accesses.items() if any(self._uses[op].write for op in ops)}
        reading = [block for block, ops in self._accesses.items() if self._uses[ops[0]].needs_the_value]
        return self._flow.merges(writing, reading)

    def _make_unwritten(self) -> Value:
        with self._build.excursion():
            assert self._slot.address.block
            self._build.move_to_start(self._slot.address.block)
            return self._slot.unwritten(self._build)

    def _held_in(self, block: Block) -> Value | None:
        path: list[Block] = []
        while block not in self._held and block in self._flow.dominator:
            path.append(block)
            block = self._flow.dominator[block]
        value = self._held.get(block)
        self._held.update(dict.fromkeys(path, value))
        return value

    def _rewrite(self, block: Block, reporting: list[Use]) -> None:
        def held() -> Value:
            return self._held_in(block) or self._unwritten()

        for op in self._accesses[block]:
            self._build.start(op)
            if read := self._uses[op].read:
                read(self._build, held)
            if write := self._uses[op].write:
                self._held[block] = value = write(self._build, held)
                for report in filter(None, (use.report for use in reporting)):
                    report(self._build, value)

    def run(self, merges: list[Block]) -> None:
        flow, build = self._flow, self._build
        self._held.update((block, block.add_argument(self._slot.type)) for block in merges)
        reporting = [use for use in self._uses.values() if use.report]
        for block in sorted(self._accesses, key=lambda block: flow.rank.get(block, len(flow.rank))):
            self._rewrite(block, reporting)
        for block in merges:
            for edge in flow.edges[block]:
                assert edge.branch.block
                edge.redirect(block, [*edge.passed, self._held_in(edge.branch.block) or self._unwritten()])
        for op, use in self._uses.items():
            if use.replace:
                build.start(op)
                use.replace(build)
            op.erase()


@defines_pass("mem2reg", options=Options)
def promote_memory(root: Operation, options: Options) -> None:
    """Keep what a stack slot holds in values and block arguments, where it is only loaded and stored."""
    build, flow_of = Rewriter(context_of(root)), cache(Flow)

    def promote(op: Operation) -> bool:
        region, find = op.block and op.block.region, SlotOf.of(op.kind)
        slot = find(op) if find else None
        if not (slot and region) or is_graph_region(region) or (uses := _uses_of(slot, op)) is None:
            return False
        if len(region.blocks) > 1 and any(block.last and block.last.is_opaque for block in region.blocks):
            return False  # it is not known where that leads
        promotion = _Promotion(build, flow := flow_of(region), slot, uses)
        merges = promotion.merges()
        if not all(edge.is_editable for block in merges for edge in flow.edges[block]):
            return False
        promotion.run(merges)
        op.erase()
        return True

    # A slot whose address was held by another may be free once that one is gone.
    pending = [op for op in root.walk() if not op.is_opaque and SlotOf.of(op.kind)]
    while len(left := [op for op in pending if not promote(op)]) < len(pending):
        pending = left
