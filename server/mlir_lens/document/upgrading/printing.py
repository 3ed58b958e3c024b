"""Prints a converted op with the names that the text has, and without the insides of the regions that it keeps."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cached_property

from mlir_lens.checks.retired.rules import BODY
from mlir_lens.ir import Block, Operation, Region, Show, Value
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.rewriter import is_named
from mlir_lens.syntax.grammars.cursor import SUFFIX
from mlir_lens.syntax.printing.printer import Printer
from mlir_lens.syntax.tree.items import OpItem

_NAME = re.compile(rf"%{SUFFIX}")


class FreshNames:
    """A new value gets a name that the text has nowhere, not even in a CHECK line."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._given: dict[Value, str] = {}
        self._counts: Counter[str] = Counter()

    @cached_property
    def _taken(self) -> set[str]:
        return set(_NAME.findall(self._text))

    def value(self, value: Value) -> str:
        if is_named(value):
            return value.name
        if value not in self._given:
            name = wanted = self._wanted(value)
            while name in self._taken:
                self._counts[wanted] += 1
                name = f"{wanted}_{self._counts[wanted]}"
            self._taken.add(name)
            self._given[value] = name
        return self._given[value]

    @staticmethod
    def _wanted(value: Value) -> str:
        op = value.defining_op
        word = value.name.removeprefix(HINT) or (op.name.rpartition(".")[2] if op else "arg")
        item = op.origin if op else None
        base = item.names[0] if isinstance(item, OpItem) and item.form.result_counts else "%0"
        return f"%{word}" if base[1].isdigit() else f"{base}_{word}"

    def block(self, block: Block) -> str:
        return block.name if block.name.startswith("^") else "^bb0"


class HeaderPrinter(Printer):
    def __init__(self, naming: FreshNames, show: Show, indent: str, *, is_generic: bool) -> None:
        super().__init__(naming, is_generic=is_generic, show=show)
        self.indent = indent
        self._kept: Collection[Region] = ()

    def text_of(self, op: Operation, kept: Collection[Region] = (), *, is_bare: bool = False) -> str:
        """`BODY` stands in each `kept` region. `is_bare`: without its dialect. Unused new results get no names."""
        self._kept, self.default_dialect = kept, op.kind.dialect if is_bare else ""
        if any(result.is_used or is_named(result) for result in op.results):
            self.op(op)
        else:
            self.op_without_results(op)
        return self.take_text()

    def region(
        self, region: Region, *, entry_arguments: bool = True, terminators: bool = True, empty_entry: bool = False
    ) -> None:
        if region in self._kept:
            self.write(f"{{{BODY}}}")
        else:
            super().region(region, entry_arguments=entry_arguments, terminators=terminators, empty_entry=empty_entry)
