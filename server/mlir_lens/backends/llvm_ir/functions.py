"""Functions: their headers, their blocks, and the phi nodes that stand for block arguments."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from mlir_lens import ir
from mlir_lens.backends.llvm_ir import attributes
from mlir_lens.backends.llvm_ir.spelling import Inexpressible, alignment, commas, global_name, identifier, words
from mlir_lens.backends.llvm_ir.writer import Export, Line, ModuleState, Rule, Writer
from mlir_lens.dialects.llvm import functions, types
from mlir_lens.interfaces.branches import SuccessorOperands
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.ir.attributes import quote
from mlir_lens.passes.casts import CAST
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.sealing import Sealed, guarded, unsealed
from mlir_lens.syntax.context import OpDefinition, context_of

_Arrivals = dict[Block, list[tuple[Block, Sequence[Value]]]]
_SIZE_HINTS = (
    "rocdl.reqd_work_group_size",
    "reqd_work_group_size",
    "work_group_size_hint",
    "intel_reqd_sub_group_size",
)


@contextmanager
def exporting(op: Operation) -> Iterator[None]:
    try:
        yield
    except Inexpressible as reason:
        raise PassError(op, f"'{unsealed(op.kind).name}' cannot be exported to LLVM IR: {reason}") from None
    except ir.Unknowable:
        raise PassError(op, f"'{op.name}' cannot be exported to LLVM IR: a part of it could not be read") from None


def no_rule(op: Operation) -> Inexpressible:
    if op.name == CAST:
        return Inexpressible(f"it casts {ir.quoted(op.operand_types)} to {ir.quoted(op.result_types)}")
    if op.kind.dialect in ("llvm", "nvvm", "rocdl"):
        if isinstance(op.kind, Sealed):
            return Inexpressible(f"mlir-lens has no rule for it, and {op.kind.reason}")
        return Inexpressible("mlir-lens has no rule for it")
    return Inexpressible("it has not been lowered to the llvm, nvvm or rocdl dialect")


def placement(symbol: Operation) -> list[str]:
    """Its section, comdat and alignment."""
    section, comdat = symbol.optional_attr("section", ir.StringAttr), symbol.optional_attr("comdat", ir.SymbolRefAttr)
    return [
        f"section {quote(section.value)}" if section else "",
        f"comdat(${identifier(comdat.path[-1])})" if comdat else "",
        alignment(symbol),
    ]


def function_lines(
    function: Operation, shared: ModuleState, subprogram: str, debug_location: Callable[[Operation], str]
) -> list[Line]:
    w = Writer(shared, function, debug_location)
    with exporting(function):
        header = _header(function, w)
    if functions.is_declaration(function):
        return [Line(f"declare {header}", function)]
    _check_lowered(function)
    sizes = _size_hints(function, shared)
    w.lines.append(Line(words("define", header, *sizes, subprogram and f"!dbg {subprogram}", "{"), function))
    blocks = function.regions[0].blocks
    arrivals = _arrivals(blocks, w)
    for block in blocks:
        _write_block(block, arrivals, w)
    for (terminator, successor), edge in w.edges.items():
        w.op = terminator
        w.lines.append(Line(f"{w.name(edge)[1:]}:"))
        w.write(f"br label {w.name(terminator.successors[successor])}")
    return [*w.lines, Line("}")]


def _size_hints(function: Operation, shared: ModuleState) -> Iterator[str]:
    for name in _SIZE_HINTS:
        if value := function.attributes.get(name):
            sizes = value.values if isinstance(value, ir.DenseArrayAttr) else [function.integer(name)]
            yield f"!{name.removeprefix('rocdl.')} {shared.metadata.node(*(f'i32 {size}' for size in sizes))}"


def _header(function: Operation, w: Writer) -> str:
    type = functions.type_of(function)
    arguments = () if functions.is_declaration(function) else function.regions[0].entry.arguments
    inputs = [
        words(
            w.type(input),
            attributes.of_parameter(function, "arg_attrs", at, w.shared.type),
            arguments and w.name(arguments[at]),
        )
        for at, input in enumerate(types.inputs_of(type))
    ]
    return words(
        attributes.linkage(function),
        attributes.convention(function),
        attributes.of_parameter(function, "res_attrs", 0, w.shared.type),
        w.type(types.result_of(type)),
        f"{global_name(function.string('sym_name'))}({commas([*inputs, types.is_variadic(type) and '...'])})",
        function.enum("unnamed_addr"),
        attributes.of_function(function),
        *placement(function),
    )


def _arrivals(blocks: Sequence[Block], w: Writer) -> _Arrivals:
    """A phi node tells its sources apart by their blocks, so a second edge from one block gets a block of its own."""
    arrivals: _Arrivals = defaultdict(list)
    for block in blocks:
        terminator, seen = block.terminator, set()
        passed = context_of(terminator).hook(SuccessorOperands, terminator.name)
        for at, successor in enumerate(terminator.successors):
            source, values = block, passed(terminator, at) if passed else ()
            if successor in seen and values:
                source = w.edges[terminator, at] = Block(name="edge")
            seen.add(successor)
            arrivals[successor].append((source, values))
    return arrivals


def _write_block(block: Block, arrivals: _Arrivals, w: Writer) -> None:
    ops = block.ops
    assert block.region
    w.lines.append(Line(f"{w.name(block)[1:]}:"))
    for argument in () if block is block.region.entry else block.arguments:
        with exporting(ops[0]):
            sources = commas(
                f"[ {w.name(values[argument.index])}, {w.name(source)} ]"
                for source, values in reversed(arrivals[block])
            )
            w.lines.append(Line(f"  {w.name(argument)} = phi {w.type(argument.type)} {sources}"))
    for op in ops:
        w.op = op
        with exporting(op):
            if (rule := _rule(op)) is None:
                raise no_rule(op)
            rule(op, w)


def _rule(op: Operation) -> Rule | None:
    """Also for a project's own definition of the op, since rules ask for operands and attributes by name."""
    if isinstance(kind := guarded(op.kind), Sealed):
        return None if op.is_opaque else Export.of(kind)
    return kind.loaded_dialect.hook(Export, op.name) if isinstance(kind, OpDefinition) and not op.is_opaque else None


def _check_lowered(function: Operation) -> None:
    """An op that is not lowered has casts before it, which are not what the user should hear of."""
    for op in function.regions[0].walk():
        if op.name != CAST and _rule(op) is None:
            with exporting(op):
                raise no_rule(op)
