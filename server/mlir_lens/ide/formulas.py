"""The formula of a structured op, such as `C[m, n] += A[m, k] * B[k, n]`."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_of
from mlir_lens.dialects.docs import docs_of
from mlir_lens.interfaces.structured import Structure, loop_read_by
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.affine import Dim, Symbol

_ATOM, _PREFIX = 9, 8
_BINDING = {"*": 5, "/": 5, "+": 4, "-": 4, "&": 2, "^": 2, "|": 2}
_COMPARING = 1
_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_NAMELESS = re.compile(r"%(\d.*|arg\d+|.*#\d+)?")


class _Term(NamedTuple):
    text: str
    binding: int = _ATOM

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def _own_name(value: Value) -> str | None:
    return None if not value.name.startswith("%") or _NAMELESS.fullmatch(value.name) else value.name[1:]


def operand_names(op: Operation, structure: Structure, loops: Sequence[str]) -> list[str]:
    """The source's, where they say something and cannot be mistaken; and else letters."""
    names = [_own_name(value) for value in structure.operands]
    for at, result in enumerate(op.results, len(structure.inputs)):
        is_shared = structure.operands.count(structure.operands[at]) > 1
        init = None if is_shared else names[at]
        names[at] = (init or _own_name(result)) if structure.reads(at) else (_own_name(result) or init)
    if set(names) & set(loops):
        names = [None] * len(names)

    def letter(at: int) -> str:
        name = ascii_uppercase[at] if at < len(ascii_uppercase) else f"X{at}"
        while name in names or name in loops:
            name += "'"
        return name

    return [name or letter(at) for at, name in enumerate(names)]


def _notation(op: Operation) -> str:
    return docs.notation if (docs := docs_of(op.kind)) else ""


def _literal(value: Value) -> str | None:
    constant = constant_of(value)
    if not isinstance(constant, ir.IntegerAttr | ir.FloatAttr):
        return None
    if constant.type is ir.I1:
        return "true" if constant.value else "false"
    return f"{constant.value:g}" if isinstance(constant, ir.FloatAttr) else str(constant.value)


class Formula:
    def __init__(self, structure: Structure, names: Sequence[str], loops: Sequence[str]) -> None:
        self._structure = structure
        self._loops = loops
        self._elements = [self._element(name, map) for name, map in zip(names, structure.maps, strict=True)]
        self._terms = {each: _Term(text) for each, text in zip(structure.body.arguments, self._elements, strict=False)}
        self._taken = {*names, *loops}

    def lines(self) -> list[str]:
        """What is used several times gets a line of its own, so the formula is never much longer than the body."""
        lines, body = [], self._structure.body
        for op in body.ops[:-1]:
            if len(op.results) != 1:
                continue
            term, uses = self._computed(op), sum(user.operands.count(op.result) for user in set(op.result.users))
            if uses > 1 and op.operands:
                name = self._fresh(_own_name(op.result) or "t")
                lines.append(f"{name} = {term.text}")
                term = _Term(name)
            self._terms[op.result] = term
        yielded = enumerate(body.terminator.operands, len(self._structure.inputs))
        return lines + [self._assignment(at, value) for at, value in yielded]

    def _fresh(self, name: str) -> str:
        while name in self._taken:
            name += "'"
        self._taken.add(name)
        return name

    def _element(self, name: str, map: ir.AffineMapAttr) -> str:
        def loop(identifier: Dim | Symbol) -> str:
            return self._loops[identifier.position]

        return f"{name}[{', '.join(expr.spell(loop) for expr in map.results)}]" if map.results else name

    def _assignment(self, init: int, value: Value) -> str:
        op, old = value.defining_op, self._structure.body.arguments[init : init + 1]
        if op and len(op.operands) == 2 and (operator := _notation(op)) in ("+", "*") and len(value.users) == 1:
            others = [operand for operand in op.operands if operand not in old]
            if len(others) == 1:
                return f"{self._elements[init]} {operator}= {self._term(others[0]).text}"
        return f"{self._elements[init]} = {self._term(value).text}"

    def _term(self, value: Value) -> _Term:
        if known := self._terms.get(value.defined):
            return known
        literal = _literal(value)
        return _Term(literal or _own_name(value) or value.name, _PREFIX if literal and literal[0] == "-" else _ATOM)

    def _computed(self, op: Operation) -> _Term:
        if op.is_opaque:
            return _Term(f"{op.name}(…)")
        if _literal(op.result):
            return self._term(op.result)
        if (loop := loop_read_by(op)) is not None and loop < len(self._loops):
            return _Term(self._loops[loop])
        notation, terms = _notation(op), [self._term(operand) for operand in op.operands]
        if binding := _BINDING.get(notation):
            if len(terms) == 1:
                return _Term(notation + terms[0].within(_ATOM), _PREFIX)
            left = terms[0].within(binding if binding > _BINDING["&"] else binding + 1)
            return _Term(f"{left} {notation} {terms[1].within(binding + 1)}", binding)
        if notation == "[]":
            return _Term(f"{terms[0].text}[{', '.join(term.text for term in terms[1:])}]")
        return self._comparison(op, terms) or _Term(self._call(op, notation, [term.text for term in terms]))

    def _comparison(self, op: Operation, terms: Sequence[_Term]) -> _Term | None:
        if "predicate" not in op.kind.inherent or len(terms) != 2 or not (predicate := op.enum("predicate")):
            return None
        if predicate[:-2] not in ("", "s", "o") or predicate[-2:] not in _RELATIONS:
            return _Term(f"{predicate}({terms[0].text}, {terms[1].text})")
        return _Term(f" {_RELATIONS[predicate[-2:]]} ".join(term.within(_BINDING["+"]) for term in terms), _COMPARING)

    def _call(self, op: Operation, notation: str, arguments: Sequence[str]) -> str:
        """Dots stand for what the op's attributes or regions add."""
        if callee := op.optional_attr("callee", ir.SymbolRefAttr):
            return f"{str(callee)[1:]}({', '.join(arguments)})"
        if op.has_trait("CastOpInterface") and not op.name.endswith("bitcast"):
            return f"{op.result.type}({', '.join(arguments)})"
        has_more = op.regions or op.attributes.keys() - op.kind.defaults.keys()
        return f"{notation or op.name.rpartition('.')[2]}({', '.join([*arguments, *['…'] * bool(has_more)])})"
