"""Reduces TableGen's C++ predicates to terms. What is not understood becomes `["unchecked"]`."""

import re
from collections.abc import Collection
from functools import cache
from typing import Any

from lark import Lark, LarkError, Token, Transformer, Tree, v_args

from mlir_lens.catalog.importer.records import Names, Record, class_name, enum_width, short_name
from mlir_lens.catalog.schema import Term

UNCHECKED: Term = ["unchecked"]
_CONTEXT = ("$builder", "$ctxt", ["context"])
_CONVERSIONS = {"cast", "static_cast", "cast_or_null", "cast_if_present", "ArrayRef", "StringRef"}


@cache
def _grammar() -> Lark:
    return Lark.open("predicate.lark", rel_to=__file__, parser="lalr")


@cache
def _parse(code: str) -> Tree[Token] | None:
    try:
        return _grammar().parse(code)
    except LarkError:
        return None


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower().removeprefix("get_")


def _replace(term: Term, old: str, new: Term) -> Term:
    if isinstance(term, list):
        return [term[0], *(_replace(part, old, new) for part in term[1:])]
    return new if term == old else term


def connect(connective: str, parts: list[Term]) -> Term:
    """`and` or `or`, flattened and without neutral parts."""
    neutral = connective == "and"
    flat: list[Term] = []
    for part in parts:
        for piece in part[1:] if isinstance(part, list) and part[0] == connective else [part]:
            if piece is not neutral and piece not in flat:
                flat.append(piece)
    return [connective, *flat] if len(flat) > 1 else flat[0] if flat else neutral


@v_args(inline=True)
class _Reducer(Transformer[Token, Term]):
    def __init__(self, names: Names, namespace: str, parts: Collection[str]) -> None:
        super().__init__()
        self._names, self._namespace = names, namespace
        self._getters = {f"get{part.replace('_', '')}".lower(): part for part in parts}

    def start(self, term: Term) -> Term:
        return term

    def conditional(self, *parts: Term) -> Term:
        return ["if", *parts]

    def disjunction(self, *parts: Term) -> Term:
        return connect("or", list(parts))

    def conjunction(self, *parts: Term) -> Term:
        return connect("and", list(parts))

    def binary(self, left: Term, operator: Token, right: Term) -> Term:
        return [str(operator), left, right]

    def negation(self, term: Term) -> Term:
        return ["not", term]

    def complement(self, term: Term) -> Term:
        return ["~", term]

    def number(self, digits: Token) -> int:
        return int(digits.rstrip("uUlL"), 16 if digits.startswith("0x") else 10)

    def negative(self, digits: Token) -> int:
        return -self.number(digits)

    def string(self, literal: Token) -> str:
        return literal[1:-1]

    def variable(self, name: Token) -> str:
        return "$" + name[1:].removeprefix("_")

    def name(self, name: Token) -> Term:
        literals = {"true": True, "false": False, "nullptr": None, "nullopt": None}
        if short_name(name) in literals:
            return literals[short_name(name)]
        if "::" not in name:
            return f"${name}"
        keyword = self._names.enum_keyword(name)
        return UNCHECKED if keyword is None else keyword

    def arguments(self, *terms: Term) -> list[Term]:
        return [term for term in terms if term not in _CONTEXT]

    def braces(self, *terms: Term) -> Term:
        return ["list", *terms]

    def index(self, items: Term, at: Term) -> Term:
        return ["at", items, at]

    def field(self, subject: Term, name: Token) -> Term:
        return f"${name}" if subject == ["properties"] else UNCHECKED

    def function(self, head: Token, body: Term) -> Term:
        parameters = re.findall(r"(\w+)\s*[,)]", head)
        return ["function", f"${parameters[0]}", body] if len(parameters) == 1 else UNCHECKED

    def applied(self, function: Term, arguments: list[Term]) -> Term:
        return UNCHECKED if function == UNCHECKED else _replace(function[2], function[1], arguments[0])

    def functor(self, name: Token, arguments: list[Term]) -> Term:
        return ["==", *arguments] if "equal_to" in name else UNCHECKED

    def braced_call(self, name: Token, items: Term) -> Term:
        return self.call(name, [items])

    def method(self, subject: Term, name: Token, arguments: list[Term]) -> Term:
        if name == "getContext":
            return ["context"]
        return self.call(name, arguments if subject in _CONTEXT else [subject, *arguments])

    def call(self, spelling: Token, arguments: list[Term]) -> Term:
        path, _, template = spelling.removesuffix(">").partition("<")
        name = short_name(path)
        if name in _CONVERSIONS and len(arguments) == 1:
            return arguments[0]
        if name in ("isa", "isa_and_nonnull", "isa_and_present", "hasTrait", "hasPromiseOrImplementsInterface"):
            return connect("or", [self._instance_test(arguments[0], class_) for class_ in template.split(",")])
        if name in ("all_of", "any_of") and isinstance(arguments[-1], list) and arguments[-1][0] == "function":
            _, parameter, body = arguments[-1]
            return [name[:3], arguments[0], _replace(body, parameter, "$item")]
        if name in ("get", "getLiteral") or (name == "getType" and template):
            return self._construction(template or path.rpartition("::")[0], arguments)
        if not arguments and name.lower() in self._getters:
            return ["accessor", f"${self._getters[name.lower()]}"]
        return UNCHECKED if template else [_snake_case(name), *arguments]

    def _instance_test(self, subject: Term, class_: str) -> Term:
        if definition := self._names.definition(class_, self._namespace):
            return ["isa", subject, definition]
        if enum := self._names.integer_enum(class_, self._namespace):
            values = [case["value"] for case in enum["enumerants"]]
            number = ["int", subject]
            is_case: Term = ["is_contained", ["list", *values], number]
            if enum.is_a("BitEnumBase", "BitEnumAttr"):
                is_case = ["==", ["&", number, ["~", enum["validBits"]]], 0]
            is_integer = ["is_signless_integer", ["type", subject], enum_width(enum)]
            return ["and", ["isa", subject, "IntegerAttr"], is_integer, is_case]
        return ["isa", subject, class_name(class_)]

    def _construction(self, class_: str, arguments: list[Term]) -> Term:
        if definition := self._names.definition(class_, self._namespace):
            return ["make", definition, *arguments]
        name = class_name(class_)
        if "." in name:
            return ["make", name, *arguments]
        return [_snake_case(name), *arguments] if arguments else ["named_type", name]


class Predicates:
    """Reads the C++ of one op, type or attribute. `parts` are the names that its getters give access to."""

    def __init__(self, names: Names, namespace: str = "", parts: Collection[str] = ()) -> None:
        self._reducer = _Reducer(names, namespace, parts)

    def expression(self, code: str) -> Term:
        tree = _parse(code.strip())
        return UNCHECKED if tree is None else self._reducer.transform(tree)

    def predicate(self, record: Record, substitutions: tuple[tuple[str, str], ...] = ()) -> Term:
        """Split at `and`, `or` and `not`, so that one piece we cannot read leaves the others checked."""
        children: list[Record] = record["children"] or []
        match _combiner(record):
            case "And" | "Or" as connective:
                return connect(connective.lower(), [self.predicate(child, substitutions) for child in children])
            case "Not":
                return ["not", self.predicate(children[0], substitutions)]
            case "SubstLeaves":
                return self.predicate(children[0], ((record["pattern"], record["replacement"]), *substitutions))
        code = _code(record)
        for pattern, replacement in substitutions:
            code = code.replace(pattern, replacement)
        return self.expression(code)


def _combiner(record: Record) -> str:
    kind: Any = record["kind"]
    return kind.name.removeprefix("PredCombiner") if kind else ""


def _code(record: Record) -> str:
    children = [_code(child) for child in record["children"] or ()]
    match _combiner(record):
        case "And":
            return f"({' && '.join(children) or 'true'})"
        case "Or":
            return f"({' || '.join(children) or 'false'})"
        case "Not":
            return f"!({children[0]})"
        case "SubstLeaves":
            return children[0].replace(record["pattern"], record["replacement"])
        case "Concat":
            return f"{record['prefix']}{children[0]}{record['suffix']}"
    return str(record["predExpr"])
