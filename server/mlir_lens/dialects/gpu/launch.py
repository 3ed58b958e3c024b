"""`gpu.launch`: a kernel written where it is launched."""

from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.gpu import attributions
from mlir_lens.dialects.gpu.async_tokens import parse_dependencies, print_dependencies
from mlir_lens.dialects.gpu.attributions import Attributions
from mlir_lens.dialects.gpu.types import async_token
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.syntax.grammars.op_parser import Argument, Use

dialect = Dialect("gpu")

_SHARED_MEMORY = "dynamic_shared_memory_size"
_SYMBOLS = ("module", "function")
_COOPERATIVE = "cooperative"
_IDS_AND_SIZES = 12
_IDS_AND_SIZES_WITH_CLUSTERS = 18


class Level(NamedTuple):
    """The clusters, blocks or threads of a launch. Each part has a value for x, y and z."""

    ids: tuple[Value, ...]
    sizes: tuple[Value, ...]
    """As the body names them."""
    size_operands: tuple[Value, ...]


def size_operands(op: Operation, of: str) -> tuple[Value, ...]:
    """Of the `grid`, `block` or `cluster`, for `gpu.launch` and `gpu.launch_func` alike."""
    return tuple(size for axis in "XYZ" for size in op.operand_group(f"{of}Size{axis}"))


def has_clusters(op: Operation) -> bool:
    return len(size_operands(op, "cluster")) == 3


def _level(op: Operation, ids_at: int, sizes_at: int, operands: str) -> Level:
    arguments = op.regions[0].entry.arguments
    return Level(arguments[ids_at : ids_at + 3], arguments[sizes_at : sizes_at + 3], size_operands(op, operands))


def blocks_of(op: Operation) -> Level:
    return _level(op, 0, 6, "grid")


def threads_of(op: Operation) -> Level:
    return _level(op, 3, 9, "block")


def clusters_of(op: Operation) -> Level | None:
    return _level(op, 12, 15, "cluster") if has_clusters(op) else None


def _id_and_size_count(op: Operation) -> int:
    return _IDS_AND_SIZES_WITH_CLUSTERS if has_clusters(op) else _IDS_AND_SIZES


def attributions_of(op: Operation) -> Attributions:
    return attributions.attributions_after(op, _id_and_size_count(op))


class _LevelSyntax(NamedTuple):
    ids: list[Use]
    sizes: list[Use]
    size_operands: list[Use]


def _parse_level(p: OpParser, keyword: str, start: int) -> _LevelSyntax:
    """`(%x, %y, %z) in (%size_x = %a, %size_y = %b, %size_z = %c)`"""
    level = _LevelSyntax(p.bracketed("(", p.new_name, " in operand list"), [], [])
    if len(level.ids) != 3 and p.release >= 23:
        raise p.error(f"{keyword} expects 3 arguments, but got {len(level.ids)}", start)
    p.expect_keyword("in")
    for opener in "(,,":
        p.expect(opener)
        level.sizes.append(p.new_name())
        p.expect("=")
        level.size_operands.append(p.use())
    p.expect(")")
    if len(level.ids) != 3:
        raise p.unreadable()  # mlir-opt does not count them, and leaves ids without a name
    return level


def _parse_symbol(p: OpParser) -> ir.SymbolRefAttr:
    p.expect("(")
    start = p.pos
    if len((symbol := p.attribute_of_class(ir.SymbolRefAttr)).path) != 1:
        raise p.error("invalid kind of attribute specified", start)
    p.expect(")")
    return symbol


@dialect.parses("gpu.launch")
def parse_launch(p: OpParser, op: OpState) -> None:
    token, dependencies = parse_dependencies(p)
    if p.named_results and not token and p.release >= 23:
        raise p.error("gpu.launch requires 'async' keyword to return a value", op.start)
    op.result_types = [token] if token else []
    clusters = _parse_level(p, "clusters", op.start) if p.accept_keyword("clusters") else _LevelSyntax([], [], [])
    p.expect_keyword("blocks")
    blocks = _parse_level(p, "blocks", op.start)
    p.expect_keyword("threads")
    threads = _parse_level(p, "threads", op.start)
    shared_memory = [p.use()] if p.accept_keyword(_SHARED_MEMORY) else []
    op.add(dependencies, async_token(p.context))
    op.add(blocks.size_operands + threads.size_operands + clusters.size_operands, ir.INDEX)
    op.add(shared_memory, ir.I32)
    op.set_segments(len(dependencies), *[1] * 6, *[len(clusters.ids) // 3] * 3, len(shared_memory))
    for name in _SYMBOLS:
        if name in op.kind.inherent and p.accept_keyword(name):
            op.attributes[name] = _parse_symbol(p)
    if _COOPERATIVE in op.kind.inherent and p.accept_keyword(_COOPERATIVE):
        op.attributes[_COOPERATIVE] = ir.UNIT
    names = blocks.ids + threads.ids + blocks.sizes + threads.sizes + clusters.ids + clusters.sizes
    buffers = attributions.parse_attributions(p, op)
    op.regions.append(p.region([*(Argument(name, ir.INDEX) for name in names), *buffers]))
    op.attributes.update(p.optional_dictionary())


@dialect.prints("gpu.launch")
def print_launch(p: Printer, op: Operation) -> None:
    dependencies = op.operand_group("asyncDependencies")
    p.write(" " if op.results or dependencies else "")
    print_dependencies(p, op, op.results, dependencies)
    for keyword, level in (("clusters", clusters_of(op)), ("blocks", blocks_of(op)), ("threads", threads_of(op))):
        if level:
            p.write(f" {keyword}({p.names(level.ids)}) in ({p.assignments(level.sizes, level.size_operands)})")
    if shared_memory := op.optional_operand("dynamicSharedMemorySize"):
        p.write(f" {_SHARED_MEMORY} {p.name(shared_memory)}")
    clauses = [name for name in (*_SYMBOLS, _COOPERATIVE) if name in op.kind.inherent and name in op.attributes]
    for name in clauses:
        p.write(f" {name}({p.show(op.attributes[name])})" if name in _SYMBOLS else f" {name}")
    attributions.print_attributions(p, op, attributions_of(op))
    p.write(" ")
    p.region(op.regions[0], entry_arguments=False)
    p.attributes(op, OPERAND_SEGMENTS, attributions.WORKGROUP_COUNT, *clauses)


@dialect.verifies("gpu.launch")
def cluster_has_all_sizes(op: Operation) -> Faults:
    if size_operands(op, "cluster") and not has_clusters(op):
        yield "cluster size must be all present"


@dialect.verifies_last("gpu.launch")
def body_takes_ids_and_attributions(op: Operation) -> Faults:
    if not op.regions[0].blocks and op.kind.release >= 23:
        yield "body region is empty"
    count, buffers = len(op.regions[0].entry.arguments), attributions.workgroup_count(op)
    if op.kind.release >= 23 and count < (least := _id_and_size_count(op) + buffers):
        yield f"expected at least {least} region arguments, but got {count}"
    if count < _IDS_AND_SIZES + buffers:
        yield "unexpected number of region arguments"
    yield from attributions.attribution_faults(attributions_of(op))


@dialect.verifies_last("gpu.launch")
def body_leaves_by_its_terminator(op: Operation) -> Faults:
    for block in op.regions[0].blocks:
        last = block.terminator
        if not last.successors and last.name != "gpu.terminator":
            notes = ((op, "in 'gpu.launch' body region"),)
            yield plain("expected 'gpu.terminator' or a terminator with successors", last, notes)
