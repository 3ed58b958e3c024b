"""Loads, stores, atomic updates and hints."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.memref_to_llvm.allocations import alignment_of
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter, require_room_for_blocks
from mlir_lens.passes.conversions.to_llvm.descriptors import Descriptor, element_pointer
from mlir_lens.passes.conversions.to_llvm.elementwise import require_llvm_floats
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.sealing import of_release

patterns = Patterns[LlvmConverter]()
expansions = Patterns[LlvmConverter]()
"""For the ops that mlir-opt leaves to another pass."""

_ATOMIC_INSTRUCTIONS = {
    "assign": "xchg",
    "addi": "add",
    "andi": "_and",
    "ori": "_or",
    "xori": "_xor",
    "maxs": "max",
    "mins": "min",
    "maxu": "umax",
    "minu": "umin",
    "addf": "fadd",
    "maximumf": "fmaximum",
    "minimumf": "fminimum",
    "maxnumf": "fmax",
    "minnumf": "fmin",
}
_ATOMIC_PRODUCTS = {"muli": "llvm.mul", "mulf": "llvm.fmul"}


def _address(op: Operation, build: LlvmConverter, *, is_in_bounds: bool = False) -> Value:
    return element_pointer(build, op.operand("memref"), op.operand_group("indices"), is_in_bounds=is_in_bounds)


def _access_attributes(op: Operation) -> dict[str, Any]:
    return {"alignment": alignment_of(op), "nontemporal": op.attributes.get("nontemporal") is ir.TRUE}


@patterns.lowers("memref.load")
def load(op: Operation, build: LlvmConverter) -> Value:
    address = _address(op, build, is_in_bounds=True)
    return build.load(build.result_type(op), address, **_access_attributes(op))


@patterns.lowers("memref.store")
def store(op: Operation, build: LlvmConverter) -> None:
    address = _address(op, build, is_in_bounds=True)
    build.store(build.operand(op, "value"), address, **_access_attributes(op))


@patterns.lowers("memref.prefetch")
def prefetch(op: Operation, build: LlvmConverter) -> None:
    write, locality, data = map(op.integer, ("isWrite", "localityHint", "isDataCache"))
    build.op("llvm.intr.prefetch", [_address(op, build)], rw=write, hint=locality, cache=data)


@patterns.lowers("memref.atomic_rmw")
def atomic_update(op: Operation, build: LlvmConverter) -> Value:
    kind, value = op.enum("kind") or "", build.operand(op, "value")
    if kind != "assign":
        require_llvm_floats(op)
    if kind in _ATOMIC_PRODUCTS:
        raise Refusal(f"another pass must expand '{op.name}' first")
    return build.like(
        "llvm.atomicrmw", _address(op, build), value, bin_op=_ATOMIC_INSTRUCTIONS[kind], ordering="acq_rel"
    )


@expansions.lowers("memref.atomic_rmw")
def atomic_product(op: Operation, build: LlvmConverter) -> Value:
    if (name := _ATOMIC_PRODUCTS.get(op.enum("kind") or "")) is None:
        raise Refusal
    value = build.operand(op, "value")
    require_llvm_floats(op)
    return _retry_until_swapped(op, build, lambda old: build.like(name, old, value, hint="new"))


@patterns.lowers("memref.generic_atomic_rmw")
def atomic_region(op: Operation, build: LlvmConverter) -> Value:
    def update(old: Value) -> Value:
        (new,) = build.splice(op.regions[0].entry, [old])
        return build.converted(new)

    return _retry_until_swapped(op, build, update)


def _retry_until_swapped(op: Operation, build: LlvmConverter, update: Callable[[Value], Value]) -> Value:
    """A compare-and-swap loop, which gives the old value. LLVM compares only integers, so floats go as their bits."""
    require_room_for_blocks(op)
    type, before = build.result_type(op), build.block
    bits = ir.IntegerType(ir.bit_width(type))
    if bits.width not in (8, 16, 32, 64):
        raise Refusal(f"LLVM cannot compare and swap {op.result.type!r}")
    address = _address(op, build)
    first = build.load(type, address, hint="first")

    done = build.split_block(op, hint="swapped")
    loop = build.block_before(done, [type], hint="retry")
    build.move_to_end(before)
    build.op("llvm.br", [first], successors=[loop])
    build.move_to_end(loop)
    expected, wanted = (build.bitcast(value, bits, hint="bits") for value in (*loop.arguments, update(*loop.arguments)))
    orderings: dict[str, Any] = {"success_ordering": "acq_rel", "failure_ordering": "monotonic"}
    pair = build.value("llvm.cmpxchg", llvm.struct(bits, ir.I1), address, expected, wanted, hint="pair", **orderings)
    found, has_swapped = build.bitcast(build.extract_value(pair, 0), type), build.extract_value(pair, 1, hint="ok")
    build.op("llvm.cond_br", {"condition": has_swapped, "falseDestOperands": found}, successors=[done, loop])
    return found


def _assume(build: LlvmConverter, true: Value, tag: str, *operands: Value) -> None:
    build.op(
        "llvm.intr.assume", [true, *operands], op_bundle_sizes=[len(operands)], op_bundle_tags=[ir.StringAttr(tag)]
    )


@patterns.lowers("memref.assume_alignment", *of_release(20, "memref.assume_alignment"))
def assume_alignment(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    if not op.operands[0].typed(ir.MemRefType).has_rank:
        raise Refusal("the memref has no rank")
    memref = Descriptor.of(build, op.operands[0])
    start, true = memref.first_element(), build.constant(ir.I1, 1, hint="true")
    _assume(build, true, "align", start, build.index_constant(op.integer("alignment")))
    return [memref.value] if op.results else []


@patterns.lowers("memref.distinct_objects")
def assume_distinct(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    memrefs = [Descriptor.of(build, operand) for operand in op.operands]
    if len(memrefs) > 1:
        starts, true = [memref.first_element() for memref in memrefs], build.constant(ir.I1, 1, hint="true")
        for pair in combinations(starts, 2):
            _assume(build, true, "separate_storage", *pair)
    return [memref.value for memref in memrefs]
