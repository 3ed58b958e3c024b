"""The values that pass through an op's regions: those that never vary, equal another, or are unused."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from mlir_lens.analysis.control_flow import closure
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.edges import without
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("scf")

_OPS = ("scf.for", "scf.while", "scf.if", "scf.index_switch", "scf.execute_region")


class _Flow(NamedTuple):
    """Each sender's last operands may become each receiver's last results or arguments."""

    width: int
    senders: Sequence[Operation]
    receivers: Sequence[Operation | Block]

    def sent(self) -> list[tuple[Value, ...]]:
        """For each position."""
        return list(zip(*(each.operands[len(each.operands) - self.width :] for each in self.senders), strict=True))

    def received(self) -> list[Sequence[Value]]:
        """For each receiver."""
        return [values[len(values) - self.width :] for values in map(_values_of, self.receivers)]

    def drop(self, positions: Collection[int]) -> None:
        def kept(values: Sequence[Value]) -> list[Value]:
            return without(values, {len(values) - self.width + at for at in positions})

        for sender in self.senders:
            sender.set_operands(kept(sender.operands))
        for receiver in self.receivers:
            (receiver.set_arguments if isinstance(receiver, Block) else receiver.set_results)(
                kept(_values_of(receiver))
            )


def _values_of(receiver: Operation | Block) -> Sequence[Value]:
    return receiver.arguments if isinstance(receiver, Block) else receiver.results


def _flows(op: Operation) -> list[_Flow]:
    blocks = [block for region in op.regions for block in region.blocks]
    ends = [block.terminator for block in blocks]
    if any(end.is_opaque for end in ends):
        raise Refusal
    if op.name == "scf.while":
        return [_Flow(len(op.operands), [op, ends[1]], blocks[:1]), _Flow(len(op.results), ends[:1], [blocks[1], op])]
    if op.name == "scf.for":
        return [_Flow(len(op.results), [op, *ends], [*blocks, op])]
    return [_Flow(len(op.results), [end for end in ends if end.name == "scf.yield"], [op])]


def _replace_all(pairs: Sequence[tuple[Value, Value]]) -> Kept:
    if not pairs:
        raise Refusal
    for old, new in pairs:
        old.replace_uses(new)
    return Kept.CHANGED


@dialect.implements(patterns, *_OPS)
def values_that_never_vary(op: Operation, build: Rewriter) -> Kept:
    sources: dict[Value, Sequence[Value]] = {}
    for flow in _flows(op):
        for received in flow.received():
            sources.update(zip(received, flow.sent(), strict=False))
    pairs = []
    for value in [value for value in sources if value.is_used]:
        origins = [each for each in closure([value], lambda each: sources.get(each, ())) if each not in sources]
        if len(origins) == 1 and not is_defined_in(origins[0], op):
            pairs.append((value, origins[0]))
    return _replace_all(pairs)


@dialect.implements(patterns, *_OPS)
def repeated_values(op: Operation, build: Rewriter) -> Kept:
    pairs = []
    for flow in _flows(op):
        for received in flow.received():
            firsts: dict[tuple[Value, ...], Value] = {}
            for value, sent in zip(received, flow.sent(), strict=False):
                if (first := firsts.setdefault(sent, value)) is not value and value.is_used:
                    pairs.append((value, first))
    return _replace_all(pairs)


@dialect.implements(patterns, *_OPS)
def unused_values(op: Operation, build: Rewriter) -> Kept:
    for flow in _flows(op):
        columns = enumerate(zip(*flow.received(), strict=True))
        if unused := {at for at, values in columns if not any(value.is_used for value in values)}:
            flow.drop(unused)
            return Kept.CHANGED
    raise Refusal
