"""A file in generic form. What is long gets an alias, so the text grows only as the file does."""

from collections.abc import Iterable
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.bytecode.entries import Entries
from mlir_lens.bytecode.fields import Spelled
from mlir_lens.bytecode.ops import OpReader
from mlir_lens.bytecode.resources import spell_resources
from mlir_lens.bytecode.stream import Budget
from mlir_lens.bytecode.tables import Tables
from mlir_lens.ir import Interned, Operation, Type
from mlir_lens.ir.kinds import UNREGISTERED_PROPERTIES
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.printing.printer import Printer
from mlir_lens.syntax.printing.whole_printer import Numbering

_LONGEST_INLINE = 100


class GenericText(NamedTuple):
    ops: str
    resources: str
    needs_aliases: bool
    """Whether it would be too long without them."""


class _Aliases:
    def __init__(self, budget: Budget) -> None:
        self.definitions: list[str] = []
        self.saved = 0
        """The characters that aliases have saved in the ops."""
        self._budget = budget
        self._texts: dict[Interned, str] = {}
        self._savings: dict[Interned, int] = {}

    def use(self, value: Interned) -> str:
        text = self._show(value)
        self.saved += self._savings[value]
        return text

    def _show(self, value: Interned) -> str:
        if value not in self._texts:
            text = value.render_at_any_depth(self._show)
            self._budget.spend(len(text))
            whole = len(text) + sum(self._savings.get(part, 0) for part in value.parts())
            self._budget.allow(whole)
            if len(text) > _LONGEST_INLINE:
                name = f"{'!type' if isinstance(value, Type) else '#attr'}{len(self.definitions)}"
                self.definitions.append(f"{name} = {text}\n")
                text = name
            self._texts[value] = text
            self._savings[value] = 0 if isinstance(value, Spelled) and value.gets_alias else whole - len(text)
        return self._texts[value]


class _GenericPrinter(Printer):
    def __init__(self, root: Operation, aliases: _Aliases, budget: Budget) -> None:
        super().__init__(Numbering(root, is_generic=True), is_generic=True, show=self._shown)
        self._aliases, self._budget = aliases, budget
        self._properties: Interned | None = None

    def _shown(self, value: Interned) -> str:
        return value.render(self._aliases.use) if value is self._properties else self._aliases.use(value)

    def write(self, text: str) -> None:
        self._budget.spend(len(text))
        super().write(text)

    def function_type(self, inputs: Iterable[Type], results: Iterable[Type]) -> None:
        self.write(ir.FunctionType(tuple(inputs), tuple(results)).render(self.show))

    def op(self, op: Operation) -> None:
        self._properties = op.attributes.get(UNREGISTERED_PROPERTIES)
        super().op(op)
        if op.location:
            self.write(f" {op.location}")


def generic_text(tables: Tables, context: Context) -> GenericText:
    """The context has the definitions that the file was written with."""
    entries = Entries(tables, context)
    ops = OpReader(entries).top_level()
    aliases, lines = _Aliases(entries.budget), []
    for op in ops:
        printer = _GenericPrinter(op, aliases, entries.budget)
        printer.op(op)
        lines.append(printer.take_text() + "\n")
    text = "".join(aliases.definitions + lines)
    return GenericText(text, spell_resources(entries), len(text) + aliases.saved > entries.budget.limit)
