"""What an `llvm.func` promises about aliasing holds within one call, so each copy of it gets scopes of its own."""

from collections.abc import Iterable, Sequence
from functools import cache

from mlir_lens import ir
from mlir_lens.analysis.control_flow import closure
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Attribute, Block, DialectAttr, Operation, Value
from mlir_lens.passes.edges import editable_edges
from mlir_lens.passes.folds.constants import is_constant, made_by
from mlir_lens.passes.transforms.inline.builder import Inlining

_OWN, _APART = "alias_scopes", "noalias_scopes"
_DECLARATION = "llvm.intr.experimental.noalias.scope.decl"
_FORWARDING = ("llvm.getelementptr", "llvm.addrspacecast", "llvm.select")


def _listed(op: Operation, name: str) -> tuple[Attribute, ...]:
    return tuple(op.optional_attr(name, ir.ArrayAttr) or ())


def _append(op: Operation, name: str, more: Iterable[Attribute]) -> None:
    if name in op.kind.inherent and (items := (*_listed(op, name), *more)):
        op.set_attribute(name, ir.ArrayAttr(items))


def _renew(build: Inlining, ops: Sequence[Operation]) -> None:
    @cache
    def renewed(old: Attribute) -> Attribute:
        """A scope or a domain."""
        assert isinstance(old, DialectAttr)
        rest = [renewed(each) if isinstance(each, DialectAttr) else each for each in old.parameters[1:]]
        return DialectAttr(old.definition, (build.distinct(), *rest))

    for op in ops:
        if op.name == _DECLARATION:
            op.set_attribute("scope", renewed(op.attributes["scope"]))
        for name in (_OWN, _APART):
            if name in op.kind.inherent and (scopes := _listed(op, name)):
                op.set_attribute(name, ir.ArrayAttr(tuple(map(renewed, scopes))))


def _declare(build: Inlining, callee: Operation, arguments: Sequence[Value]) -> dict[Value, Attribute]:
    def new(name: str, *parameters: Attribute | None) -> Attribute:
        definition = build.context.attr_or_type_def(name)
        assert definition
        return DialectAttr(definition, (build.distinct(), *parameters))

    domain = new("#llvm.alias_scope_domain", callee.attributes["sym_name"])
    scopes = {argument: new("#llvm.alias_scope", domain, None) for argument in arguments}
    for scope in scopes.values():
        build.op(_DECLARATION, scope=scope)
    return scopes


def _pointers(values: Iterable[Value]) -> list[Value]:
    return [value for value in values if llvm.is_pointer(value.type)]


def _accessed(op: Operation) -> list[Value]:
    named = [op.operand(name) for name in ("addr", "ptr") if name in op.kind.operands.index]
    return (named or _pointers(op.operands)) if _APART in op.kind.inherent else []


def _escaping(op: Operation) -> list[Value]:
    """The pointers that other code may get hold of."""
    if op.name in _FORWARDING or op.successors:
        return []
    kept = _pointers(op.operands)
    for pointer in () if op.name == "llvm.call" else _accessed(op):
        kept.remove(pointer)
    return kept


def _scope_arguments(ops: Sequence[Operation], entry: Block, scopes: dict[Value, Attribute]) -> None:
    edges_in = cache(editable_edges)

    def sources(pointer: Value) -> list[Value]:
        if isinstance(owner := pointer.owner, Block):
            edges = edges_in(owner.region).get(owner, ()) if owner.region and owner is not entry else ()
            return [edge.passed[pointer.index] for edge in edges]
        return _pointers(owner.operands) if owner.name in _FORWARDING else []

    def origins(pointers: Sequence[Value]) -> set[Value]:
        return {each for each in closure(pointers, sources) if not sources(each)}

    escaped = origins([pointer for op in ops for pointer in _escaping(op)])
    for op in (op for op in ops if _APART in op.kind.inherent):
        based_on, is_call = origins(_accessed(op)), op.name == "llvm.call"
        others = based_on - scopes.keys()
        if not all(each.owner is entry or made_by(each, "llvm.alloca") or is_constant(each) for each in others):
            continue
        reached = based_on | escaped if is_call else based_on
        _append(op, _APART, (scope for argument, scope in scopes.items() if argument not in reached))
        if not others and not is_call:
            _append(op, _OWN, (scope for argument, scope in scopes.items() if argument in based_on))


def give_own_scopes(build: Inlining, call: Operation, callee: Operation, blocks: Sequence[Block]) -> None:
    """`noalias` arguments become scopes too, and what the call states goes to each access."""
    ops = [inner for block in blocks for op in block.ops for inner in op.walk()]
    _renew(build, ops)
    entry = blocks[0]
    if apart := [each for each in entry.arguments if "llvm.noalias" in attributes_at(callee, "arg_attrs", each.index)]:
        _scope_arguments(ops, entry, _declare(build, callee, apart))
    for name in (_OWN, _APART, "access_groups"):
        for op in ops if _listed(call, name) else ():
            _append(op, name, _listed(call, name))
