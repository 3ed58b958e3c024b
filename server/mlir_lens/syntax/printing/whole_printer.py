"""Prints a whole program as mlir-opt does: with values numbered afresh, and aliases at the top."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby

from mlir_lens import ir
from mlir_lens.ir import Block, Interned, Operation, Region, Value
from mlir_lens.ir.hooks import Hook
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef
from mlir_lens.syntax.printing.printer import Printer

ResultNames: Hook[Callable[[Operation], Sequence[str]]] = Hook()
"""The names, without `%`, that mlir-opt gives the results. A run of one name is a group."""
AliasName: Hook[Callable[[ir.Type | ir.Attribute], str | None]] = Hook()
"""By type or attribute: the stem of the alias that mlir-opt prints for an instance."""

_ILLEGAL_IN_NAME = re.compile(r"[^A-Za-z0-9$._-]")


class Numbering:
    """A region's values come before those of the regions inside it. Sibling regions reuse their numbers."""

    def __init__(self, root: Operation, *, is_generic: bool) -> None:
        self._is_generic = is_generic
        self._names: dict[Value | Block, str] = {}
        self._counts: Counter[str] = Counter()
        self._name_results(root, set())
        self._name_regions(list(root.regions), set())

    def value(self, value: Value) -> str:
        return self._names.get(value.defined, value.name)

    def block(self, block: Block) -> str:
        return self._names[block]

    def _next(self, counter: str) -> int:
        self._counts[counter] += 1
        return self._counts[counter] - 1

    def _name_regions(self, regions: list[Region], taken: set[str]) -> None:
        counts = self._counts
        for region in reversed(regions):
            if not self._is_generic:
                self._counts = counts.copy()
            inner: list[Region] = []
            added: set[str] = set()
            for at, block in enumerate(region.blocks):
                self._names[block] = f"^bb{at}"
                for argument in block.arguments:
                    self._names[argument] = f"%{self._next('value')}" if at else f"%arg{self._next('argument')}"
                for op in block.ops:
                    added.update(self._name_results(op, taken))
                    inner += op.regions
            self._name_regions(inner, taken)
            taken -= added

    def _name_results(self, op: Operation, taken: set[str]) -> list[str]:
        suggest = None if self._is_generic else ResultNames.of(op.kind)
        hints = suggest(op) if suggest else ()
        if op.results and len(hints) == len(op.results):
            runs = [(self._unique(hint, taken), len(list(run))) for hint, run in groupby(hints)]
            names = [name if count == 1 else f"{name}#{at}" for name, count in runs for at in range(count)]
            self._names.update(zip(op.results, names, strict=True))
            return [name for name, _ in runs]
        if op.results:
            stem = f"%{self._next('value')}"
            for result in op.results:
                self._names[result] = stem if len(op.results) == 1 else f"{stem}#{result.index}"
        return []

    def _unique(self, hint: str, taken: set[str]) -> str:
        name = stem = "%" + _ILLEGAL_IN_NAME.sub("_", hint)
        while name in taken:
            name = f"{stem}_{self._next('clash')}"
        taken.add(name)
        return name


class _Aliases:
    def __init__(self) -> None:
        self.definitions: list[str] = []
        self._texts: dict[Interned, str] = {}
        self._counts: Counter[str] = Counter()

    def show(self, value: Interned) -> str:
        if value not in self._texts:
            text = value.render_at_any_depth(self.show)
            if stem := _alias_stem(value):
                name = f"{'!' if isinstance(value, ir.Type) else '#'}{stem}{self._counts[stem] or ''}"
                self._counts[stem] += 1
                self.definitions.append(f"{name} = {text}\n")
                text = name
            self._texts[value] = text
        return self._texts[value]


def _alias_stem(value: Interned) -> str | None:
    if isinstance(value, ir.DialectType | ir.DialectAttr) and isinstance(value.definition, AttrOrTypeDef):
        name = value.definition.hook(AliasName)
        return name(value) if name else None
    return "map" if isinstance(value, ir.AffineMapAttr) else "set" if isinstance(value, ir.IntegerSetAttr) else None


def print_program(
    root: Operation,
    *,
    is_generic: bool = False,
    has_aliases: bool = True,
    make_printer: Callable[..., Printer] = Printer,
) -> str:
    aliases = _Aliases()
    naming = Numbering(root, is_generic=is_generic)
    printer = make_printer(naming, is_generic=is_generic, show=aliases.show if has_aliases else str)
    printer.op(root)
    return "".join(aliases.definitions) + printer.take_text() + "\n"
