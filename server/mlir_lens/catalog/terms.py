"""Evaluates the catalog's terms. What cannot be decided raises `Unknowable`, and is never an error."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import repeat
from typing import Any, Protocol, TypeVar

from mlir_lens.catalog.schema import Term
from mlir_lens.catalog.vocabulary import CLASS_TESTS, FUNCTIONS
from mlir_lens.ir import DialectAttr, DialectType, OpaqueAttr, OpaqueType, Unknowable
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.types import UnknownType

Variables = Callable[[str], Any]
Compiled = Callable[[Variables], Any]
_Answer = TypeVar("_Answer")

TermFunction: Hook[Callable[..., Any]] = Hook()
"""A function that the dialect's terms call. An op's operands and results reach it as their types."""
ClassTest: Hook[Callable[[Any], bool]] = Hook()
"""Which types or attributes belong to a class or interface that terms ask about with `isa`."""

_OPAQUE = OpaqueType, OpaqueAttr
_OF_A_DIALECT = DialectType, DialectAttr

_OPERATORS: dict[str, Callable[..., Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "&": operator.and_,
    "|": lambda *flags: "|".join(flags),
    "~": operator.invert,
    "not": operator.not_,
    "at": operator.getitem,
    "list": lambda *items: items,
}


class Vocabulary(Protocol):
    """What a term may name beyond the builtin functions and classes."""

    def make(self, name: str, parameters: Sequence[Any]) -> Any:
        """An instance of the dialect type or attribute with this name or class."""

    def hook(self, hook: Hook[_Answer], name: str) -> _Answer | None: ...


def is_builtin(function: str) -> bool:
    return (
        function in FUNCTIONS or function in _OPERATORS or function in ("and", "or", "all", "any", "if", "isa", "make")
    )


def opaque_name(value: OpaqueType | OpaqueAttr) -> str | None:
    """`!toy.list`, whether it is written `!toy.list<...>` or `!toy<list ...>`."""
    found = re.match(r"([!#][\w$]+)(?:\.|<\s*)([\w.]+)", value.text)
    return f"{found[1]}.{found[2]}" if found else None


def is_instance(value: Any, class_name: str, vocabulary: Vocabulary) -> bool:
    """`class_name` is the name of a type or attribute with its sigil, or a class."""
    if isinstance(value, UnknownType):
        raise Unknowable
    if class_name[0] in "!#":
        if isinstance(value, _OPAQUE):
            return opaque_name(value) == class_name
        return isinstance(value, _OF_A_DIALECT) and value.definition.name == class_name[1:]
    if isinstance(value, _OF_A_DIALECT) and class_name in value.definition.classes:
        return True
    if (test := CLASS_TESTS.get(class_name) or vocabulary.hook(ClassTest, class_name)) is None:
        raise Unknowable
    return test(value)


def _apply(name: str, function: Callable[..., Any] | None, arguments: list[Any]) -> Any:
    subject = arguments[0] if arguments else None
    if isinstance(subject, DialectAttr) or (isinstance(subject, DialectType) and name != "type"):
        wanted = name.replace("_", "")
        for parameter, value in zip(subject.definition.parameter_names, subject.parameters, strict=True):
            if parameter.replace("_", "").lower() == wanted:
                return value
    if function is None:
        raise Unknowable
    try:
        return function(*arguments)
    except (AttributeError, TypeError, ValueError, IndexError, ZeroDivisionError):
        # Terms come from C++ casts that an earlier constraint guards. Here that one had no verdict.
        raise Unknowable from None


def _decide(parts: Iterable[tuple[Compiled, Variables]], decisive: bool) -> bool:
    """`and` or `or` over three values: one decisive part settles it, whatever is unknown."""
    is_unsure = False
    for part, variables in parts:
        try:
            if bool(part(variables)) is decisive:
                return decisive
        except Unknowable:
            is_unsure = True
    if is_unsure:
        raise Unknowable
    return not decisive


def _items_of(subject: Any) -> Any:
    return _apply("items", FUNCTIONS["items"], [subject])


def _with_item(variables: Variables, item: Any) -> Variables:
    return lambda name: item if name == "item" else variables(name)


def compile_term(term: Term, vocabulary: Vocabulary) -> Compiled:
    if not isinstance(term, list):
        variable = str(term)[1:]
        return (lambda variables: variables(variable)) if str(term).startswith("$") else lambda variables: term
    name, *arguments = term
    parts = [compile_term(argument, vocabulary) for argument in arguments]
    match name:
        case "and" | "or":
            return lambda variables: _decide(zip(parts, repeat(variables)), name == "or")
        case "all" | "any":
            items, test = parts
            return lambda variables: _decide(
                zip(repeat(test), map(partial(_with_item, variables), _items_of(items(variables)))), name == "any"
            )
        case "if":
            condition, then, otherwise = parts
            return lambda variables: (then if condition(variables) else otherwise)(variables)
        case "isa":
            return lambda variables: is_instance(parts[0](variables), arguments[1], vocabulary)
        case "make":
            return lambda variables: vocabulary.make(arguments[0], [part(variables) for part in parts[1:]])
    function = _OPERATORS.get(name) or FUNCTIONS.get(name) or vocabulary.hook(TermFunction, name)
    return lambda variables: _apply(name, function, [part(variables) for part in parts])


def about(subject: Any) -> Variables:
    """For a term whose only variable is `$self`."""

    def variables(name: str) -> Any:
        if name != "self":
            raise Unknowable
        return subject

    return variables


def evaluate_on(term: Term, subject: Any, vocabulary: Vocabulary) -> Any:
    return compile_term(term, vocabulary)(about(subject))
