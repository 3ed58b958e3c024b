"""Prints a whole program as mlir-opt does: with values numbered afresh, and aliases at the top."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, groupby, repeat

from mlir_lens import ir
from mlir_lens.ir import Block, Interned, Operation, Region, Value
from mlir_lens.ir.hooks import Hook
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef
from mlir_lens.syntax.printing.printer import Printer

ResultNames: Hook[Callable[[Operation], Sequence[str]]] = Hook()
"""The names, without `%`, that mlir-opt gives the results. A run of one name is a group."""
ArgumentNames: Hook[Callable[[Operation], Sequence[str]]] = Hook()
"""Likewise for the arguments of the entry block of its region."""
AliasName: Hook[Callable[[ir.Type | ir.Attribute], str | None]] = Hook()
"""By type or attribute: the stem of the alias that mlir-opt prints for an instance."""

_ILLEGAL_IN_NAME = re.compile(r"[^A-Za-z0-9$._-]")
_MARK = re.compile(r"\0(\d+)\0")


def _group_names(op: Operation) -> Sequence[str]:
    """Those of an op that declares several results, unless it names them in its own way."""
    groups = op.kind.results.all
    if len(groups) < 2 or op.is_opaque or op.has_trait("OpAsmOpInterface"):
        return ()
    return [group.name for group in groups if group.name.isidentifier() for _ in op.result_group(group.name)]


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
            hints = self._argument_hints(region)
            for at, block in enumerate(region.blocks):
                self._names[block] = f"^bb{at}"
                for argument, hint in zip(block.arguments, chain(() if at else hints, repeat("")), strict=False):
                    if hint:
                        added.add(name := self._unique(hint, taken))
                    else:
                        name = f"%{self._next('value')}" if at else f"%arg{self._next('argument')}"
                    self._names[argument] = name
                for op in block.ops:
                    added.update(self._name_results(op, taken))
                    inner += op.regions
            self._name_regions(inner, taken)
            taken -= added

    def _argument_hints(self, region: Region) -> Sequence[str]:
        op = region.raw_parent
        suggest = ArgumentNames.of(op.kind) if op and not op.is_opaque and not self._is_generic else None
        return suggest(op) if op and suggest else ()

    def _name_results(self, op: Operation, taken: set[str]) -> list[str]:
        hints = () if self._is_generic or not op.results else (ResultNames.of(op.kind) or _group_names)(op)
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
    """mlir-opt orders and numbers them by depth, kind and stem. Until all are known, the text has marks for them."""

    def __init__(self) -> None:
        self._found: list[tuple[int, bool, str, int, str]] = []
        """The depth, whether it is a type, the stem, the number in its mark, and the text."""
        self._shown: dict[Interned, tuple[str, int]] = {}
        self._deepest_part = 0

    def show(self, value: Interned) -> str:
        outer = self._deepest_part
        if value not in self._shown:
            self._deepest_part = 0
            text, stem = value.render_at_any_depth(self.show), _alias_stem(value)
            depth = self._deepest_part + bool(stem or self._deepest_part)
            if stem:
                is_type, number = isinstance(value, ir.Type), len(self._found)
                self._found.append((depth, is_type, stem, number, text))
                text = f"{'!' if is_type else '#'}\0{number}\0"
            self._shown[value] = text, depth
        text, depth = self._shown[value]
        self._deepest_part = max(outer, depth)
        return text

    def defined_in(self, text: str, framed: Callable[[str], str]) -> str:
        names, lines, counts = {}, [], Counter[str]()
        for _, is_type, stem, number, meaning in sorted(self._found):
            names[number] = f"{stem}{counts[stem] or ''}"
            counts[stem] += 1
            lines.append(f"{'!' if is_type else '#'}{names[number]} = {meaning}\n")
        whole = framed("".join(lines) + text)
        return _MARK.sub(lambda mark: names[int(mark[1])], whole) if names else whole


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
    framed: Callable[[str], str] = str,
) -> str:
    """`framed` adds lines around the whole text, which may name the aliases too."""
    aliases = _Aliases()
    naming = Numbering(root, is_generic=is_generic)
    printer = make_printer(naming, is_generic=is_generic, show=aliases.show if has_aliases else str)
    printer.is_as_upstream = True
    printer.op(root)
    return aliases.defined_in(printer.take_text() + "\n", framed)
