"""Pointers, and the structs that hold the parts of a memref."""

from mlir_lens import ir
from mlir_lens.analysis.accesses.arithmetic import weighted_sum
from mlir_lens.analysis.accesses.computing import Compute, Computes, length_of, same
from mlir_lens.analysis.accesses.values import Elements, Fields, Given, Known, View
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.analysis.intervals import width_of
from mlir_lens.dialects.llvm.memory import indices_of
from mlir_lens.ir import Operation, Type
from mlir_lens.ir.hooks import Answers

dialect = Answers()

dialect.implements(Computes, "llvm.addrspacecast", "llvm.freeze")(lambda op: same)


@dialect.implements(Computes, "llvm.bitcast")
def bitcast(op: Operation) -> Compute | None:
    return same if op.result.type is op.operands[0].type else None


@dialect.implements(Computes, "llvm.mlir.zero")
def zero(op: Operation) -> Compute:
    scalar, length = 0 if width_of(ir.element_of(op.result.type)) else Given(0), length_of(op.result.type)
    return lambda: Elements([scalar] * length) if length else scalar


@dialect.implements(Computes, "llvm.getelementptr")
def element_pointer(op: Operation) -> Compute | None:
    if isinstance(op.result.type, ir.VectorType):
        return None
    type, fixed, strides = op.type_attr("elem_type", Type), 0, []
    for at, index in enumerate(indices_of(op)):
        if at and isinstance(index, int) and (fields := DEFAULT_LAYOUT.fields_of(type)):
            type, start = fields[index]
            fixed += start
            continue
        if at:
            type = array[0] if (array := DEFAULT_LAYOUT.array_of(type)) else ir.element_of(type)
        if isinstance(index, int):
            fixed += index * DEFAULT_LAYOUT.size_of(type)
        else:
            strides.append(DEFAULT_LAYOUT.size_of(type))
    return lambda base, *indices: base.moved(weighted_sum(indices, strides, fixed)) if isinstance(base, View) else None


@dialect.implements(Computes, "llvm.insertvalue")
def insert_value(op: Operation) -> Compute:
    position = op.integers("position")

    def compute(container: Known, value: Known) -> Known:
        old = container.items if isinstance(container, Fields) else {}
        kept = {at: each for at, each in old.items() if at[: len(position)] != position}
        new = value.items if isinstance(value, Fields) else {(): value}
        return Fields(kept | {position + at: each for at, each in new.items()})

    return compute


@dialect.implements(Computes, "llvm.extractvalue")
def extract_value(op: Operation) -> Compute:
    position = op.integers("position")

    def compute(container: Known) -> Known:
        if not isinstance(container, Fields):
            return None
        if position in container.items:
            return container.items[position]
        depth = len(position)
        inner = {at[depth:]: each for at, each in container.items.items() if at[:depth] == position}
        return Fields(inner) if inner else None

    return compute


@dialect.implements(Computes, "llvm.insertelement")
def insert_element(op: Operation) -> Compute:
    length = length_of(op.result.type) or 0

    def compute(vector: Known, value: Known, position: Known) -> Known:
        if position not in range(length):
            return None
        items = vector.items if isinstance(vector, Elements) else [None] * length
        followed = isinstance(vector, Elements) or vector is None
        return Elements([value if at == position else old for at, old in enumerate(items)]) if followed else None

    return compute


@dialect.implements(Computes, "llvm.shufflevector")
def shuffle(op: Operation) -> Compute:
    picks = op.integers("mask")

    def compute(first: Known, second: Known) -> Known:
        if not isinstance(first, Elements):
            return None
        items = [*first.items, *(second.items if isinstance(second, Elements) else ())]
        return Elements([items[at] for at in picks]) if all(0 <= at < len(items) for at in picks) else None

    return compute
