"""Lets an op that no pass has touched be again exactly what it was before it was converted."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.sealing import unsealed


class Snapshot:
    """Of an op, without the ops inside it."""

    def __init__(self, op: Operation) -> None:
        self.op, self.block = op, op.block
        self.kind, self.attributes, self.operands, self.results = op.kind, op.attributes, op.operands, op.results
        self._operand_types = op.operand_types
        self._arguments = {block: block.arguments for region in op.regions for block in region.blocks}
        arguments = (each for group in self._arguments.values() for each in group)
        self._types = [(each, each.type) for each in (*op.results, *arguments)]

    def still_holds(self) -> bool:
        """Its operands may be other values of the same types."""
        op = self.op
        return (
            op.block is not None
            and (unsealed(op.kind), op.attributes, op.results) == (self.kind, self.attributes, self.results)
            and op.operand_types == self._operand_types
            and all(value.type is type for value, type in self._types)
        )

    def restore(self, operands: Sequence[Value]) -> None:
        op = self.op
        op.kind, op.attributes = self.kind, self.attributes
        op.set_operands(operands)
        op.set_results(self.results)
        for block, arguments in self._arguments.items():
            if not any(each.is_used for each in block.arguments if each not in arguments):
                block.set_arguments(arguments)
        for value, type in self._types:
            value.type = type


class Change(NamedTuple):
    before: Snapshot
    after: Sequence[Snapshot]
    """The ops that were made for it, and then itself, if it has stayed."""
    replacements: Sequence[Value]
    """For its results."""

    def undo(self) -> bool:
        """Unless a pass has changed what it became."""
        before, op = self.before, self.before.op
        if not all(each.still_holds() for each in self.after):
            return False
        present = {old: new for each in self.after for old, new in zip(each.operands, each.op.operands, strict=True)}
        if not all(each in present or _is_defined(each) for each in before.operands):
            return False
        made = [each.op for each in self.after if each.op is not op]
        inside = {each.op for each in self.after}
        added = [value for each in inside for value in each.results if value not in before.results]
        escaping = [value for value in added if not inside.issuperset(value.raw_users)]
        if op.block is None:
            if (
                op.regions
                or not made
                or not made[-1].block
                or not set(escaping) <= set(self.replacements) <= set(added)
            ):
                return False
            made[-1].block.insert(op, made[-1])
            for new, old in zip(self.replacements, before.results, strict=True):
                new.replace_uses(old)
        elif escaping:
            return False
        before.restore([present.get(each, each) for each in before.operands])
        for each in reversed(made):
            each.erase()
        return True


def _is_defined(value: Value) -> bool:
    owner = value.defined.raw_owner
    return owner.block is not None if isinstance(owner, Operation) else owner is None or value in owner.arguments
