"""Which values have the same type, also where their ops are in a syntax that we do not know.

MLIR's parser takes the types of an op's operands and results from the op's own text. So if two ops differ only in their
names, the values at the same place in them have the same type.
"""

from collections.abc import Hashable

from mlir_lens import ir
from mlir_lens.ir import Value
from mlir_lens.reducer.brackets import Piece, position_of, result_types
from mlir_lens.reducer.program import Program, WrittenOp


class ValueTypes:
    """It remembers what earlier versions of the text have shown. A class is its type's spelling, if that is known."""

    def __init__(self) -> None:
        self._parents: dict[Hashable, Hashable] = {}
        self._places: dict[Value, Hashable] = {}

    def learn(self, program: Program) -> None:
        self._places = {}
        for written in program.ops.values():
            form = _form_of(written) if written.op.is_opaque and not written.item.bodies else None
            for at, use in enumerate(written.operands):
                if form:
                    self._note(program, use.value, (form, "operand", at))
                elif use.stated is not ir.UNKNOWN and use.value.type is ir.UNKNOWN:
                    self._note(program, use.value, program.spelling(use.stated))
            for result in written.op.results if form else ():
                self._note(program, result, (form, "result", result.index))
            stated = result_types(written.row) if form else None
            if stated and len(stated.elements) == len(written.op.results) == 1:
                self._note(program, written.op.result, program.text[slice(*stated.elements[0])])

    def _note(self, program: Program, value: Value, place: Hashable) -> None:
        known = self._places.setdefault(value, place) if value.type is ir.UNKNOWN else program.spelling(value.type)
        one, other = self._root(known), self._root(place)
        if one != other and not (isinstance(one, str) and isinstance(other, str)):
            self._parents.update({other: one} if isinstance(one, str) else {one: other})

    def _root(self, place: Hashable) -> Hashable:
        root = place
        while root in self._parents:
            root = self._parents[root]
        if root != place:
            self._parents[place] = root
        return root

    def class_of(self, program: Program, value: Value) -> Hashable:
        if value.type is not ir.UNKNOWN:
            return program.spelling(value.type)
        return self._root(self._places.get(value, value))


def _form_of(written: WrittenOp) -> str:
    """Its text without names and location, and without attributes where it states types besides them."""
    row, states_types = written.row, position_of(":", written.row) is not None

    def spelt(piece: Piece) -> str:
        return "%" if piece.text[0] == "%" else f"{piece.text}{' '.join(map(spelt, piece.inner))};"

    row = row[:-2] if len(row) > 2 and row[-2].text == "loc" else row
    return " ".join(spelt(piece) for piece in row if not (states_types and piece.text == "{"))
