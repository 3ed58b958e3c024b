"""How `llvm.call`, `llvm.invoke` and `llvm.call_intrinsic` are written, with their operand bundles."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.common import functions
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.llvm import keywords, types
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.ir.attributes import spell_dictionary
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("llvm")

_IN_SYNTAX = (
    "callee", "intrin", "var_callee_type", "CConv", "TailCallKind", "op_bundle_sizes", "op_bundle_tags",
    "arg_attrs", "res_attrs", OPERAND_SEGMENTS,
)  # fmt: skip


class _Bundles(NamedTuple):
    uses: list[list[Use]]
    types: list[list[Type]]
    tags: ir.ArrayAttr | None


@dialect.parses_directive("llvm.OpBundles")
def _parse_bundles(p: OpParser) -> tuple[Any, ...]:
    """`["tag"(%a, %b : i32, i32), ...]`, or nothing."""

    def bundle() -> tuple[list[Use], list[Type], Attribute]:
        tag = ir.StringAttr(p.string())
        p.expect("(")
        if p.accept(")"):
            return [], [], tag
        uses, listed = p.uses(), p.colon_types()
        p.expect(")")
        return uses, listed, tag

    found = p.bracketed("[", bundle) if p.at("[") else []
    tags = ir.ArrayAttr(tuple(tag for _, _, tag in found)) if found else None
    return [uses for uses, _, _ in found], [listed for _, listed, _ in found], tags


def _spell_bundles(p: Printer, op: Operation) -> str:
    def bundle(tag: Attribute, values: Sequence[Value]) -> str:
        return f"{tag}({p.names(values)} : {p.shown(value.type for value in values)})" if values else f"{tag}()"

    groups = op.nested_operands("op_bundle_operands", "op_bundle_sizes")
    return f" [{', '.join(map(bundle, op.attr('op_bundle_tags', ir.ArrayAttr), groups))}]" if groups else ""


dialect.prints_directive("llvm.OpBundles")(lambda p, op, *parts: p.write(_spell_bundles(p, op)))


def _parse_callee(p: OpParser, op: OpState) -> list[Use]:
    """With its arguments. A callee that is a value comes first among them."""
    if pointer := p.optional_use():
        return [pointer, *p.uses("(")]
    op.attributes["callee"] = p.attribute_of_class(ir.SymbolRefAttr)
    return p.uses("(")


def _parse_variadic_type(p: OpParser, op: OpState) -> None:
    if p.accept_keyword("vararg"):
        p.expect("(")
        op.attributes["var_callee_type"] = p.attribute_of_class(ir.TypeAttr)
        p.expect(")")


def _parse_plain_signature(p: OpParser, start: int, *, is_direct: bool) -> ir.FunctionType:
    """Before 21, the arguments and results of a call have no attributes."""
    type, *more = p.types()
    if more:
        wanted = "direct call to have 1 trailing type" if is_direct else "indirect call to have 2 trailing types"
        raise p.error(f"expected {wanted}", start)
    if not isinstance(type, ir.FunctionType):
        raise p.error("expected trailing function type", start)
    return type


def _parse_signature(p: OpParser, op: OpState, *, is_direct: bool) -> list[Type]:
    """Sets the results, and returns the types of the callee's operands."""
    start = p.pos
    p.expect(":")
    pointer = [] if is_direct else [p.type()]
    if pointer and not p.accept(","):
        raise p.error("expected indirect call to have 2 trailing types", start)
    if "arg_attrs" in op.kind.inherent:
        inputs = p.bracketed("(", lambda: (p.type(), p.optional_dictionary()))
        if not p.accept("->"):
            wanted = "direct call to have 1 trailing types" if is_direct else "trailing function type"
            raise p.error(f"expected {wanted}", start)
        results = functions.parse_results(p)
    else:
        signature = _parse_plain_signature(p, start, is_direct=is_direct)
        inputs, results = [(type, {}) for type in signature.inputs], [(type, {}) for type in signature.results]
    op.result_types = [type for type, _ in results]
    if len(results) > 1:
        raise p.error("expected function with 0 or 1 result", start)
    if types.VOID in op.result_types:
        raise p.error("expected a non-void result type", start)
    functions.set_attribute_lists(op, [each for _, each in inputs], [each for _, each in results])
    return pointer + [type for type, _ in inputs]


def _parse_rest(p: OpParser, op: OpState, uses: list[Use], *forwarded: tuple[list[Use], list[Type]]) -> None:
    """From the bundles on. `forwarded` is what goes to each successor."""
    start, is_direct = p.pos, not op.attributes.keys().isdisjoint(("callee", "intrin"))
    has_bundles = "op_bundle_sizes" in op.kind.inherent
    bundles = _Bundles(*_parse_bundles(p)) if has_bundles else _Bundles([], [], None)
    written = p.optional_dictionary()
    op.add(uses, _parse_signature(p, op, is_direct=is_direct))
    for group in forwarded:
        op.add(*group)
    for at, (operands, listed) in enumerate(zip(bundles.uses, bundles.types, strict=True)):
        if len(operands) != len(listed):
            wanted = f"{len(operands)} types for operand bundle operands for operand bundle #{at}"
            raise p.error(f"expected {wanted}, but actually got {len(listed)}", start)
        op.add(operands, listed)
    if bundles.tags:
        op.attributes["op_bundle_tags"] = bundles.tags
    sizes = len(uses), *(len(passed) for passed, _ in forwarded)
    if has_bundles:
        op.attributes["op_bundle_sizes"] = ir.i32_array(map(len, bundles.uses))
        op.set_segments(*sizes, len(list(chain(*bundles.uses))))
    elif forwarded:
        op.set_segments(*sizes)
    keywords.add_attributes(p, op, written)


@dialect.parses("llvm.call")
def _parse_call(p: OpParser, op: OpState) -> None:
    keywords.parse_keywords(p, op, "CConv", "TailCallKind")
    uses = _parse_callee(p, op)
    _parse_variadic_type(p, op)
    _parse_rest(p, op, uses)


@dialect.parses("llvm.invoke")
def _parse_invoke(p: OpParser, op: OpState) -> None:
    keywords.parse_keywords(p, op, "CConv")
    uses = _parse_callee(p, op)
    forwarded = []
    for keyword in ("to", "unwind"):
        p.expect_keyword(keyword)
        successor, passed, listed = p.successor_with_operands()
        op.successors.append(successor)
        forwarded.append((passed, listed))
    _parse_variadic_type(p, op)
    _parse_rest(p, op, uses, *forwarded)


@dialect.parses("llvm.call_intrinsic", since=21)
def _parse_intrinsic_call(p: OpParser, op: OpState) -> None:
    op.attributes["intrin"] = p.attribute_of_class(ir.StringAttr)
    _parse_rest(p, op, p.uses("("))


def arguments_of(call: Operation) -> tuple[Value, ...]:
    """Without the pointer that an indirect call goes through."""
    if call.name == "llvm.call_intrinsic":
        return call.operand_group("args")
    return call.operand_group("callee_operands")["callee" not in call.attributes :]


def _attributes_at(op: Operation, list_name: str, at: int) -> Mapping[str, Attribute]:
    return attributes_at(op, list_name, at) if list_name in op.kind.inherent else {}


def _spell_types(p: Printer, op: Operation, values: Sequence[Value], list_name: str) -> str:
    def typed(at: int, value: Value) -> str:
        attributes = _attributes_at(op, list_name, at)
        return p.show(value.type) + (f" {spell_dictionary(attributes.items(), p.show)}" if attributes else "")

    return ", ".join(typed(at, value) for at, value in enumerate(values))


@dialect.prints("llvm.call", "llvm.invoke")
@dialect.prints("llvm.call_intrinsic", since=21)
def _print(p: Printer, op: Operation) -> None:
    keywords.print_keywords(p, op, *(name for name in ("CConv", "TailCallKind") if name in op.kind.inherent))
    named, arguments = op.attributes.get("callee") or op.attributes.get("intrin"), arguments_of(op)
    p.write(f" {p.show(named) if named else p.name(op.operands[0])}({p.names(arguments)})")
    for block, keyword, side in zip(op.successors, ("to", "unwind"), ("normal", "unwind"), strict=False):
        p.write(f" {keyword} ")
        p.successor(block, op.operand_group(f"{side}DestOperands"))
    if "var_callee_type" in op.attributes:
        p.write(f" vararg({p.show(op.attributes['var_callee_type'])})")
    if "op_bundle_sizes" in op.kind.inherent:
        p.write(_spell_bundles(p, op))
    p.attributes(op, *op.kind.inherent.intersection(_IN_SYNTAX))
    results = _spell_types(p, op, op.results, "res_attrs")
    is_bare = bool(op.results) and not _attributes_at(op, "res_attrs", 0)
    p.write(" : " if named else f" : {p.show(op.operands[0].type)}, ")
    p.write(f"({_spell_types(p, op, arguments, 'arg_attrs')}) -> {results if is_bare else f'({results})'}")
