"""Reads what a plug-in's printer has written. A text that says something else is never shown or saved."""

from collections.abc import Callable, Iterable

from mlir_lens.api.parsers import context_read_with
from mlir_lens.api.results import checked
from mlir_lens.ir import UNKNOWN, Attribute, Block, Operation, Region, Type, Value
from mlir_lens.ir.plugins import Complaint
from mlir_lens.project.definitions import Rehearsal
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.grammars.builtin_reader import BuiltinReader
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.grammars.op_parser import Argument, OpParser, OpState, RegionSyntax
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.printing.printer import Unprintable
from mlir_lens.verifier import invariants

_SHOWN = 100
_LOOKAHEAD = 80


class _Numbers:
    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}

    def of(self, part: Value | Block | Region) -> int:
        return self._numbers.setdefault(part, len(self._numbers))

    def value(self, value: Value) -> str:
        return f"%{self.of(value)}"

    def block(self, block: Block) -> str:
        return f"^{self.of(block)}"


class TrialPrinter(Rehearsal):
    """It writes a region as its number in braces."""

    def __init__(self) -> None:
        self.numbers = _Numbers()
        super().__init__(self.numbers)
        self.named_arguments: dict[int, list[tuple[str, Type]]] = {}
        """For each region, those that stand before it."""

    def region(
        self, region: Region, *, entry_arguments: bool = True, terminators: bool = True, empty_entry: bool = False
    ) -> None:
        named = region.entry.arguments if region.blocks and not entry_arguments else ()
        self.named_arguments[number := self.numbers.of(region)] = [(self.name(each), each.type) for each in named]
        self.write(f"{{{number}}}")


class _TrialParser(OpParser):
    def region(self, arguments: Iterable[Argument] = ()) -> RegionSyntax:
        self.expect("{")
        number = self.integer()
        self.expect("}")
        return RegionSyntax(number, tuple(arguments))


def _misprint(text: str, flaw: str) -> Complaint:
    return Complaint(f"its printer writes `{text.strip()[:_SHOWN]}`, which {flaw}")


def _unreadable(text: str, error: ParseError) -> Complaint:
    return _misprint(text, f"cannot be read: {error.diagnostic.message if error.diagnostic else 'it is not known'}")


def _difference(op: Operation, state: OpState, printer: TrialPrinter) -> str | None:
    def attribute(name: str, held: Attribute | None) -> str:
        return str(op.kind.defaults.get(name) if held is None else held)

    for name in sorted(op.kind.inherent):
        if attribute(name, state.attributes.get(name)) != attribute(name, op.attributes.get(name)):
            return f"another '{name}'"
    if [(use.name, type) for use, type in state.operands] != [(printer.name(each), each.type) for each in op.operands]:
        return "other operands"
    if tuple(state.result_types) != op.result_types:
        return "other result types"
    if [each.name for each in state.successors] != list(map(printer.numbers.block, op.successors)):
        return "other successors"
    read = [(each.body, [(one.use.name, one.type) for one in each.arguments]) for each in state.regions]
    meant = [each for each in map(printer.numbers.of, op.regions) if each in printer.named_arguments]
    is_same = [each for each in read if each[0] is not None] == [
        (each, printer.named_arguments[each]) for each in meant
    ]
    return None if is_same else "other regions or arguments"


def require_same_op(op: Operation) -> None:
    """No printer is to blame for an op that does not meet its definition, or whose types are not known."""
    kind = checked(op.kind, OpDefinition)
    try:
        _read_back(op, kind)
    except Complaint:
        types = (*op.operand_types, *op.result_types)
        if UNKNOWN in types or any(invariants.attributes(op, kind)) or any(invariants.types(op, kind)):
            raise Unprintable from None
        raise


def _read_back(op: Operation, kind: OpDefinition) -> None:
    printer = TrialPrinter()
    assert kind.printer and kind.parser
    kind.printer(printer, op)
    parser = _TrialParser(text := printer.take_text(), kind.context)
    parser.named_results, state, shown = len(op.results), OpState(parser, kind, 0), op.name + text
    try:
        parser.advance(0)
        kind.parser(parser, state)
    except ParseError as error:
        raise _unreadable(shown, error) from None
    if difference := _difference(op, state, printer) or (parser.pos < len(text) and "text left over"):
        raise _misprint(shown, f"reads back with {difference}")


def require_same_values(text: str, values: object, reader: Reader, read: Callable[[Reader], object]) -> None:
    """Of a type or attribute. `reader` has just read them, so it knows the token that ends them."""
    again = BuiltinReader(f"{text} {reader.text[reader.pos : reader.pos + _LOOKAHEAD]}", context_read_with(reader))
    try:
        again.advance(0)
        found = read(again)
    except ParseError as error:
        raise _unreadable(text, error) from None
    if found != values or again.pos < len(text):
        raise _misprint(text, "reads back as something else")
