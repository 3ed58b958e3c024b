"""Answers a question by following what it depends on backwards, so that it costs only that much."""

from collections import defaultdict, deque
from functools import reduce
from itertools import islice

from mlir_lens.analysis.calls import sites_in
from mlir_lens.analysis.kernels import is_device_code
from mlir_lens.analysis.program import Program, is_home
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.analysis.uniformity.control import Control, early_returns, returns_of
from mlir_lens.analysis.uniformity.data import Data
from mlir_lens.analysis.uniformity.divergence import UNIFORM, Divergence, unknown
from mlir_lens.analysis.uniformity.graph import Branches, Choice, Node, Reach, Returned, Rule, Use, use
from mlir_lens.analysis.uniformity.runs import Runs
from mlir_lens.interfaces.kernels import is_call
from mlir_lens.interfaces.threads import Level, Varies, intrinsic_name, variation_of
from mlir_lens.ir import Block, Operation, Unknowable, Value

_MOST_NODES = 2_000
"""What one question may visit. What lies further away is unknown."""
_DEEPEST_CALL = 12
_MOST_OPS_SEARCHED_FOR_CALLS = 5_000
_UNKNOWN = Divergence(bound=Level.LANE)


class Uniformity:
    def __init__(self, program: Program, ranges: Ranges, most_nodes: int = _MOST_NODES) -> None:
        self._program, self._ranges, self._most_nodes = program, ranges, most_nodes
        runs = Runs(program, ranges)
        self._control, self._data = Control(program, ranges, runs), Data(program, ranges, runs)
        self._solved: dict[Node, Divergence] = {}
        self._entered: list[Operation] = []
        self._calls: dict[Operation, dict[Operation, list[Operation]]] = {}

    def of(self, node: Node) -> Divergence:
        """In terms of the arguments of its function."""
        solved = self._solved
        if node in solved:
            return solved[node]
        found: dict[Node, Divergence] = {}
        dependents: defaultdict[Node, list[tuple[Node, Level]]] = defaultdict(list)
        queue = deque([node])
        while queue and len(found) < self._most_nodes:
            if (current := queue.popleft()) in found:
                continue
            rule = self._rule(current)
            divergence = rule.own
            for source, cap in rule.edges():
                if source in solved:
                    divergence = divergence.joined(solved[source], cap)
                else:
                    dependents[source].append((current, cap))
                    queue.append(source)
            found[current] = divergence
        unvisited = [each for each in queue if each not in found]
        found.update(dict.fromkeys(unvisited, _UNKNOWN))
        changed = deque(each for each, divergence in found.items() if divergence is not UNIFORM)
        while changed:
            source = changed.popleft()
            for dependent, cap in dependents.get(source, ()):
                if (divergence := found[dependent].joined(found[source], cap)) is not found[dependent]:
                    found[dependent] = divergence
                    changed.append(dependent)
        for each in unvisited:
            found.pop(each, None)
        solved.update(found)
        return found[node]

    def reach(self, op: Operation) -> Divergence:
        """How threads differ in whether they run it, and how often."""
        home = self._program.home(op.block)
        ops = (op, *(early_returns(self._program, home, op) if home else ()))
        return reduce(Divergence.joined, (self.of(Reach(each.block)) for each in ops if each.block), UNIFORM)

    def as_called(self, divergence: Divergence, call: Operation) -> Divergence:
        """From the terms of the callee to those of the caller."""
        found = divergence._replace(parameters=frozenset())
        for passed, cap in self._passed(divergence, call):
            found = found.joined(self.of(passed), cap)
        return found

    def in_context(self, divergence: Divergence, depth: int = _DEEPEST_CALL) -> Divergence:
        """With what the calls in its module pass for the arguments that it depends on."""
        found = divergence._replace(parameters=frozenset())
        for parameter, cap in divergence.ordered_parameters():
            function = self._program.entered(parameter)
            calls = self._calls_of(function) if function and function not in self._entered and depth else []
            if not (function and calls):
                found = found.joined(unknown(parameter, "is up to the caller"), cap)
                continue
            self._entered.append(function)
            for call in calls:
                passed = self.of(use(call.operands[parameter.index], call))
                found = found.joined(self.in_context(passed, depth // 2), cap)
            self._entered.pop()
        return found

    def _calls_of(self, function: Operation) -> list[Operation]:
        """Those in device code. In a large module there is no time to find them."""
        if (module := function.raw_parent) is None:
            return []
        if module not in self._calls:
            is_large = next(islice(module.walk(), _MOST_OPS_SEARCHED_FOR_CALLS, None), None)
            self._calls[module] = {} if is_large else sites_in(module, self._program)
        calls = ((op, self._program.home(op.block)) for op in self._calls[module].get(function, ()))
        return [op for op, home in calls if home and is_device_code(home)]

    @staticmethod
    def _passed(divergence: Divergence, call: Operation) -> list[tuple[Node, Level]]:
        operands = call.operands
        return [
            (use(operands[each.index], call), cap)
            for each, cap in divergence.ordered_parameters()
            if each.index < len(operands)
        ]

    def _rule(self, node: Node) -> Rule:
        control = self._control
        try:
            match node:
                case Value():
                    return self._value(node)
                case Use():
                    return control.use(node)
                case Choice(op):
                    return control.choice(op)
                case Branches(block):
                    return control.branches(block)
                case Reach(block):
                    return control.reach(block)
                case Returned(function, index):
                    ends = [end for end in returns_of(function) if index < len(end.operands)]
                    reaches = (Reach(end.block) for end in ends if end.block)
                    return control.merged([(end.operands[index], end) for end in ends], reaches)
        except Unknowable:
            return Rule(own=_UNKNOWN)

    def _value(self, value: Value) -> Rule:
        program, owner = self._program, value.raw_owner
        if op := program.definition(value):
            if is_call(op) and not (intrinsic_name(op) or variation_of(op, value.index, self._ranges.known)):
                return self._call(op, value.index)
            has_flow = op.regions and not Varies.of(op.kind)
            return self._control.result(op, value.index) if has_flow else self._data.result(op, value)
        if op := program.entered(value):
            return self._data.parameter(op, value) if is_home(op) else self._control.region_argument(op, value)
        if isinstance(owner, Block) and owner.region and owner is not owner.region.entry:
            return self._control.block_argument(owner, value)
        if isinstance(owner, Operation):
            return Rule(own=unknown(owner, "cannot be read" if owner.kind.is_registered else "is not known"))
        return Rule(own=unknown(value, "belongs to an op that cannot be read"))

    def _call(self, call: Operation, index: int) -> Rule:
        callee = self._program.callee(call)
        if callee is None and _calls_a_math_library(call):
            return Rule([use(operand, call) for operand in call.operands])
        if callee is None or callee in self._entered or len(self._entered) >= _DEEPEST_CALL:
            return Rule(own=unknown(call, "calls a function that is not followed"))
        self._entered.append(callee)
        try:
            returned = self.of(Returned(callee, index))
        finally:
            self._entered.pop()
        passed = self._passed(returned, call)
        return Rule(
            [node for node, cap in passed if cap is Level.LANE],
            returned._replace(parameters=frozenset()),
            [node for node, cap in passed if cap is Level.SUBGROUP],
        )


def _calls_a_math_library(call: Operation) -> bool:
    return str(call.attributes.get("callee")).startswith(("@__nv_", "@__ocml_"))
