"""What can take the place of a value whose definition goes."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterator
from itertools import count

from mlir_lens.document.scopes import as_guess
from mlir_lens.ir import Block, Value
from mlir_lens.reducer.brackets import Row, bracketed, position_of, rows_in
from mlir_lens.reducer.changes import Change
from mlir_lens.reducer.program import Program, WrittenOp
from mlir_lens.reducer.value_types import ValueTypes
from mlir_lens.syntax.tree.items import Body
from mlir_lens.text.edits import Edit


class StandIns:
    def __init__(self, program: Program, types: ValueTypes, *, may_guess: bool) -> None:
        types.learn(program)
        self.program, self._types = program, types
        self.may_guess = may_guess
        """Whether the test parses the syntax that we do not know, and so can judge what we cannot."""
        self._by_type: dict[Block, defaultdict[Hashable, list[Value]]] = {}
        self._definitions: dict[WrittenOp | None, Counter[str]] = {}

    def type_of(self, value: Value) -> str | None:
        return found if isinstance(found := self._types.class_of(self.program, value), str) else None

    def arguments_of(self, block: Block) -> list[Value]:
        """With those that the header of an unknown op seems to declare."""
        owner = block.region.raw_parent if block.region else None
        if not isinstance(body := block.origin, Body) or owner is None or not owner.is_opaque:
            return list(block.raw_arguments)
        scopes = (chunk.scopes[body] for chunk in self.program.chunks if body in chunk.scopes)
        written = self.program.ops[owner]
        outer = {use.value.name for use in written.operands if use.value.raw_owner or as_guess(use.value)}
        return [guess for scope in scopes for name, guess in (scope.guesses or {}).items() if name not in outer]

    def earlier(self, value: Value, place: WrittenOp, gone: Container[WrittenOp] = ()) -> Value | None:
        """The first value of that type that can be used at `place`."""
        kind = self._types.class_of(self.program, value)
        for block, limit in reversed(list(_blocks_visible_at(place))):
            for other in self._values_in(block)[kind]:
                owner = self.program.ops.get(other.raw_owner)  # type: ignore[arg-type]  # a block gives None
                if owner and limit is not None and owner.span.start >= limit:
                    break
                if owner not in gone:
                    return other
        return None

    def _values_in(self, block: Block) -> defaultdict[Hashable, list[Value]]:
        if block not in self._by_type:
            found = self._by_type[block] = defaultdict(list)
            for value in (*self.arguments_of(block), *(result for op in block.raw_ops() for result in op.results)):
                if value.name:
                    found[self._types.class_of(self.program, value)].append(value)
        return self._by_type[block]

    def name_for(self, value: Value, place: WrittenOp) -> str:
        """For a definition that moves outwards: its own name, unless its function defines that more than once."""
        scope = next((outer for outer in place.outwards() if outer.is_function), None)
        if scope not in self._definitions:
            ops = list(scope.walk() if scope else self.program.ops.values())
            blocks = [block for each in ops for region in each.op.regions for block in region.raw_blocks]
            values = [result for each in ops for result in each.op.results]
            values += (argument for block in blocks for argument in self.arguments_of(block))
            self._definitions[scope] = Counter(each.name for each in values)
        defined = self._definitions[scope]
        if defined[value.name] <= 1 and "#" not in value.name:
            return value.name
        base = re.sub(r"^%(?=\d)", "%v", value.name.replace("#", "_"))
        name = next(new for number in count(1) if (new := f"{base}_{number}") not in defined)
        defined[name] = 1
        return name

    def as_arguments(self, values: list[Value], place: WrittenOp) -> Change | None:
        """Makes them arguments of the function around `place`, if nothing calls that."""
        program = self.program
        function = next((outer for outer in place.outwards() if outer.is_function and outer is not place), None)
        types = [type for value in values if (type := self.type_of(value))]
        if not function or program.referrers(function) or len(types) < len(values):
            return None
        if not (signature := signature_row(function)):
            return None
        names = [self.name_for(value, place) for value in values]
        change: Change = [edit for pair in zip(values, names, strict=True) for edit in program.renaming(*pair)]
        declared = ", ".join(f"{name}: {type}" for name, type in zip(names, types, strict=True))
        if not function.is_generic:
            return [*change, bracketed(signature[1]).appending(declared)]
        change.append(bracketed(signature[1]).appending(", ".join(types)))
        label = program.label(function.op.regions[0].raw_blocks[0])
        if label is None:
            first = function.children[0].span.start
            return [*change, Edit(first, first, f"^entry({declared}): ")]
        if label.row[1].text == "(":
            return [*change, bracketed(label.row[1]).appending(declared)]
        return [*change, Edit(label.row[0].end, label.row[0].end, f"({declared})")]

    def placeholder(self, value: Value, name: str) -> str | None:
        """An op that gives such a value from nothing. It needs no dialect that the text lacks."""
        type = self.type_of(value)
        return type and f"{name} = builtin.unrealized_conversion_cast to {type}"


def _blocks_visible_at(place: WrittenOp) -> Iterator[tuple[Block, int | None]]:
    """From the inside, each with the offset at which its values stop being visible."""
    for written in place.outwards():
        if (block := written.op.block) is None or block.region is None:
            return
        yield block, written.span.start
        if (entry := block.region.raw_blocks[0]) is not block:
            yield entry, None
        parent = written.parent
        if parent and (parent.op.has_trait("IsIsolatedFromAbove") or not parent.op.kind.is_registered):
            return


def signature_row(function: WrittenOp) -> Row | None:
    """From the token before its parameters."""
    if function.is_generic:
        rows = (row[at + 1 :] for row in rows_in(function.row) if (at := position_of("function_type", row)) is not None)
    else:
        rows = (function.row[at:] for at, piece in enumerate(function.row) if piece.text[0] == "@")
    row = next(rows, ())
    return row if len(row) > 1 and row[1].text == "(" else None
