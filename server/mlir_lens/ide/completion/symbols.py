"""Completes symbols, and finds the function that a call being typed names."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.ide.completion.items import Completion, Kind, matcher
from mlir_lens.ide.completion.place import Place
from mlir_lens.ide.entities import SYMBOL
from mlir_lens.interfaces.functions import known_signature
from mlir_lens.ir import Operation, Type, symbols
from mlir_lens.ir.attributes import spell_name
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.grammars.builtin_reader import BuiltinReader
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.tree.items import OpItem

LAUNCH = "gpu.launch_func"
_CALLS = {"func.call": "func.func", "llvm.call": "llvm.func", "spirv.FunctionCall": "spirv.func"}
_MOST_SYMBOLS = 200
_REFERENCE = re.compile(rf"{SYMBOL}(?:\s*::\s*{SYMBOL})*+")
_QUALIFIER = re.compile(rf"({_REFERENCE.pattern})\s*::\s*\Z")


class Call(NamedTuple):
    callee: Operation
    reference: str
    argument: int | None
    """The one that the cursor is in."""


def _tables(place: Place) -> Iterator[Operation]:
    """Where a reference is looked up. An op of an unknown dialect may be a table or not."""
    place.chunk.read_all()
    for scope in place.scope.outwards():
        if (owner := scope.region.parent) and (owner.has_trait("SymbolTable") or not owner.kind.is_registered):
            yield owner
            if owner.kind.is_registered:
                return


def _resolve(place: Place, reference: str) -> Operation | None:
    try:
        path = BuiltinReader(reference, place.chunk.context).attribute_of_class(ir.SymbolRefAttr)
    except ParseError:
        return None
    return next(filter(None, (symbols.resolve_in(table, path) for table in _tables(place))), None)


def _members(table: Operation, prefix: str = "") -> Iterator[tuple[str, Operation]]:
    """Those of the tables inside it too."""
    for op in (op for region in table.regions[:1] for block in region.blocks for op in block.ops):
        if (name := op.symbol_name) is not None:
            yield (reference := f"{prefix}@{spell_name(name)}"), op
            if op.has_trait("SymbolTable"):
                yield from _members(op, f"{reference}::")


def symbol_completions(place: Place) -> Iterator[Completion]:
    """Calls get functions first, and launches kernels."""
    if qualifier := _QUALIFIER.search(place.text_before):
        tables = list(filter(None, [_resolve(place, qualifier[1])]))
    else:
        tables = list(_tables(place))
    op, part, matches = place.op, place.expected.part, matcher(place.word.typed)
    is_flat = op is not None and part in op.attribute_slots and op.constraints[part].storage == "FlatSymbolRefAttr"
    typed = place.item.op if isinstance(place.item, OpItem) and place.is_in_item else None

    def rank(member: tuple[str, Operation]) -> int:
        is_function = member[1].has_trait("FunctionOpInterface")
        if op and op.name == LAUNCH:
            return 0 if is_kernel(member[1]) else 1 + is_function
        return int(op is not None and "CallOpInterface" in op.traits and not is_function)

    members = (each for table in tables for each in _members(table) if each[1] is not typed and matches(each[0]))
    fitting = sorted((each for each in members if not (is_flat and "::" in each[0])), key=rank)
    for reference, symbol in islice(fitting, _MOST_SYMBOLS):
        type = known_signature(symbol)
        yield Completion(reference, Kind.SYMBOL, f"{symbol.name} {type}" if type else symbol.name)


def callees_for(place: Place, op: OpDefinition) -> list[tuple[str, Operation]]:
    """The kernels that a launch may name, or the other functions that a call may; the last ones first."""
    if op.name != LAUNCH and op.name not in _CALLS:
        return []
    around = {scope.region.parent for scope in place.scope.outwards()}
    members = islice((each for table in _tables(place) for each in _members(table)), _MOST_SYMBOLS)
    return [
        (reference, symbol)
        for reference, symbol in members
        if symbol not in around
        and (is_kernel(symbol) if op.name == LAUNCH else symbol.name == _CALLS[op.name])
        and ("::" in reference) == (op.name == LAUNCH)
    ][::-1]


def parameters_of(function: Operation) -> list[tuple[str, Type]]:
    """Names, which a declaration lacks, and types. Those of an unknown op are what its header seems to declare."""
    item = function.origin
    named = item.form.regions[0].arguments if isinstance(item, OpItem) and item.form.regions else ()
    declared = [(item.names[slot], type) for slot, type in named] if isinstance(item, OpItem) else []
    if (type := known_signature(function)) is None:
        return declared
    return [(declared[at][0] if at < len(declared) else "", input) for at, input in enumerate(type.inputs)]


def call_at(place: Place) -> Call | None:
    """The arguments follow the callee's name, or `args` in a launch."""
    state, (tokens, openers) = place.expected.op, place.tokens
    if state is None or not tokens:
        return None
    is_launch = state.kind.name == LAUNCH
    if not (is_launch or "CallOpInterface" in state.kind.traits or (place.op is None and "call" in state.kind.name)):
        return None
    reference = _REFERENCE.search(place.chunk.text, tokens[0].start, place.word.span.start)
    if reference is None or (callee := _resolve(place, reference[0])) is None:
        return None
    argument = None
    if openers and openers[0].text == "(":
        before = place.chunk.text[reference.end() : openers[0].start].strip()
        if before.endswith("args") if is_launch else not before:
            argument = sum(each.text == "," and each.depth == 1 for each in tokens if each.start > openers[0].start)
    return Call(callee, reference[0], argument)
