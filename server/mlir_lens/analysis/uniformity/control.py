"""The rules for control flow: regions, branches and loops."""

from collections.abc import Hashable, Iterable, Sequence

from mlir_lens import ir
from mlir_lens.analysis.control_flow import Edge
from mlir_lens.analysis.program import Program, ops_in, owner_of, place_in_text
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.analysis.uniformity.divergence import differing, unknown
from mlir_lens.analysis.uniformity.graph import Branches, Choice, Node, Reach, Rule, Use, use, uses
from mlir_lens.analysis.uniformity.runs import Runs
from mlir_lens.interfaces import loops
from mlir_lens.interfaces.branches import CarriedValues, SuccessorOperands
from mlir_lens.interfaces.kernels import is_call, launches_its_body
from mlir_lens.interfaces.loops import AffineBound, Running, RunsRegions, is_return
from mlir_lens.interfaces.threads import MappedTo
from mlir_lens.ir import Block, Operation, Region, Value, dominance
from mlir_lens.syntax.context import context_of


def _ends(regions: Iterable[Region]) -> list[Operation]:
    """The terminators that hand control back to the op around them."""
    lasts = (block.raw_last for region in regions for block in region.blocks)
    return [last for last in lasts if last and not last.successors and not is_return(last)]


def returns_of(function: Operation) -> list[Operation]:
    is_anywhere = loops.ReturnsFromRegions.of(function.kind)
    lasts = ops_in(function) if is_anywhere else (block.raw_last for block in function.regions[0].blocks)
    return [last for last in lasts if last and is_return(last)]


def _values_in(*bounds: Value | AffineBound | int) -> list[Value]:
    groups = (bound.operands if isinstance(bound, AffineBound) else [bound] for bound in bounds)
    return [each for group in groups for each in group if isinstance(each, Value)]


def _passed(ends: Iterable[Operation], index: int) -> list[tuple[Value, Operation]]:
    return [(end.operands[index], end) for end in ends if index < len(end.operands)]


class Control:
    def __init__(self, program: Program, ranges: Ranges, runs: Runs) -> None:
        self._program, self._ranges, self._runs = program, ranges, runs

    def _identity(self, value: Value) -> Hashable:
        """Equal constants are one value."""
        op = self._program.definition(value)
        return (op.attributes.get("value"), value.type) if op and op.has_trait("ConstantLike") else value

    def merged(self, passed: Sequence[tuple[Value, Operation]], choices: Iterable[Node]) -> Rule:
        """One of several values, each with the op that passes it on. The choices count if the values differ."""
        do_differ = len({self._identity(value) for value, _ in passed}) > 1
        return Rule([*(choices if do_differ else ()), *(use(value, user) for value, user in passed)])

    def use(self, node: Use) -> Rule:
        program, value = self._program, node.value.defined
        defined, used = program.block_of(value), node.block
        if defined is None or defined.region is None:
            return Rule(own=unknown(value, "cannot be read"))
        home = program.home(used)
        if home and launches_its_body(home) and program.home(defined) is not home:
            return Rule()  # the host has computed it
        if len(defined.region.blocks) == 1 or self._identity(value) is not value:
            return Rule([value])
        while used and used.region is not defined.region:
            used = owner.block if (owner := owner_of(used)) else None
        return Rule([value, *self._choices(program.flow(defined.region).loop_exits(defined, used) if used else ())])

    @staticmethod
    def _choices(blocks: Iterable[Block]) -> list[Node]:
        return [Choice(block.raw_last) for block in blocks if block.raw_last and len(block.raw_last.successors) > 1]

    def branches(self, block: Block) -> Rule:
        if block.region is None or len(block.region.blocks) == 1:
            return Rule()
        sources = [source for source, _ in self._program.flow(block.region).controllers(block)]
        return Rule([*self._choices(sources), *map(Branches, sources)])

    def reach(self, block: Block) -> Rule:
        owner = owner_of(block)
        if owner is None or owner.block is None or owner is self._program.home(block):
            return Rule([Branches(block)])
        return Rule([Branches(block), Choice(owner), Reach(owner.block)])

    def choice(self, op: Operation) -> Rule:
        if not self._program.is_valid(op):
            return Rule(own=unknown(op, "cannot be read"))
        if loops.has_unknown_condition(op):
            return Rule(own=unknown(op))
        running, condition = RunsRegions.of(op.kind), loops.condition_of(op)
        if running is Running.ONCE or is_call(op):
            return Rule()
        if isinstance(condition, ir.IntegerSetAttr):
            return (self._runs.condition(op, condition) or Rule(uses(op))) if self._ranges.holds(op) is None else Rule()
        if op.successors or running is Running.ONE_REGION:
            return Rule(uses(op, [condition] if condition else op.operands[:1]))
        if loop := loops.counting_of(op):
            if (trips := self._ranges.trips(op)) and trips.only is not None:
                return Rule()
            return self._runs.trips(op, loop) or Rule(uses(op, _values_in(loop.first, loop.end, loop.step)))
        if running is Running.WHILE:
            return Rule([use(value, end) for value, end in _passed(_ends(op.regions[:1]), 0)])
        return Rule(own=unknown(op))

    def _carried(self, loop: Operation, index: int) -> list[tuple[Value, Operation]]:
        initial = carried(loop).initial if (carried := CarriedValues.of(loop.kind)) else loop.operands
        return [(initial[index], loop), *_passed(_ends(loop.regions[-1:]), index)]

    def result(self, op: Operation, index: int) -> Rule:
        """Of a valid op with regions."""
        if loops.counting_of(op):
            return self.merged(self._carried(op, index), [Choice(op)])
        if (running := RunsRegions.of(op.kind)) is None or loops.has_unknown_condition(op):
            return Rule(own=unknown(op))
        if running is Running.WHILE:
            return Rule([Choice(op), *(use(*each) for each in _passed(_ends(op.regions[:1]), index + 1))])
        ends = _ends(op.regions)
        return self.merged(_passed(ends, index), [Choice(op), *(Branches(end.block) for end in ends if end.block)])

    def region_argument(self, op: Operation, argument: Value) -> Rule:
        """Of a valid op that is no function or launch."""
        index = argument.index
        if loop := loops.counting_of(op):
            if index == 0:
                return Rule(uses(op, _values_in(loop.first, loop.step)))
            return self.merged(self._carried(op, index - 1), ())
        if RunsRegions.of(op.kind) is Running.WHILE:
            is_first = argument.raw_owner is op.regions[0].entry
            return self.merged(self._carried(op, index) if is_first else _passed(_ends(op.regions[:1]), index + 1), ())
        mapping = op.optional_attr("mapping", ir.ArrayAttr) if "mapping" in op.kind.inherent else None
        mapped = mapping.items[index] if mapping and index < len(mapping.items) else None
        level = context_of(op).hook(MappedTo, f"#{mapped.name}") if isinstance(mapped, ir.DialectAttr) else None
        return Rule(own=unknown(op)) if level is None else Rule(uses(op), differing(level, argument))

    def block_argument(self, block: Block, argument: Value) -> Rule:
        """Of a block that branches lead to."""
        assert block.region
        flow = self._program.flow(block.region)
        inputs: list[Node] = []
        # Threads that enter a loop do not meet those that go round it.
        groups: dict[bool, dict[Hashable, list[Edge]]] = {False: {}, True: {}}
        for edge in flow.arrivals.get(block, ()):
            branch = edge.source.raw_last
            assert branch
            forwarded = SuccessorOperands.of(branch.kind) if self._program.is_valid(branch) else None
            if forwarded is None or argument.index >= len(passed := forwarded(branch, edge.number)):
                return Rule(own=unknown(branch))
            inputs.append(Use(passed[argument.index], block))
            is_back_edge = dominance.block_dominates(block, edge.source)
            groups[is_back_edge].setdefault(self._identity(passed[argument.index]), []).append(edge)
        for by_value in groups.values():
            inputs += self._choices(flow.deciding_blocks(block, by_value.values())) if len(by_value) > 1 else ()
        return Rule(inputs) if inputs else Rule(own=unknown(argument, "is passed by no branch"))


def early_returns(program: Program, function: Operation, op: Operation) -> list[Operation]:
    """Those before `op` that leave the function from inside a region."""
    returns = program.ops_that(function, is_return) if loops.ReturnsFromRegions.of(function.kind) else []
    return [each for each in returns if each.raw_parent is not function and place_in_text(each) < place_in_text(op)]
