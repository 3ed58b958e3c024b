"""What function-like ops share: their signature's syntax, and the rules of `FunctionOpInterface`."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.ir.attributes import spell_dictionary
from mlir_lens.ir.hooks import Hook
from mlir_lens.syntax.context import context_of
from mlir_lens.syntax.grammars.op_parser import Argument, RegionSyntax

dialect = Dialect("builtin")

Attributes = Mapping[str, Attribute]

SIGNATURE_ATTRIBUTES = ("sym_name", "function_type", "arg_attrs", "res_attrs")
"""Those that the signature's syntax stands for."""

ArgumentAttributeRule: Hook[Callable[[Operation, int, str, Attribute], Faults]] = Hook()
"""By dialect: takes the function, the argument's index, and the attribute's name and value."""
ResultAttributeRule: Hook[Callable[[Operation, int, str, Attribute], Faults]] = Hook()
SignatureRule: Hook[Callable[[Operation], Faults]] = Hook()
"""What is checked before the attributes of a function's arguments."""
ChecksOwnBody: Hook[bool] = Hook()
"""For a function whose entry block takes more than its signature says."""


class Signature(NamedTuple):
    arguments: list[Argument]
    """Empty where the inputs are not named."""
    inputs: list[Type]
    input_attributes: list[Attributes]
    results: list[Type]
    result_attributes: list[Attributes]
    is_variadic: bool

    @property
    def type(self) -> ir.FunctionType:
        return ir.FunctionType(tuple(self.inputs), tuple(self.results))


def parse_visibility(p: OpParser, op: OpState) -> None:
    if visibility := p.optional_keyword(("public", "private", "nested")):
        op.attributes["sym_visibility"] = ir.StringAttr(visibility)


def parse_signature(p: OpParser, *, may_be_variadic: bool = False) -> Signature:
    """`(%a: i32 {...}, ...) -> (f32 {...})`"""
    arguments: list[Argument] = []
    inputs: list[tuple[Type, Attributes]] = []
    is_variadic = False

    def parse_input() -> None:
        nonlocal is_variadic
        if is_variadic:
            raise p.error("variadic arguments must be in the end of the argument list")
        if may_be_variadic and p.accept("..."):
            is_variadic = True
        elif p.at("%"):
            if len(arguments) != len(inputs):
                raise p.error("expected type instead of SSA identifier")
            arguments.append(p.argument(typed=True, attributes=True))
            inputs.append((arguments[-1].type, arguments[-1].attributes))
        elif arguments:
            raise p.error("expected SSA identifier")
        else:
            inputs.append((p.type(), p.optional_dictionary()))
            p.optional_location()

    p.bracketed("(", parse_input)
    results = parse_results(p) if p.accept("->") else []
    return Signature(
        arguments,
        [type for type, _ in inputs],
        [attributes for _, attributes in inputs],
        [type for type, _ in results],
        [attributes for _, attributes in results],
        is_variadic,
    )


def parse_results(p: OpParser) -> list[tuple[Type, Attributes]]:
    return p.bracketed("(", lambda: (p.type(), p.optional_dictionary())) if p.at("(") else [(p.type(), {})]


def set_attribute_lists(op: OpState, inputs: Sequence[Attributes], results: Sequence[Attributes]) -> None:
    for name, dictionaries in (("arg_attrs", inputs), ("res_attrs", results)):
        if any(dictionaries):
            op.attributes[name] = ir.ArrayAttr(tuple(map(ir.DictionaryAttr.of, dictionaries)))


def parse_function(p: OpParser, op: OpState) -> None:
    """The syntax of `func.func`."""
    parse_visibility(p, op)
    op.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
    signature = parse_signature(p)
    op.attributes["function_type"] = ir.TypeAttr(signature.type)
    start = p.pos
    explicit = p.optional_keyword_dictionary()
    for name in ("sym_visibility", "sym_name", "function_type"):
        if name in explicit:
            advice = "should not be specified in the explicit attribute dictionary"
            raise p.error(f"'{name}' is an inferred attribute and {advice}", start)
    op.attributes.update(explicit)
    set_attribute_lists(op, signature.input_attributes, signature.result_attributes)
    op.regions.append(parse_body(p, signature.arguments))


def parse_body(p: OpParser, arguments: Sequence[Argument]) -> RegionSyntax:
    start = p.pos
    region = p.optional_region(arguments)
    if region.body is not None and region.body.first is None and not arguments and region.body.is_closed:
        raise p.error("expected non-empty function body", start)
    return region


def _typed(p: Printer, type: Type, attributes: Attributes) -> str:
    return p.show(type) + (f" {spell_dictionary(attributes.items(), p.show)}" if attributes else "")


def print_signature(p: Printer, op: Operation, type: ir.FunctionType, *, is_variadic: bool = False) -> None:
    blocks = op.regions[0].blocks if op.regions else ()
    inputs = [
        p.argument(blocks[0].arguments[at], attributes_at(op, "arg_attrs", at))
        if blocks
        else _typed(p, input, attributes_at(op, "arg_attrs", at))
        for at, input in enumerate(type.inputs)
    ]
    p.write(f"({', '.join([*inputs, *['...'] * is_variadic])})")
    results = [_typed(p, result, attributes_at(op, "res_attrs", at)) for at, result in enumerate(type.results)]
    if results:
        is_bare = results == [p.show(type.results[0])] and not isinstance(type.results[0], ir.FunctionType)
        p.write(f" -> {results[0]}" if is_bare else f" -> ({', '.join(results)})")


def print_function(p: Printer, op: Operation) -> None:
    visibility = op.optional_attr("sym_visibility", ir.StringAttr)
    p.write(f"{f' {visibility.value}' if visibility else ''} {p.symbol(op.string('sym_name'))}")
    print_signature(p, op, signature_of(op))
    p.attributes(op, *SIGNATURE_ATTRIBUTES, "sym_visibility", keyword=True)
    print_body(p, op)


def print_body(p: Printer, op: Operation) -> None:
    if op.regions[0].blocks:
        p.write(" ")
        p.region(op.regions[0], entry_arguments=False)


@dialect.verifies("FunctionOpInterface")
def attributes_go_with_the_signature(op: Operation) -> Faults:
    for check in op.kind.hooks(SignatureRule):
        yield from check(op)
    type = signature_of(op)
    for name, what, types, rules in (
        ("arg_attrs", "argument", type.inputs, ArgumentAttributeRule),
        ("res_attrs", "result", type.results, ResultAttributeRule),
    ):
        listed = op.optional_attr(name, ir.ArrayAttr)
        if listed and len(listed.items) != len(types):
            expected = f"the same number of elements as the number of function {what}s"
            counts = f"got {len(listed.items)}, but expected {len(types)}"
            yield f"expects {what} attribute array to have {expected}, {counts}"
        for index in range(len(types) if listed else 0):
            for key, value in attributes_at(op, name, index).items():
                if "." not in key:
                    yield f"{what}s may only have dialect attributes"
                for rule in context_of(op).hooks(rules, key.partition(".")[0]):
                    yield from rule(op, index, key, value)


@dialect.verifies("FunctionOpInterface")
def entry_block_takes_the_inputs(op: Operation) -> Faults:
    if not ChecksOwnBody.of(op.kind):
        yield from entry_block_faults(op, "function")


def entry_block_faults(op: Operation, what: str) -> Faults:
    if not op.regions[0].blocks:
        return
    inputs, arguments = signature_of(op).inputs, op.regions[0].entry.argument_types
    if len(inputs) != len(arguments):
        yield f"entry block must have {len(inputs)} arguments to match {what} signature"
    for at, (input, argument) in enumerate(zip(inputs, arguments, strict=True)):
        if input is not argument:
            corresponding = f"the corresponding argument in {what} signature({input!r})"
            yield f"type of entry block argument #{at}({argument!r}) must match the type of {corresponding}"


def return_faults(op: Operation, function: Operation, returned: Sequence[Value]) -> Faults:
    results, name = signature_of(function).results, function.symbol_name
    if len(results) != len(returned):
        yield f"has {len(returned)} operands, but enclosing function (@{name}) returns {len(results)}"
    for at, (wanted, given) in enumerate(zip(results, returned, strict=True)):
        if wanted is not given.type:
            yield plain(
                f"type of return operand {at} ({given.type!r}) doesn't match function result type ({wanted!r})"
                f" in function @{name}"
            )


@dialect.verifies_last("ReturnLike", since=23)
def returns_what_a_func_around_it_does(op: Operation) -> Faults:
    if (parent := op.parent) and parent.name == "func.func":
        yield from return_faults(op, parent, op.operands)
