"""Bufferizes structured control flow."""

from collections.abc import Iterable, Iterator, Sequence

from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Block, MemRefType, Operation, Value
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.folds.constants import splat_of
from mlir_lens.passes.folds.memref import number_of
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.transforms.bufferize.buffers import Bufferizer
from mlir_lens.passes.transforms.bufferize.flow import Flow
from mlir_lens.passes.transforms.bufferize.in_place import Decisions
from mlir_lens.passes.transforms.bufferize.model import (
    Alias,
    Bufferizable,
    DestinationStyle,
    Model,
    Use,
    is_tensor,
    owner_of,
    parent_of,
    tensor_uses,
)
from mlir_lens.passes.transforms.bufferize.ops.cf import block_argument_type
from mlir_lens.passes.transforms.canonicalize.shaped import set_groups

dialect = Dialect("scf")

_LOOP_SPACES = "init_arg and yielded value bufferize to inconsistent memory spaces"
_BOUNDS = 3
"""The operands of `scf.for` before its initial values."""


class Choice(Model):
    """It runs one of its regions once, and its results are what that yields."""

    has_branches = True

    def is_writable(self, value: Value, flow: Flow) -> bool:
        return True

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        if isinstance(value.owner, Block):
            return block_argument_type(value, build)
        ends = [block.terminator for region in value.owner.regions for block in region.blocks]
        types = [build.buffer_type(end.operands[value.index]) for end in ends if not end.successors]
        cases = "then/else branches" if value.owner.name == "scf.if" else "switch cases"
        return (
            build.common_type(value, types, f"inconsistent memory space on {cases}")
            if types
            else build.unknown_type(value)
        )

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        arguments = [each for region in op.regions for block in region.blocks for each in block.arguments]
        build.retype([*op.results, *arguments])


class Yield(Model):
    def receivers(self, op: Operation) -> Sequence[Value]:
        """A value for each operand, which has the type that it must have."""
        parent = parent_of(op)
        if op.name == "scf.condition":
            return [op.operands[0], *parent.results]
        return parent.regions[0].entry.arguments if parent.name == "scf.while" else parent.results

    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        parent = parent_of(use.op)
        if not isinstance(flow.model(parent), Choice):
            return ()
        is_certain = sum(len(region.blocks) for region in parent.regions) == 1
        return [Alias(parent.results[use.at], is_certain=is_certain)]

    def must_be_in_place(self, use: Use) -> bool:
        return True

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        receivers = self.receivers(op)
        types = {use: build.buffer_type(receivers[use.at]) for use in tensor_uses(op)}
        for use, type in types.items():
            use.set(build.buffer_as(use.value, type))


class Loop(Model):
    """It writes to the buffers that it carries, so its body may."""

    def writes(self, use: Use, flow: Flow) -> bool:
        return True

    def is_writable(self, value: Value, flow: Flow) -> bool:
        return True


def _hands_back(flow: Flow, arguments: Sequence[Value], yielded: Sequence[Value], at: int) -> bool:
    return at < min(len(arguments), len(yielded)) and flow.equivalents.are_together(arguments[at], yielded[at])


def _check_handed_back(terminator: Operation, arguments: Sequence[Value], flow: Flow, skipped: int = 0) -> None:
    for use in () if flow.options.allow_return_allocs_from_loops else tensor_uses(terminator):
        if not _hands_back(flow, arguments, terminator.operands[skipped:], at := use.at - skipped):
            what = "Condition arg" if skipped else "Yield operand"
            raise PassError(terminator, f"{what} #{at} is not equivalent to the corresponding iter bbArg")


def _shared_with_others(terminator: Operation, arguments: Sequence[Value], decisions: Decisions) -> Iterator[Use]:
    """The yielded values that the next iteration could not write to without harm."""
    loop, kept = parent_of(terminator), set[Value]()
    for use in tensor_uses(terminator):
        members = decisions.sharing.members(use.value)
        others = [each for each in members if each not in arguments[use.at : use.at + 1]]
        is_foreign = any(each in arguments or not is_defined_in(each, loop) for each in others)
        if is_foreign or members[0] in kept or not decisions.is_writable(use.value):
            yield use
        else:
            kept.add(members[0])


class For(Loop):
    def _carried(self, op: Operation) -> tuple[Sequence[Value], Operation]:
        body = op.regions[0].entry
        return body.arguments[1:], body.terminator

    def reads(self, use: Use, flow: Flow) -> bool:
        first, end = map(splat_of, use.op.operands[:2])
        is_run = first is not None and end is not None and first < end
        if is_run and first is not None and first < 0 and "unsignedCmp" in use.op.attributes:
            return True
        return not is_run or flow.is_read(self._carried(use.op)[0][use.at - _BOUNDS])

    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        arguments, terminator = self._carried(use.op)
        is_same = _hands_back(flow, arguments, terminator.operands, use.at - _BOUNDS)
        return [Alias(use.op.results[use.at - _BOUNDS], is_same, is_same)]

    def check(self, op: Operation, decisions: Decisions) -> None:
        arguments, terminator = self._carried(op)
        _check_handed_back(terminator, arguments, decisions.flow)

    def further_copies(self, op: Operation, decisions: Decisions) -> Iterable[Use]:
        arguments, terminator = self._carried(op)
        return _shared_with_others(terminator, arguments, decisions)

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        arguments, terminator = self._carried(op := owner_of(value))
        if value.raw_owner is op:
            return build.buffer_type(arguments[value.index])
        at = value.index - 1
        return build.carried_type(value, [op.operands[_BOUNDS + at]], [terminator.operands[at]], _LOOP_SPACES)

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        for use in tensor_uses(op):
            use.set(build.buffer_as(use.value, build.buffer_type(op.results[use.at - _BOUNDS])))
        build.retype([*op.results, *op.regions[0].entry.arguments])


class While(Loop):
    def _hands_back(self, op: Operation, at: int, flow: Flow) -> bool:
        before, after = (region.entry for region in op.regions)
        is_passed_on = _hands_back(flow, before.arguments, before.terminator.operands[1:], at)
        return is_passed_on and _hands_back(flow, after.arguments, after.terminator.operands, at)

    def aliases(self, use: Use, flow: Flow) -> Sequence[Alias]:
        if use.at >= len(use.op.results) or not is_tensor(use.op.results[use.at]):
            return ()
        is_same = self._hands_back(use.op, use.at, flow)
        return [Alias(use.op.results[use.at], is_same, is_same)]

    def check(self, op: Operation, decisions: Decisions) -> None:
        for region, skipped in zip(op.regions, (1, 0), strict=True):
            _check_handed_back(region.entry.terminator, region.entry.arguments, decisions.flow, skipped)

    def further_copies(self, op: Operation, decisions: Decisions) -> Iterable[Use]:
        before, after = (region.entry for region in op.regions)
        yield from (
            use for use in tensor_uses(before.terminator) if not self._hands_back(op, use.at - 1, decisions.flow)
        )
        if any(map(decisions.is_written, filter(is_tensor, before.arguments))):
            yield from _shared_with_others(after.terminator, after.arguments, decisions)

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        op = owner_of(value)
        before, after = (region.entry for region in op.regions)
        if value.raw_owner is not before:
            return build.buffer_type(before.terminator.operands[1 + value.index])
        at = value.index
        return build.carried_type(value, [op.operands[at]], [after.terminator.operands[at]], _LOOP_SPACES)

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        before, after = (region.entry for region in op.regions)
        for use in tensor_uses(op):
            use.set(build.buffer_as(use.value, build.buffer_type(before.arguments[use.at])))
        build.retype([*op.results, *before.arguments, *after.arguments])


class Forall(DestinationStyle):
    def is_writable(self, value: Value, flow: Flow) -> bool:
        return True

    def repeats(self, op: Operation) -> bool:
        parts = ("LowerBound", "UpperBound", "Step")
        lists = (mixed(op.integers(f"static{part}"), op.operand_group(f"dynamic{part}")) for part in parts)
        bounds = zip(*(map(number_of, each) for each in lists), strict=True)
        return any(first is None or end is None or step is None or first + step < end for first, end, step in bounds)

    def is_parallel(self, op: Operation) -> bool:
        return self.repeats(op)

    def buffer_type(self, value: Value, build: Bufferizer) -> MemRefType:
        op = owner_of(value)
        siblings = op.results if value.raw_owner is op else op.regions[0].entry.arguments
        return build.buffer_type(op.operands[value.index - len(siblings)])

    def bufferize(self, op: Operation, build: Bufferizer) -> None:
        body, rank = op.regions[0].entry, len(op.integers("staticStep"))
        build.keep_on_buffers(op, self.destinations(op))
        build.move_to_start(body)
        for argument, buffer in zip(body.arguments[rank:], op.operand_group("outputs"), strict=True):
            argument.replace_uses(build.tensor_of(buffer, argument.type))
        body.set_arguments(body.arguments[:rank])
        set_groups(op, outputs=())


class InParallel(Model):
    def repeats(self, op: Operation) -> bool:
        return False


dialect.implements(Bufferizable, "scf.if", "scf.index_switch", "scf.execute_region")(Choice())
dialect.implements(Bufferizable, "scf.yield", "scf.condition")(Yield())
dialect.implements(Bufferizable, "scf.for")(For())
dialect.implements(Bufferizable, "scf.while")(While())
dialect.implements(Bufferizable, "scf.forall")(Forall())
dialect.implements(Bufferizable, "scf.forall.in_parallel")(InParallel())
