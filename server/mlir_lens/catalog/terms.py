"""Evaluates the catalog's terms. What cannot be decided raises `Unknowable`, and is never an error."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any, Protocol, TypeVar

from mlir_lens.catalog.schema import Term
from mlir_lens.ir import DialectAttr, DialectType, OpaqueAttr, OpaqueType, Unknowable
from mlir_lens.ir.types import UnknownType

Variables = Callable[[str], Any]
Compiled = Callable[[Variables], Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

FUNCTIONS: dict[str, Callable[..., Any]] = {}
CLASS_TESTS: dict[str, Callable[[Any], bool]] = {}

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
    "~": operator.invert,
    "not": operator.not_,
    "at": operator.getitem,
    "list": lambda *items: items,
}


class Maker(Protocol):
    def make(self, definition: str, parameters: Sequence[Any]) -> Any:
        """An instance of the dialect type or attribute with this name or class."""

    def load(self, dialect: str) -> object:
        """Bring in the functions and classes that the dialect defines, if there is one of that name."""


def term_function(name: str) -> Callable[[_Function], _Function]:
    """Define a function that terms call. An op's operands and results reach it as their types."""

    def register(function: _Function) -> _Function:
        FUNCTIONS[name] = function
        return function

    return register


def class_test(name: str) -> Callable[[_Function], _Function]:
    """Define which types or attributes belong to a class or interface that terms ask about with `isa`."""

    def register(test: _Function) -> _Function:
        CLASS_TESTS[name] = test
        return test

    return register


def is_defined(function: str) -> bool:
    """So far: each dialect that is loaded adds its own."""
    return (
        function in FUNCTIONS or function in _OPERATORS or function in ("and", "or", "all", "any", "if", "isa", "make")
    )


def opaque_name(value: OpaqueType | OpaqueAttr) -> str | None:
    """`!toy.list`, whether it is written `!toy.list<...>` or `!toy<list ...>`."""
    found = re.match(r"([!#][\w$]+)(?:\.|<\s*)([\w.]+)", value.text)
    return f"{found[1]}.{found[2]}" if found else None


def is_instance(value: Any, class_name: str, maker: Maker) -> bool:
    """`class_name` is a family with its sigil, or a class."""
    if isinstance(value, UnknownType):
        raise Unknowable
    if class_name[0] in "!#":
        if isinstance(value, OpaqueType | OpaqueAttr):
            return opaque_name(value) == class_name
        return isinstance(value, DialectType | DialectAttr) and value.definition.name == class_name[1:]
    if isinstance(value, DialectType | DialectAttr) and class_name in value.definition.classes:
        return True
    if "." in class_name:
        maker.load(class_name.partition(".")[0].lower())
    if class_name not in CLASS_TESTS:
        raise Unknowable
    return CLASS_TESTS[class_name](value)


def _apply(name: str, arguments: list[Any]) -> Any:
    subject = arguments[0] if arguments else None
    if isinstance(subject, DialectAttr) or (isinstance(subject, DialectType) and name != "type"):
        wanted = name.replace("_", "")
        for parameter, value in zip(subject.definition.parameter_names, subject.parameters, strict=True):
            if parameter.replace("_", "").lower() == wanted:
                return value
    function = _OPERATORS.get(name) or FUNCTIONS.get(name)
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


def _with_item(variables: Variables, item: Any) -> Variables:
    return lambda name: item if name == "item" else variables(name)


def compile_term(term: Term, maker: Maker) -> Compiled:
    if not isinstance(term, list):
        return (lambda variables: variables(term[1:])) if str(term).startswith("$") else lambda variables: term
    name, *arguments = term
    parts = [compile_term(argument, maker) for argument in arguments]
    match name:
        case "and" | "or":
            return lambda variables: _decide(zip(parts, repeat(variables)), name == "or")
        case "all" | "any":
            items, test = parts
            return lambda variables: _decide(
                ((test, _with_item(variables, item)) for item in _apply("items", [items(variables)])), name == "any"
            )
        case "if":
            condition, then, otherwise = parts
            return lambda variables: (then if condition(variables) else otherwise)(variables)
        case "isa":
            return lambda variables: is_instance(parts[0](variables), arguments[1], maker)
        case "make":
            return lambda variables: maker.make(arguments[0], [part(variables) for part in parts[1:]])
    return lambda variables: _apply(name, [part(variables) for part in parts])


def about(subject: Any) -> Variables:
    """For a term whose only variable is `$self`."""

    def variables(name: str) -> Any:
        if name != "self":
            raise Unknowable
        return subject

    return variables


def evaluate_on(term: Term, subject: Any, maker: Maker) -> Any:
    return compile_term(term, maker)(about(subject))
