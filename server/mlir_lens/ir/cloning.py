"""Deep copies of ops and regions."""

from collections.abc import Callable

from mlir_lens.ir.core import Block, Operation, Region, StandIn, Value


class Cloner:
    """Copies keep their names and origins. Fill `values` first to have the copies use other values."""

    def __init__(self, has_body: Callable[[Operation], bool] = lambda op: True) -> None:
        """The copy of an op for which `has_body` is false gets empty regions."""
        self.values: dict[Value, Value] = {}
        self.blocks: dict[Block, Block] = {}
        self.ops: dict[Operation, Operation] = {}
        self._has_body = has_body
        self._unbound: list[tuple[Operation, Operation]] = []

    def op(self, op: Operation) -> Operation:
        """The copy is in no block."""
        copy = self._op(op)
        self._bind()
        return copy

    def region(self, region: Region) -> Region:
        copy = self._region(region)
        self._bind()
        return copy

    def value(self, value: Value) -> Value:
        if isinstance(value, StandIn):
            return StandIn(value.type, value.name, self.value(value.real) if value.real else None)
        if value.raw_owner is None:
            return self.values.setdefault(value, Value(value.type, value.name))
        return self.values.get(value, value)

    def _op(self, op: Operation) -> Operation:
        has_body = bool(op.regions) and self._has_body(op)
        regions = [self._region(region) if has_body else Region() for region in op.regions]
        copy = self.ops[op] = Operation(op.kind, (), op.result_types, op.attributes, regions)
        copy.origin, copy.location, copy.is_opaque = op.origin, op.location, op.is_opaque
        self._map(op.results, copy.results)
        self._unbound.append((op, copy))
        return copy

    def _region(self, region: Region) -> Region:
        for block in region.blocks:
            copy = self.blocks[block] = Block(block.argument_types, block.name)
            copy.origin = block.origin
            self._map(block.arguments, copy.arguments)
            for op in block.ops:
                copy.insert(self._op(op))
        return Region(self.blocks[block] for block in region.blocks)

    def _map(self, originals: tuple[Value, ...], copies: tuple[Value, ...]) -> None:
        for original, copy in zip(originals, copies, strict=True):
            copy.name = original.name
            self.values[original] = copy

    def _bind(self) -> None:
        """Afterwards, since a use may come before its definition."""
        for op, copy in self._unbound:
            copy.set_operands(map(self.value, op.operands))
            copy.successors = tuple(self.blocks.get(block, block) for block in op.successors)
        self._unbound.clear()
