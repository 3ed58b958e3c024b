"""`affine.dma_start` and `affine.dma_wait`, which TableGen defines only since MLIR 23.

Their operands are each memref followed by the inputs of its map, then the element count, then any stride.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.catalog.schema import Constraint, DialectFacts, OpFacts, ValueSlot
from mlir_lens.dialects.affine.operands import parse_subscripts, spell_access
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.ir import AffineMapAttr, Operation, Type, Unknowable, Value
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("affine")

_ROLES = {"affine.dma_start": ("src", "dst", "tag"), "affine.dma_wait": ("tag",)}
_LONG_NAMES = {"src": "source", "dst": "destination", "tag": "tag"}


class Access(NamedTuple):
    role: str
    memref: Value
    map: AffineMapAttr
    indices: Sequence[Value]


@dialect.defines("affine", until=22)
def define_dma_ops(facts: DialectFacts) -> None:
    facts["constraints"].append(Constraint(summary="variadic of any type"))
    operands = ValueSlot(name="operands", constraint=len(facts["constraints"]) - 1, arity="variadic")
    for name in _ROLES:
        facts["ops"][name.removeprefix("affine.")] = OpFacts(
            operands=[operands],
            traits=["MemRefsNormalizable", "AffineMapAccessInterface"],
            handwritten_syntax=True,
            handwritten_rules=True,
        )


def split_operands(op: Operation) -> tuple[list[Access], Sequence[Value]]:
    """The memrefs with their subscripts, and the operands after them."""
    accesses, rest = [], op.operands
    for role in _ROLES[op.name]:
        map = op.attr(f"{role}_map", AffineMapAttr)
        if len(rest) <= map.input_count:
            raise Unknowable
        accesses.append(Access(role, rest[0], map, rest[1 : 1 + map.input_count]))
        rest = rest[1 + map.input_count :]
    return accesses, rest


def _parse_accesses(p: OpParser, op: OpState) -> list[tuple[Use, list[Use]]]:
    accesses = []
    for role in _ROLES[op.kind.name]:
        memref = p.use()
        op.attributes[f"{role}_map"], indices = parse_subscripts(p)
        accesses.append((memref, indices))
        p.expect(",")
    return accesses


def _add_operands(op: OpState, accesses: list[tuple[Use, list[Use]]], types: list[Type], counts: list[Use]) -> None:
    for (memref, indices), type in zip(accesses, types, strict=True):
        op.add(memref, type)
        op.add(indices, ir.INDEX)
    op.add(counts, ir.INDEX)


def _is_ranked_memref(type: Type) -> bool:
    return isinstance(type, ir.MemRefType) and type.has_rank


@dialect.parses("affine.dma_start")
def parse_start(p: OpParser, op: OpState) -> None:
    accesses, count = _parse_accesses(p, op), p.use()
    stride = p.uses() if p.accept(",") else []
    if len(stride) not in (0, 2):
        raise p.error("expected two stride related operands", op.start)
    if len(types := p.colon_types()) != 3:
        raise p.error("expected three types", op.start)
    _add_operands(op, accesses, types, [count, *stride])


@dialect.parses("affine.dma_wait")
def parse_wait(p: OpParser, op: OpState) -> None:
    accesses, count, type = _parse_accesses(p, op), p.use(), p.colon_type()
    if not _is_ranked_memref(type):
        raise p.error("expected tag to be of memref type", op.start)
    _add_operands(op, accesses, [type], [count])


@dialect.prints(*_ROLES)
def print_dma(p: Printer, op: Operation) -> None:
    accesses, counts = split_operands(op)
    places = ", ".join(spell_access(p, access.memref, access.map, access.indices) for access in accesses)
    p.write(f" {places}, {p.names(counts)} : {p.shown(access.memref.type for access in accesses)}")


@dialect.verifies(*_ROLES)
def addresses_memrefs(op: Operation) -> Faults:
    accesses, counts = split_operands(op)
    for access in accesses:
        if not _is_ranked_memref(access.memref.type):
            yield f"expected DMA {_LONG_NAMES[access.role]} to be of memref type"
    is_start = op.name == "affine.dma_start"
    if is_start and len(counts) not in (1, 3):
        yield "incorrect number of operands"
    scope = Scope(op)
    for access in accesses:
        what = f"{access.role} index" if is_start else "index"
        for index in access.indices:
            if index.type is not ir.INDEX:
                yield f"{what} to {op.name.removeprefix('affine.')} must have 'index' type"
            if not scope.is_dimension(index):
                yield f"{what} must be a valid dimension or symbol identifier"
