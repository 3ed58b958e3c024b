"""Values whose layout changes on the way from their definition to a use, a block, a result or another function."""

import re
from collections.abc import Iterable, Iterator

from mlir_lens.api import Finding, Operation, SourceView, Value
from mlir_lens.plugins.triton.mistakes.comparing import MISMATCH, Types, differ, differ_pairwise
from mlir_lens.plugins.triton.notation import as_shaped, shaped_type

_SYMBOL = re.compile(r'(?:public |private |nested )?(@(?:[\w$.]+|"[^"]*")) ?\(')


def _types_of(values: Iterable[Value], source: SourceView) -> Types:
    return [as_shaped(source.type(value)) for value in values]


def _results_of(op: Operation, source: SourceView) -> Types:
    if op.name == "tt.func":
        return [*map(shaped_type, source.stated(op).results or ())]
    return [*map(as_shaped, source.result_types(op))]


def _symbol_in(op: Operation, source: SourceView) -> str | None:
    found = _SYMBOL.match(source.stated(op).text)
    return found and found[1]


class FlowCheck:
    """One wrong type makes all ops around it disagree, so only the first of them is reported."""

    def __init__(self) -> None:
        self._blamed: set[Operation | Value | None] = set()
        self._functions: dict[Operation, dict[str | None, Operation]] = {}

    def blame(self, op: Operation) -> None:
        """What it defines is not compared any more."""
        self._blamed.add(op)

    def is_blamed(self, op: Operation) -> bool:
        return op in self._blamed

    def mismatches(self, op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[Finding]:
        for value, stated in zip(op.operands, operands, strict=True):
            if stated and differ(stated, as_shaped(source.type(value))):
                yield from self._wrong_use(op, value)
        match op.name:
            case "scf.yield" | "scf.condition" | "tt.return" | "ttg.warp_yield" if op.parent not in self._blamed:
                yield from _wrong_exit(op, source, operands)
            case "cf.br" | "cf.cond_br":
                arguments = _types_of((each for block in op.successors for each in block.arguments), source)
                if differ_pairwise(operands[op.name == "cf.cond_br" :], arguments):
                    yield Finding(MISMATCH, "the operands must have the layouts of the arguments that they become")
            case "tt.call":
                yield from self._wrong_call(op, source, operands, results)
            case "ttg.warp_specialize":
                yield from _wrong_captures(op, source, operands)

    def _wrong_use(self, op: Operation, value: Value) -> Iterator[Finding]:
        defined = value.defined
        owner = defined.raw_owner
        if self._blamed.isdisjoint([defined, owner if owner is None or isinstance(owner, Operation) else owner.parent]):
            self._blamed.add(defined)
            message = f"'{op.name}' takes {value.name} in another layout than it has"
            yield Finding(MISMATCH, message, notes=((value, "its layout is stated here"),))
        self.blame(op)

    def _wrong_call(self, op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[Finding]:
        if (module := op.enclosing("builtin.module")) is None or (name := _symbol_in(op, source)) is None:
            return
        if module not in self._functions:
            functions = (each for each in module.children() if each.name == "tt.func")
            self._functions[module] = {_symbol_in(each, source): each for each in functions}
        if (callee := self._functions[module].get(name)) is None or callee in self._blamed:
            return
        notes = ((callee, "its layouts are stated here"),)
        entry = [block for region in callee.regions for block in region.blocks[:1]]
        arguments = callee.operands or [each for block in entry for each in block.arguments]
        if differ_pairwise(operands, _types_of(arguments, source)):
            yield Finding(MISMATCH, f"the operands must have the layouts of the arguments of {name}", notes=notes)
        elif differ_pairwise(results, _results_of(callee, source)):
            yield Finding(MISMATCH, f"the results must have the layouts of those of {name}", notes=notes)


def _wrong_exit(op: Operation, source: SourceView, operands: Types) -> Iterator[Finding]:
    if (parent := op.parent) is None:
        return
    role, declared = "results", _results_of(parent, source)
    match op.name, parent.name:
        case ("tt.return", "tt.func") | ("ttg.warp_yield", "ttg.warp_specialize"):
            if differ_pairwise(operands, declared):
                yield Finding(MISMATCH, f"the layouts of the operands must be those of the results of '{parent.name}'")
            return
        case "scf.condition", "scf.while":
            operands = operands[1:]
        case "scf.yield", "scf.while":
            role, declared = "operands", [*map(as_shaped, source.operand_types(parent))]
        case "scf.yield", "scf.for" | "scf.if" | "scf.execute_region" | "scf.index_switch":
            pass
        case _:
            return
    if differ_pairwise(operands, declared):  # as in MLIR, the op with the regions is blamed
        message = f"'{op.name}' must give the layouts of the {role} of '{parent.name}'"
        yield Finding(MISMATCH, message, parent, notes=((op, "it gives another layout here"),))


def _wrong_captures(op: Operation, source: SourceView, operands: Types) -> Iterator[Finding]:
    """Without a definition of the op, its operands are followed by the arguments of each partition."""
    count = len(source.stated(op).types)
    if op.is_opaque and len(op.operands) == count * len(op.regions):
        for index, argument in enumerate(op.operands[count:]):
            if differ(operands[index % count], as_shaped(source.type(argument))):
                message = f"{argument.name} must have the layout of {op.operands[index % count].name}"
                yield Finding(MISMATCH, message, notes=((argument, "its layout is stated here"),))
