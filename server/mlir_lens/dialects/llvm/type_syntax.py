"""How the llvm dialect's types are written. Inside one of them, the others may leave out `!llvm.`."""

from contextvars import ContextVar
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Reader
from mlir_lens.dialects.llvm import types
from mlir_lens.ir import Show, Type
from mlir_lens.ir.attributes import quote
from mlir_lens.syntax.grammars.dialect_grammar import UnknownName
from mlir_lens.syntax.grammars.trail import Claim
from mlir_lens.syntax.grammars.type_grammar import is_type_keyword
from mlir_lens.text.edits import Span

dialect = Dialect("llvm")

_enclosing_structs: ContextVar[tuple[str, ...]] = ContextVar("enclosing_structs", default=())


def _unknown_type(keyword: str) -> str:
    if is_type_keyword(keyword) or keyword == str(ir.TOKEN):
        return "unexpected type, expected keyword"
    return f"unknown LLVM type: {keyword}" if keyword else "expected valid keyword"


dialect.implements(UnknownName, "!llvm")(_unknown_type)


def parse_nested(p: Reader) -> Type:
    if (type := p.optional_type()) is not None:
        return type
    start = p.pos
    keyword = p.keyword()
    if (definition := p.context.attr_or_type_def(f"!llvm.{keyword}")) is None:
        raise p.error(_unknown_type(keyword), start)
    nested: Type = definition.parse_stripped(p)
    return nested


def spell_nested(show: Show, type: Type) -> str:
    return show(type).removeprefix("!llvm.")


def _spell_list(show: Show, listed: tuple[Type, ...], *more: str) -> str:
    return ", ".join([*(spell_nested(show, type) for type in listed), *more])


dialect.parses_parameter_directive("llvm.PrettyLLVMType")(lambda p: (parse_nested(p),))
dialect.prints_parameter_directive("llvm.PrettyLLVMType")(spell_nested)


@dialect.verifies_parameters("!llvm.array")
def _verify_array(element: Type, count: int) -> str | None:
    return None if types.can_be_member(element) else f"invalid array element type: {element!r}"


@dialect.parses_parameter_directive("llvm.FunctionTypes")
def _parse_inputs(p: Reader) -> tuple[Any, ...]:
    inputs: list[Type] = []
    is_variadic = False
    while not is_variadic and (p.accept(",") if inputs else not p.at(")")):
        if not (is_variadic := p.accept("...")):
            inputs.append(parse_nested(p))
    p.expect(")")
    return tuple(inputs), is_variadic


@dialect.prints_parameter_directive("llvm.FunctionTypes")
def _spell_inputs(show: Show, inputs: tuple[Type, ...], is_variadic: bool) -> str:
    return _spell_list(show, inputs, *["..."] * is_variadic) + ")"


@dialect.verifies_parameters("!llvm.func")
def _verify_function(result: Type, inputs: tuple[Type, ...], is_variadic: bool) -> str | None:
    if result in (types.METADATA, types.LABEL) or types.is_function(result):
        return f"invalid function result type: {result!r}"
    wrong = next((input for input in inputs if input is types.VOID or types.is_function(input)), None)
    return None if wrong is None else f"invalid function argument type: {wrong!r}"


@dialect.parses_parameter_directive("llvm.ExtTypeParams")
def _parse_target_parameters(p: Reader) -> tuple[Any, ...]:
    listed: list[Type] = []
    numbers: list[int] = []

    def parameter() -> None:
        if (number := p.optional_integer()) is not None:
            numbers.append(number)
        elif numbers:
            raise p.error("failed to parse parameter list for target extension type")
        else:
            listed.append(parse_nested(p))

    p.separated(parameter)
    return tuple(listed), tuple(numbers)


@dialect.prints_parameter_directive("llvm.ExtTypeParams")
def _spell_target_parameters(show: Show, listed: tuple[Type, ...], numbers: tuple[int, ...]) -> str:
    return ", ".join([*map(show, listed), *map(str, numbers)])


@dialect.parses_parameters("!llvm.struct")
def _parse_struct(p: Reader) -> tuple[tuple[Type, ...], str | None, types.StructForm]:
    p.expect("<")
    name, enclosing, start = p.optional_string(), _enclosing_structs.get(), p.pos
    if name is not None:
        if p.accept(">"):
            if name not in enclosing:
                raise p.error("struct without a body only allowed in a recursive struct", start)
            return (), name, "reference"
        p.expect(",")
    start = p.pos
    if p.accept_keyword("opaque"):
        if name is None:
            raise p.error("only identified structs can be opaque", start)
        p.expect(">")
        _claim(p, start, name, "opaque", "redeclaring defined struct as opaque")
        return (), name, "opaque"
    if name in enclosing:
        raise p.error("identifier already used for an enclosing struct", start)
    is_packed = p.accept_keyword("packed")
    outer = _enclosing_structs.set(enclosing if name is None else (*enclosing, name))
    try:
        members = p.bracketed("(", lambda: parse_nested(p))
    finally:
        _enclosing_structs.reset(outer)
    p.expect(">")
    if name is not None:
        _claim(p, start, name, (is_packed, *members), "identified type already used with a different body")
    return tuple(members), name, "packed" if is_packed else ""


def _claim(p: Reader, start: int, name: str, body: object, complaint: str) -> None:
    """A name stands for one body throughout a text."""
    p.trail.append(Claim(Span(start, p.last_end), f"!llvm.struct<{name}>", body, complaint))


def _is_reference(type: Type) -> bool:
    return types.is_struct(type) and type["form"] == "reference"


@dialect.prints_parameters("!llvm.struct")
def _spell_struct(show: Show, members: tuple[Type, ...], name: str | None, form: types.StructForm) -> str:
    parts = [] if name is None else [quote(name)]
    if form != "reference":
        # mlir-opt keeps the prefix of a struct that LLVM does not have, where that refers to itself.
        is_foreign = name is not None and not all(map(types.is_compatible_outer, members))
        listed = (show(each) if is_foreign and _is_reference(each) else spell_nested(show, each) for each in members)
        parts.append(form if form == "opaque" else f"{form} ({', '.join(listed)})".lstrip())
    return f"<{', '.join(parts)}>"


@dialect.verifies_parameters("!llvm.struct")
def _verify_struct(members: tuple[Type, ...], name: str | None, form: types.StructForm) -> str | None:
    wrong = next((member for member in members if not types.can_be_member(member)), None)
    return None if wrong is None else f"invalid LLVM structure element type: {wrong!r}"
