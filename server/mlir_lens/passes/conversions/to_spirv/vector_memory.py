"""Loads, stores and transfers of vectors: at once where the target allows it, else element by element."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext

from mlir_lens import ir
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import MemRefType, Operation, Type, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.conversions.to_spirv.control_flow import only_if
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, is_boolean
from mlir_lens.passes.conversions.to_spirv.memory import access_of, load_element, store_element
from mlir_lens.passes.conversions.to_spirv.vectors import elements_of
from mlir_lens.passes.conversions.to_spirv.views import (
    Address,
    element_pointer,
    known,
    linear_index,
    view_of,
    word_type,
)
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()


def _is_transfer(op: Operation) -> bool:
    return op.name.startswith("vector.transfer")


def _require_memref(op: Operation) -> None:
    if not isinstance(type := op.operand("base").type, MemRefType):
        raise Refusal(f"SPIR-V can move a vector only to or from a memref, not {type!r}")


def _dimension(op: Operation) -> int:
    """The one of the memref that the vector runs along."""
    results = op.attr("permutation_map", ir.AffineMapAttr).results if _is_transfer(op) else ()
    if not results:
        return -1
    if not isinstance(results[0], Dim):
        raise Refusal("a transfer that broadcasts has no SPIR-V form; load one element and broadcast it")
    return results[0].position


def _conditions(op: Operation, count: int, build: SpirvConverter) -> Sequence[Value | None]:
    """For each element, whether it is moved at all. None where it always is."""
    mask = op.optional_operand("mask") if "mask" in op.kind.operands.index else None
    flags: Sequence[Value | None] = elements_of(build.converted(mask), build) if mask else [None] * count
    if not _is_transfer(op) or all(flag is ir.TRUE for flag in op.attr("in_bounds", ir.ArrayAttr)):
        return flags
    memref, dimension = op.operand("base"), _dimension(op)
    size = build.index(known(view_of(memref, build).sizes[dimension], memref))
    start, conditions = build.number(op.operand_group("indices")[dimension]), []
    for at, flag in enumerate(flags):
        # Unsigned, since a start near the greatest index would wrap to a negative one.
        fits = build.test("spirv.ULessThan", build.index(build.plus(start, at, hint="at")), size, hint="fits")
        conditions.append(build.like("spirv.LogicalAnd", flag, fits, hint="is_moved") if flag else fits)
    return conditions


def _whole_pointer(op: Operation, type: Type, build: SpirvConverter) -> Value | None:
    """A pointer to all of the vector. Vulkan forbids casting pointers, though mlir-opt's own lowering does it."""
    memref = op.operand("base")
    view, element = view_of(memref, build), memref.typed(MemRefType).element
    word, is_contiguous = word_type(view.pointer), not view.strides or view.strides[_dimension(op)] == 1
    may_cast = (build.types.is_kernel or not build.policy.mends_upstream) and is_contiguous
    is_plain = word is ir.element_of(type) and not is_boolean(type)
    is_packed = build.types.stored_bits(element) != build.types.stored_bits(word)
    if is_packed or (word is not type and not (may_cast and is_plain)):
        return None
    pointer = element_pointer(memref, op.operand_group("indices"), build)
    whole = types.pointer(type, pointer.typed(types.PointerType).storage_class)
    return pointer if pointer.type is whole else build.value("spirv.Bitcast", whole, pointer, hint="vector_ptr")


def _positions(op: Operation, count: int, build: SpirvConverter) -> Iterator[Address]:
    memref = op.operand("base")
    if isinstance(memref.typed(MemRefType).element, ir.VectorType):
        raise Refusal(f"SPIR-V can move only whole elements of {memref.type!r}")
    start, strides = linear_index(memref, op.operand_group("indices"), build), view_of(memref, build).strides
    for at in range(count):
        step = build.times(known(strides[_dimension(op)], memref), at, hint="step") if at else 0
        yield Address(build.plus(start, step, hint=f"index{at}"))


def _fillers(op: Operation, count: int, build: SpirvConverter) -> Sequence[Value]:
    """What a load gives for the elements that it skips."""
    if _is_transfer(op):
        return [build.operand(op, "padding")] * count
    return elements_of(build.operand(op, "pass_thru"), build) if op.name == "vector.maskedload" else ()


@patterns.lowers("vector.load", "vector.maskedload", "vector.transfer_read")
def load(op: Operation, build: SpirvConverter) -> Value:
    _require_memref(op)
    type, memref = build.result_type(op), op.operand("base")
    count = types.component_count(type)
    conditions = _conditions(op, count, build)
    if not any(conditions) and (pointer := _whole_pointer(op, type, build)):
        return build.load(pointer, **access_of(op, pointer, build))
    parts, fillers = [], _fillers(op, count, build)
    for at, (position, condition) in enumerate(zip(_positions(op, count, build), conditions, strict=True)):
        if condition is None:
            parts.append(load_element(None, memref, position, build))
            continue
        variable = build.variable(ir.element_of(type))
        build.op("spirv.Store", (variable, fillers[at]))
        with only_if(condition, build):
            build.op("spirv.Store", (variable, load_element(None, memref, position, build)))
        parts.append(build.load(variable, hint=f"element{at}"))
    return build.construct(type, parts)


@patterns.lowers("vector.store", "vector.maskedstore", "vector.transfer_write")
def store(op: Operation, build: SpirvConverter) -> None:
    _require_memref(op)
    vector, memref = build.operand(op, "valueToStore"), op.operand("base")
    count = types.component_count(vector.type)
    conditions = _conditions(op, count, build)
    if not any(conditions) and (pointer := _whole_pointer(op, vector.type, build)):
        build.op("spirv.Store", (pointer, vector), **access_of(op, pointer, build))
        return
    places = zip(elements_of(vector, build), _positions(op, count, build), conditions, strict=True)
    for element, position, condition in places:
        with only_if(condition, build) if condition else nullcontext():
            store_element(None, element, memref, position, build)
