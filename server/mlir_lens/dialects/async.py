"""The syntax of the async ops that GPU host code uses."""

from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer, Reader
from mlir_lens.ir import Operation, Show, Type
from mlir_lens.syntax.grammars.op_parser import Argument, Use

dialect = Dialect("async")


@dialect.parses_parameters("!async.value")
def parse_value_type(p: Reader) -> list[Type]:
    p.expect("<")
    held = p.type()
    p.expect(">")
    return [held]


@dialect.prints_parameters("!async.value")
def spell_value_type(show: Show, held: Type) -> str:
    return f"<{show(held)}>"


def _held_by(type: Type) -> Type | None:
    held: Type | None = type["valueType"] if ir.is_dialect_type(type, "async.value") else None
    return held


@dialect.parses_directive("async.AwaitResultType")
def parse_awaited_type(p: OpParser) -> tuple[Any, ...]:
    return (type := p.type()), _held_by(type)


@dialect.prints_directive("async.AwaitResultType")
def print_awaited_type(p: Printer, op: Operation, awaited: Type, result: Type | None) -> None:
    p.type(awaited)


@dialect.parses("async.execute")
def parse_execute(p: OpParser, op: OpState) -> None:
    def awaited_value() -> tuple[Use, Type, Argument]:
        use = p.use()
        p.expect_keyword("as")
        argument, start, type = p.argument(), p.pos, p.colon_type()
        if (held := _held_by(type)) is None:
            raise p.error(f"expected an '!async.value', but got {type!r}", start)
        return use, type, argument.typed(held)

    token = p.context.make("!async.token", ())
    dependencies = p.optional_uses("[")
    values = p.bracketed("(", awaited_value) if p.at("(") else []
    op.add(dependencies, token)
    op.add([use for use, _, _ in values], [type for _, type, _ in values])
    op.set_segments(len(dependencies), len(values))
    op.result_types = [token, *p.optional_arrow_types()]
    op.attributes.update(p.optional_keyword_dictionary())
    op.regions.append(p.region(argument for _, _, argument in values))


@dialect.prints("async.execute")
def print_execute(p: Printer, op: Operation) -> None:
    if dependencies := op.operand_group("dependencies"):
        p.write(f" [{p.names(dependencies)}]")
    if values := op.operand_group("bodyOperands"):
        pairs = zip(values, op.regions[0].entry.arguments, strict=True)
        p.write(f" ({', '.join(f'{p.name(value)} as {p.name(held)}: {p.show(value.type)}' for value, held in pairs)})")
    if types := op.result_types[1:]:
        p.write(f" -> {p.shown(types)}" if len(types) == 1 else f" -> ({p.shown(types)})")
    p.attributes(op, "operandSegmentSizes", keyword=True)
    p.write(" ")
    p.region(op.regions[0], entry_arguments=False)
