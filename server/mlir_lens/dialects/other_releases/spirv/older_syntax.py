"""The ops whose syntax MLIR 19 writes by hand, and 20 changed."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.groups import NON_UNIFORM_REDUCTIONS
from mlir_lens.dialects.spirv.memory import parse_storage_class
from mlir_lens.dialects.spirv.parsing import quoted_enum
from mlir_lens.ir import Operation, Type

dialect = Dialect("spirv", until=19)

_CHAINS = ("spirv.AccessChain", "spirv.PtrAccessChain", "spirv.InBoundsPtrAccessChain")
_BLOCK_READ = "spirv.INTEL.SubgroupBlockRead"


def _parts(composite: Type) -> tuple[Type, ...]:
    if isinstance(composite, types.StructType):
        return composite.member_types
    return (types.part_type(composite, 0),) if types.is_composite(composite, 19) else ()


@dialect.parses(*_CHAINS)
def parse_chain(p: OpParser, op: OpState) -> None:
    """The text leaves out the result type, and so we cannot read it where that depends on the value of an index."""
    base, indices, pointer = p.use(), p.uses("["), p.colon_type()
    if not indices:
        raise p.plain_error(f"'{op.kind.name}' op expected at least one index", op.start)
    p.expect(",")
    if len(index_types := p.types()) != len(indices):
        raise p.plain_error(f"'{op.kind.name}' op indices types' count must be equal to indices info count", op.start)
    op.add([base, *indices], [pointer, *index_types])
    subject = "'spirv.AccessChain' op"
    if not isinstance(pointer, types.PointerType):
        raise p.plain_error(f"{subject} expected a pointer to composite type, but provided {pointer!r}", op.start)
    reached = [pointer.pointee]
    for _ in indices[op.kind.name != "spirv.AccessChain" :]:
        if not (parts := [part for type in reached for part in _parts(type)]):
            raise p.plain_error(
                f"{subject} cannot extract from non-composite type {reached[0]!r} with index 0", op.start
            )
        reached = list(dict.fromkeys(parts))
    if len(reached) > 1:
        raise p.unreadable()
    op.result_types = [types.pointer(reached[0], pointer.storage_class)]


@dialect.prints(*_CHAINS)
def print_chain(p: Printer, op: Operation) -> None:
    p.write(f" {p.name(op.operands[0])}[{p.names(op.operands[1:])}] : {p.shown(op.operand_types)}")


@dialect.parses(*NON_UNIFORM_REDUCTIONS)
def parse_reduction(p: OpParser, op: OpState) -> None:
    op.attributes["execution_scope"] = quoted_enum(p, "scope")
    op.attributes["group_operation"] = quoted_enum(p, "group_operation")
    value = p.use()
    cluster_size = p.exactly(1, "(") if p.accept_keyword("cluster_size") else []
    op.result_types = [type := p.colon_type()]
    op.add(value, type)
    op.add(cluster_size, ir.I32)


@dialect.prints(*NON_UNIFORM_REDUCTIONS)
def print_reduction(p: Printer, op: Operation) -> None:
    p.write(f' "{op.enum("execution_scope")}" "{op.enum("group_operation")}" {p.name(op.operands[0])}')
    if size := op.optional_operand("cluster_size"):
        p.write(f" cluster_size({p.name(size)})")
    p.write(f" : {p.show(op.result.type)}")


@dialect.parses(_BLOCK_READ)
def parse_block_read(p: OpParser, op: OpState) -> None:
    storage_class, pointer, type = parse_storage_class(p), p.use(), p.colon_type()
    op.add(pointer, types.pointer(ir.element_of(type), storage_class))
    op.result_types = [type]


@dialect.prints(_BLOCK_READ)
def print_block_read(p: Printer, op: Operation) -> None:
    """mlir-opt leaves out the storage class, and then cannot read its own output."""
    pointer = op.operands[0]
    p.write(f' "{pointer.typed(types.PointerType).storage_class}" {p.name(pointer)} : {p.show(op.result.type)}')
