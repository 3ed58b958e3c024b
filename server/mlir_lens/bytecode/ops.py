"""The ops of a file. They get no definitions here, and keep their properties as an unregistered op does."""

from collections.abc import Mapping
from enum import IntEnum

from mlir_lens import ir
from mlir_lens.bytecode.entries import Entries
from mlir_lens.bytecode.fields import Fields
from mlir_lens.bytecode.properties import read_properties
from mlir_lens.bytecode.stream import BytecodeError, Stream
from mlir_lens.bytecode.tables import OpName, Section, Version
from mlir_lens.ir import Attribute, Block, Operation, Region, Value
from mlir_lens.ir.kinds import NO_ATTRIBUTES, UNREGISTERED_PROPERTIES, OpKind
from mlir_lens.syntax.limits import MAX_REGION_DEPTH


class _Has(IntEnum):
    ATTRIBUTES = 1
    RESULTS = 2
    OPERANDS = 4
    SUCCESSORS = 8
    REGIONS = 16
    USE_LIST_ORDERS = 32
    PROPERTIES = 64


class _RegionState:
    def __init__(self, values: list[Value], blocks: list[Block], depth: int) -> None:
        self.values = values
        """All that its ops can name: those of the regions around it, then its own. Each exists before it is defined."""
        self.blocks = blocks
        self.depth = depth
        self.defined = len(values)

    def define(self, stream: Stream, type: ir.Type) -> Value:
        value = stream.choose(self.values, "value", self.defined)
        value.type = type
        self.defined += 1
        return value


class OpReader:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._tables = entries.tables
        self._version = entries.tables.version
        self._kinds: dict[str, OpKind] = {}
        self._properties: dict[tuple[OpName, Stream], Attribute | None] = {}
        self._values_left = entries.tables.size
        """Each takes a byte or more, as each block does."""

    def top_level(self) -> list[Operation]:
        stream, block = self._tables.section(Section.OPS), Block()
        self._block(stream, block, _RegionState([], [], 0))
        stream.finish()
        return block.ops

    def _reserve(self, stream: Stream) -> range:
        self._values_left -= (count := stream.count())
        if self._values_left < 0:
            raise stream.damaged("there are more values and blocks than bytes")
        return range(count)

    def _region(self, stream: Stream, values: list[Value], depth: int) -> Region:
        if depth > MAX_REGION_DEPTH:
            raise BytecodeError(f"this bytecode nests regions more than {MAX_REGION_DEPTH} levels deep")
        state, outer = _RegionState(values, [Block() for _ in self._reserve(stream)], depth), len(values)
        if state.blocks:
            values += [Value(ir.UNKNOWN) for _ in self._reserve(stream)]
        for block in state.blocks:
            self._block(stream, block, state)
        if state.defined != len(values):
            raise stream.damaged("a value is never defined")
        del values[outer:]
        return Region(state.blocks)

    def _block(self, stream: Stream, block: Block, state: _RegionState) -> None:
        op_count, has_arguments = stream.flagged()
        if has_arguments:
            block.set_arguments(stream.many(lambda: self._argument(stream, state)))
            if self._version >= Version.USE_LIST_ORDERS and stream.byte():
                _skip_use_list_orders(stream, len(block.arguments))
        for _ in range(stream.count(op_count)):
            block.insert(self._op(stream, state))

    def _argument(self, stream: Stream, state: _RegionState) -> Value:
        may_lack_location = self._version >= Version.OPTIONAL_ARGUMENT_LOCATIONS
        index, has_location = stream.flagged() if may_lack_location else (stream.number(), True)
        if has_location:
            stream.choose(self._tables.attributes, "attribute")
        return state.define(stream, self._entries.type(stream, index))

    def _op(self, stream: Stream, state: _RegionState) -> Operation:
        name, parts = stream.choose(self._tables.op_names, "op name"), stream.byte()
        op = Operation(self._kinds.get(name.name) or self._kinds.setdefault(name.name, OpKind(name.name)))
        op.location = self._entries.position(stream)
        op.attributes = self._attributes(stream) if parts & _Has.ATTRIBUTES else NO_ATTRIBUTES
        if parts & _Has.PROPERTIES and (properties := self._properties_of(name, stream)):
            op.attributes = {**op.attributes, UNREGISTERED_PROPERTIES: properties}
        if parts & _Has.RESULTS:
            op.set_results(stream.many(lambda: state.define(stream, self._entries.type(stream))))
        if parts & _Has.OPERANDS:
            op.set_operands(stream.many(lambda: stream.choose(state.values, "value")))
        if parts & _Has.SUCCESSORS:
            op.successors = stream.many(lambda: stream.choose(state.blocks, "block"))
        if parts & _Has.USE_LIST_ORDERS and self._version >= Version.USE_LIST_ORDERS:
            _skip_use_list_orders(stream, len(op.results))
        if parts & _Has.REGIONS:
            op.set_regions(self._regions(stream, state))
        return op

    def _attributes(self, stream: Stream) -> Mapping[str, Attribute]:
        dictionary = self._entries.attribute(stream)
        if not isinstance(dictionary, ir.DictionaryAttr):
            raise stream.damaged("the attributes of an op are no dictionary")
        self._entries.budget.spend(10 * len(dictionary.entries))
        return dict(dictionary.entries)

    def _properties_of(self, name: OpName, stream: Stream) -> Attribute | None:
        key = name, stream.choose(self._tables.properties, "set of properties")
        if key not in self._properties:
            fields = Fields(key[1], self._entries)
            self._properties[key] = read_properties(fields, name.name) if name.was_registered else fields.attribute()
        return self._properties[key]

    def _regions(self, stream: Stream, state: _RegionState) -> list[Region]:
        count, is_isolated = stream.flagged()
        if is_isolated and self._version >= Version.NESTED_SECTIONS:
            identity, stream = stream.section()
            if identity != Section.OPS:
                raise stream.damaged("the regions of an op are in the wrong section")
        return [self._region(stream, [] if is_isolated else state.values, state.depth + 1) for _ in range(count)]


def _skip_use_list_orders(stream: Stream, value_count: int) -> None:
    """The order of a value's uses has no text."""
    for _ in range(stream.count() if value_count > 1 else 1):
        if value_count > 1:
            stream.number()
        stream.many(stream.number, stream.flagged()[0])
