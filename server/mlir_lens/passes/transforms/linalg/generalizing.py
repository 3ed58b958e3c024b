"""Writes a structured op as a `linalg.generic`, with its loops in any order."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.interfaces.structured import Structure
from mlir_lens.ir import Attribute, Operation
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.greedy import apply_greedily
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.structured_ops import build_generic
from mlir_lens.passes.transforms.linalg.common import GENERIC, ForStructuredOps, index_ops, structure, with_loops
from mlir_lens.syntax.context import context_of


def _kept_attributes(op: Operation) -> dict[str, Attribute]:
    """Those that say nothing about its loops or its body."""
    notes = ("doc", "library_call")
    return {name: value for name, value in op.attributes.items() if name in notes or name not in op.kind.inherent}


def name_elements(of: Structure) -> None:
    """The body of a named op has no names, and the reader is about to see it."""
    for at, (element, operand) in enumerate(zip(of.body.arguments, of.operands, strict=False)):
        stem = operand.name[1:] if operand.name[1:].isidentifier() else "in" if at < len(of.inputs) else "out"
        element.name = element.name or f"%{stem}_element"
    for op in of.body.ops:
        for result in op.results:
            result.name = result.name or HINT + op.name.rpartition(".")[2]


def as_generic(op: Operation, new: Structure, build: Rewriter) -> Operation:
    """It takes the op's body. mlir-opt drops the op's other attributes."""
    if build.policy.is_for_reading:
        name_elements(new)
    kept = _kept_attributes(op) if build.policy.keeps_source_ops else {}
    return build_generic(build, new.inputs, new.inits, new.maps, new.iterators, build.take_regions(op)[0], kept)


def generalize(op: Operation, build: Rewriter) -> Operation:
    if op.name == GENERIC:
        raise Refusal
    return as_generic(op, structure(op), build)


def renumber_loops(op: Operation, places: Sequence[int]) -> None:
    """Tell its body where each loop now is."""
    for reader, loop in index_ops(op):
        reader.set_attribute("dim", ir.IntegerAttr(places[loop]))


def reordered(old: Structure, order: Sequence[int]) -> Structure:
    """`order` lists the old loops, outermost first."""
    loops = [Dim(order.index(loop)) for loop in range(len(order))]
    maps = tuple(with_loops(map, loops, len(order)) for map in old.maps)
    return old._replace(maps=maps, iterators=tuple(old.iterators[loop] for loop in order), loop_names=())


def interchange(op: Operation, build: Rewriter, order: Sequence[int]) -> Operation:
    new = reordered(structure(op), order)
    renumber_loops(op, [order.index(loop) for loop in range(len(order))])
    return as_generic(op, new, build)


def generalize_all(root: Operation) -> None:
    apply_greedily(root, ForStructuredOps(generalize), Rewriter(context_of(root)))
