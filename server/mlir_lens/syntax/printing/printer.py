"""Prints ops, in their custom or generic form."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from mlir_lens import ir
from mlir_lens.ir import Attribute, Block, Operation, Region, Show, Type, Value
from mlir_lens.ir.attributes import quote, spell_dictionary, spell_name, spell_scalar
from mlir_lens.ir.kinds import NO_ATTRIBUTES, UNREGISTERED_PROPERTIES

_Item = TypeVar("_Item")


class Unprintable(Exception):
    """The custom form cannot say the op, which is then printed in generic form. No region has been written yet."""


class Naming(Protocol):
    def value(self, value: Value) -> str:
        """As a use spells it: `%sum`, `%pair#1`."""

    def block(self, block: Block) -> str: ...


class SourceNaming:
    """The names that the values and blocks already have."""

    def value(self, value: Value) -> str:
        return value.name or "%0"

    def block(self, block: Block) -> str:
        return block.name or "^bb0"


def spell_result_names(names: Sequence[str]) -> str:
    """`%a, %pair:2` for `%a`, `%pair#0` and `%pair#1`."""
    counts = Counter(name.partition("#")[0] for name in names)
    return ", ".join(stem if count == 1 else f"{stem}:{count}" for stem, count in counts.items())


def spell_stripped(value: Type | Attribute, show: Show) -> str:
    """As a format writes it: without the name that the definition already gives."""
    if isinstance(value, ir.DenseArrayAttr):
        return f"[{', '.join(spell_scalar(each, value.element) for each in value.values)}]"
    if isinstance(value, ir.DialectType | ir.DialectAttr) and not _is_aliased(value, show):
        return value.definition.spell_body(value.parameters, show).lstrip(" ") or show(value)
    return show(value)


def _is_aliased(value: ir.Interned, show: Show) -> bool:
    text = show(value)
    return "<" not in text and "." not in text


def _predecessors(region: Region) -> Mapping[Block, list[Block]]:
    """One for each edge."""
    sources = defaultdict(list)
    for block in region.blocks:
        for successor in block.last.successors if block.last else ():
            sources[successor].append(block)
    return sources


def _spell_predecessors(names: Sequence[str]) -> str:
    if len(names) < 2:
        return f"pred: {names[0]}" if names else "no predecessors"
    return f"{len(names)} preds: {', '.join(names)}"


class Printer:
    def __init__(self, naming: Naming, *, is_generic: bool = False, show: Show = str) -> None:
        self.naming = naming
        self.is_generic = is_generic
        self.show = show
        self.indent = ""
        self.indent_step = "  "
        self.default_dialect = "builtin"
        self.is_as_upstream = False
        """Labels list their predecessors, and an empty part of an op leaves its space."""
        self._owes_space = False
        self._pieces: list[str] = []

    def take_text(self) -> str:
        text, self._pieces = "".join(self._pieces), []
        return text

    def write(self, text: str) -> None:
        if text:
            self._pieces.append(f" {text}" if self._owes_space and not text[0].isspace() else text)
            self._owes_space = False

    def newline(self) -> None:
        self.write("\n" + self.indent)

    def spaced(self, space: str, step: Callable[["Printer", Operation], None], op: Operation) -> None:
        """`space` goes before what `step` writes, unless that is nothing or starts with a space itself."""
        start = len(self._pieces)
        step(self, op)
        if len(self._pieces) == start:
            self._owes_space |= self.is_as_upstream and bool(space)
        elif not self._pieces[start][0].isspace():
            would_fuse = start and self._pieces[start - 1][-1].isalnum() and self._pieces[start][0].isalnum()
            self._pieces[start] = (" " if would_fuse else space) + self._pieces[start]

    def separated(self, items: Iterable[_Item], write: Callable[[_Item], object]) -> None:
        for at, item in enumerate(items):
            self.write(", " if at else "")
            write(item)

    # Parts, as text

    def name(self, value: Value) -> str:
        return self.naming.value(value)

    def names(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.naming.value, values))

    def shown(self, items: Iterable[Type | Attribute]) -> str:
        return ", ".join(map(self.show, items))

    def stripped(self, value: Type | Attribute) -> str:
        return spell_stripped(value, self.show)

    def argument(self, value: Value, attributes: Mapping[str, Attribute] = NO_ATTRIBUTES) -> str:
        """`%x: f32 {...}`"""
        dictionary = " " + spell_dictionary(sorted(attributes.items()), self.show) if attributes else ""
        return f"{self.name(value)}: {self.show(value.type)}{dictionary}"

    def assignments(self, arguments: Iterable[Value], values: Iterable[Value]) -> str:
        """`%a = %x, %b = %y`"""
        return ", ".join(
            f"{self.name(left)} = {self.name(right)}" for left, right in zip(arguments, values, strict=False)
        )

    @staticmethod
    def symbol(name: str) -> str:
        return "@" + spell_name(name)

    # Parts, written

    def value(self, value: Value) -> None:
        self.write(self.naming.value(value))

    def type(self, type: Type) -> None:
        self.write(self.show(type))

    def function_type(self, inputs: Iterable[Type], results: Iterable[Type]) -> None:
        self.type(ir.FunctionType(tuple(inputs), tuple(results)))

    def successor(self, block: Block, operands: Sequence[Value] = ()) -> None:
        self.write(self.naming.block(block))
        if operands:
            self.write(f"({self.names(operands)} : {self.shown(value.type for value in operands)})")

    def attributes(self, op: Operation, *elided: str, keyword: bool = False) -> None:
        """` {...}`, without the attributes named and those that have their default."""
        implied = op.kind.implied
        shown = [entry for entry in op.attributes.items() if entry[0] not in elided]
        self.dictionary({name: value for name, value in shown if value is not implied.get(name)}, keyword=keyword)

    def dictionary(self, entries: Mapping[str, Attribute], *, keyword: bool = False) -> None:
        if entries:
            self.write(f"{' attributes' if keyword else ''} {spell_dictionary(sorted(entries.items()), self.show)}")

    def region(
        self, region: Region, *, entry_arguments: bool = True, terminators: bool = True, empty_entry: bool = False
    ) -> None:
        """`entry_arguments`: whether they are not named already. `empty_entry`: label an entry with no ops."""
        self.write("{")
        sources = _predecessors(region) if self.is_as_upstream and len(region.blocks) > 1 else None
        for at, block in enumerate(region.blocks):
            ops = block.ops
            if at or (entry_arguments and block.arguments) or (empty_entry and not ops):
                self.label(block)
            if at and sources is not None:
                self.write(f"  // {_spell_predecessors([self.naming.block(each) for each in sources[block]])}")
            if not at and not terminators and ops and ops[-1].has_trait("IsTerminator"):
                ops.pop()
            outer, self.indent = self.indent, self.indent + self.indent_step
            for op in ops:
                self.line(op)
            self.indent = outer
        self.end_region(region)

    def label(self, block: Block) -> None:
        self.newline()
        arguments = f"({', '.join(map(self.argument, block.arguments))})" if block.arguments else ""
        self.write(f"{self.naming.block(block)}{arguments}:")

    def line(self, op: Operation) -> None:
        self.newline()
        self.op(op)

    def end_region(self, region: Region) -> None:
        self.newline()
        self.write("}")

    # Ops

    def op(self, op: Operation) -> None:
        if op.results:
            self.write(f"{spell_result_names([self.name(result) for result in op.results])} = ")
        self.op_without_results(op)

    def op_without_results(self, op: Operation) -> None:
        kind = op.kind
        if self.is_generic or kind.printer is None:
            self.generic(op)
            return
        is_implied = kind.dialect == self.default_dialect and kind.name.count(".") == 1
        start = len(self._pieces)
        self.write(kind.name.partition(".")[2] if is_implied else kind.name)
        outer, self.default_dialect = self.default_dialect, kind.default_dialect
        try:
            kind.printer(self, op)
        except Unprintable:
            del self._pieces[start:]
            self.default_dialect, self._owes_space = outer, False
            self.generic(op)
        self.default_dialect = outer

    def generic(self, op: Operation) -> None:
        """The op after its results."""
        self.write(f"{quote(op.name)}({self.names(op.operands)})")
        if op.successors:
            self.write(f"[{', '.join(map(self.naming.block, op.successors))}]")
        inherent = {name: value for name, value in op.attributes.items() if name in op.kind.inherent}
        if properties := op.attributes.get(UNREGISTERED_PROPERTIES) or (inherent and ir.DictionaryAttr.of(inherent)):
            self.write(f" <{self.show(properties)}>")
        if op.regions:
            self.write(" (")
            self.separated(op.regions, lambda region: self.region(region, empty_entry=True))
            self.write(")")
        self.dictionary({name: value for name, value in op.attributes.items() if name and name not in inherent})
        self.write(" : ")
        self.function_type(op.operand_types, op.result_types)
