"""The transform dialect, to which other dialects and projects add ops."""

import re
from collections.abc import Iterator
from typing import Any

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts, Element
from mlir_lens.dialects import upstream
from mlir_lens.dialects.common.functions import parse_function, print_function
from mlir_lens.dialects.common.index_lists import mixed, parse_index_list, parse_trailing_uses, spell_index_list
from mlir_lens.dialects.dialect import Dialect, OpParser, Printer
from mlir_lens.ir import DYNAMIC, Attribute, Operation, Type, Value
from mlir_lens.syntax.hooks import ExtensionOp
from mlir_lens.verifier.rules import AllowsUnknownOps

dialect = Dialect("transform")

_TEST_OP = re.compile(r"\.test[._]")

dialect.implements(AllowsUnknownOps, "transform")(True)
dialect.parses("transform.named_sequence")(parse_function)
dialect.prints("transform.named_sequence")(print_function)


@dialect.implements(ExtensionOp, "transform")
def is_of_another_extension(name: str) -> bool:
    """mlir-opt's own test ops, and those in a namespace that upstream does not have, such as `transform.iree`."""
    namespace = name.rpartition(".")[0] + "."
    is_known = any(known.startswith(namespace) for known in upstream().op_names("transform"))
    return not is_known or _TEST_OP.search(name) is not None


def _directives(element: Element) -> Iterator[list[Element]]:
    if isinstance(element, list) and element[:1] == ["custom"]:
        yield element
    elif isinstance(element, list):
        for inner in element:
            yield from _directives(inner)


@dialect.defines("transform")
def tell_overloads_apart(facts: DialectFacts) -> None:
    """In C++ a directive's arguments choose among those of one name."""
    for op in facts["ops"].values():
        has_many_results = any(result.get("arity") == "variadic" for result in op.get("results", ()))
        for directive in _directives(op.get("syntax")):
            if directive[1] == "DynamicIndexList" and "$scalable_sizes" in directive:
                directive[1] = "ScalableIndexList"
            elif directive[1] == "SemiFunctionType" and has_many_results:
                directive[1] = "VariadicSemiFunctionType"


@dialect.parses_directive("transform.ScalableIndexList")
def parse_scalable_sizes(p: OpParser) -> tuple[Any, ...]:
    """`[4, [8], %n]`"""
    uses, scalable = [], []

    def size() -> int:
        use = p.optional_use()
        scalable.append(use is None and p.accept("["))
        if use:
            uses.append(use)
        constant = DYNAMIC if use else p.integer()
        if scalable[-1]:
            p.expect("]")
        return constant

    constants = ir.i64_array(p.bracketed("[", size, " in dynamic index list"))
    return uses, constants, ir.DenseArrayAttr(ir.I1, tuple(map(int, scalable)))


@dialect.prints_directive("transform.ScalableIndexList")
def print_scalable_sizes(
    p: Printer, op: Operation, values: list[Value], constants: ir.DenseArrayAttr, flags: ir.DenseArrayAttr | None
) -> None:
    sizes = [p.name(size) if isinstance(size, Value) else str(size) for size in mixed(constants.values, values)]
    scalable = {at for at, flag in enumerate(flags.values if flags else ()) if flag}
    p.write(f"[{', '.join(f'[{size}]' if at in scalable else size for at, size in enumerate(sizes))}]")


@dialect.parses_directive("transform.PackedOrDynamicIndexList")
def parse_packed_sizes(p: OpParser) -> tuple[Any, ...]:
    """`*(%sizes)` or `[4, %n]`"""
    if p.accept("*"):
        return p.exactly(1, "(")[0], [], ir.i64_array(())
    return None, *parse_index_list(p)


@dialect.prints_directive("transform.PackedOrDynamicIndexList")
def print_packed_sizes(
    p: Printer, op: Operation, packed: Value | None, values: list[Value], constants: ir.DenseArrayAttr
) -> None:
    p.write(f"*({p.name(packed)})" if packed else spell_index_list(p, constants.values, values))


@dialect.parses_directive("transform.VariadicSemiFunctionType")
def parse_type_or_signature(p: OpParser) -> tuple[Type, list[Type]]:
    """`!a`, or `(!a) -> (!b, !c)`"""
    if not p.accept("("):
        return p.type(), []
    operand = p.type()
    p.expect(")")
    p.expect("->")
    return operand, p.result_types()


@dialect.prints_directive("transform.VariadicSemiFunctionType", "transform.SemiFunctionType")
def print_type_or_signature(p: Printer, op: Operation, operand: Type, *_: object) -> None:
    p.type(ir.FunctionType((operand,), op.result_types) if op.results else operand)


@dialect.parses_directive("transform.SemiFunctionType")
def parse_with_one_result(p: OpParser, is_result_optional: str = "true") -> tuple[Any, ...]:
    start = p.pos
    if is_result_optional == "false" and not p.at("("):
        raise p.wrong_token("expected '('")
    operand, results = parse_type_or_signature(p)
    if len(results) > 1 or (not results and is_result_optional == "false"):
        raise p.error("expected one result type", start)
    return operand, next(iter(results), None)


@dialect.parses_directive("transform.SequenceOpOperands")
def parse_roots(p: OpParser) -> tuple[Any, ...]:
    """`%root, %more : !a, !b`, or nothing."""
    if (root := p.optional_use()) is None:
        return None, None, [], []
    bindings = parse_trailing_uses(p)
    p.expect(":")
    p.accept("(")
    root_type, *binding_types = p.types()
    p.accept(")")
    return root, root_type, bindings, binding_types


@dialect.prints_directive("transform.SequenceOpOperands")
def print_roots(p: Printer, op: Operation, *_: object) -> None:
    if op.operands:
        types = p.shown(op.operand_types)
        p.write(f"{p.names(op.operands)} : {f'({types})' if len(op.operands) > 1 else types}")


@dialect.parses_directive("transform.TransformMatchDims")
def parse_positions(p: OpParser) -> tuple[Any, ...]:
    """`all`, `except(0, 1)` or `0, 1`"""
    if p.accept_keyword("all"):
        return ir.i64_array(()), None, ir.UNIT
    if p.accept_keyword("except"):
        return ir.i64_array(p.bracketed("(", p.integer)), ir.UNIT, None
    return ir.i64_array(p.separated(p.integer)), None, None


@dialect.prints_directive("transform.TransformMatchDims")
def print_positions(
    p: Printer, op: Operation, positions: ir.DenseArrayAttr, is_inverted: Attribute | None, is_all: Attribute | None
) -> None:
    listed = ", ".join(map(str, positions.values))
    p.write("all" if is_all else f"except({listed})" if is_inverted else listed)
