"""A kernel works on a copy of an argument in workgroup memory, which its threads fill and write back together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.aliasing import views_of, with_views
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.dialects.gpu.functions import parameters_of
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Block, MemRefType, Operation, Region, Value
from mlir_lens.ir.affine import Expr, Symbol
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.conversions.memref_to_llvm.allocations import alignment_of
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.registry import defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_rewrites.buffers import add_workgroup_buffer, align_last_workgroup_buffer
from mlir_lens.passes.transforms.gpu_rewrites.ids import read_id
from mlir_lens.syntax.context import context_of

_MARKS = ("gpu.promote_workgroup", "gpu.test_promote_workgroup")
_READ_THE_LAYOUT = ("memref.reinterpret_cast", "memref.extract_aligned_pointer_as_index")


@defines_pass("gpu-promote-workgroup-memory", anchor="gpu.func")
def promote_marked_arguments(function: Operation, options: object) -> None:
    """Copy the arguments that are marked gpu.promote_workgroup to workgroup memory, and back at the end."""
    for argument in parameters_of(function):
        if any(mark in attributes_at(function, "arg_attrs", argument.index) for mark in _MARKS):
            promote(function, argument, Rewriter(context_of(function)))


under_upstream_name = replace(promote_marked_arguments, name="test-gpu-memory-promotion")


def promote(function: Operation, argument: Value, build: Rewriter, *, writes_back: bool = True) -> None:
    type, body = argument.type, function.regions[0]
    if not isinstance(type, MemRefType) or not type.has_static_shape:
        raise PassError(function, f"workgroup memory needs a memref of static shape, and {argument.name} is {type!r}")
    if space_of(type) is MemorySpace.WORKGROUP:
        raise PassError(function, f"{argument.name} is in workgroup memory already")
    views = list(with_views(argument))
    if type.layout and (raw := next((op for each in views for op in each.users if op.name in _READ_THE_LAYOUT), None)):
        raise PassError(raw, f"'{raw.name}' relies on the layout of {argument.name}, which the copy does not keep")
    exits = [block.terminator for block in body.blocks if block.terminator.name == "gpu.return"]
    if writes_back and len(exits) != 1:
        raise PassError(function, "all threads must write the copy back together, so there must be one 'gpu.return'")
    buffer = add_workgroup_buffer(function, type.shape, type.element, f"{argument.name[1:]}_shared")
    if alignment := max((alignment_of(op) or 0 for each in views for op in each.users), default=0):
        align_last_workgroup_buffer(function, alignment)
    argument.replace_uses(buffer)
    _move_views(buffer)
    build.source = function
    build.move_to_start(body.entry)
    loops = _loops(type, build)
    _copy(argument, buffer, loops, build)
    build.op("gpu.barrier")
    if writes_back:
        build.move_before(exits[0])
        build.op("gpu.barrier")
        _copy(buffer, argument, loops if build.policy.is_for_reading else _loops(type, build), build)


def _move_views(buffer: Value) -> None:
    """They are in its memory space."""
    for user in buffer.users:
        for view in views_of(buffer, user) if user.name != "memref.memory_space_cast" else ():
            view.type = replace(view.typed(MemRefType), memory_space=buffer.typed(MemRefType).memory_space)
            _move_views(view)


class _Loop(NamedTuple):
    hint: str
    start: Value
    end: Value
    step: Value
    threads: tuple[Value, Value] | None = None
    """The id and the number of those that share it, where the bounds do not allow for them yet."""


def _loops(type: MemRefType, build: Rewriter) -> list[_Loop]:
    """The threads share the last three dimensions, with x for the last, so that neighbours touch neighbours.

    A loop of a single step keeps out the threads that are not needed.
    """
    if build.policy.is_for_reading:
        return _shortest_loops(type, build)
    zero, one = index_constant(build, 0), index_constant(build, 1)
    ends = [one] * (3 - type.rank)
    for dimension, size in enumerate(type.shape):
        build.leave_unused(partial(index_constant, build, dimension))
        ends.append(index_constant(build, size))
    threads = [(read_id(build, "thread_id", axis), read_id(build, "block_dim", axis)) for axis in "xyz"]
    sharers = [*[None] * (type.rank - 3), *reversed(threads)]
    return [_Loop("", zero, end, one, each) for end, each in zip(ends, sharers, strict=True)]


def _shortest_loops(type: MemRefType, build: Rewriter) -> list[_Loop]:
    sizes = (*[1] * (3 - type.rank), *type.shape)
    outer, shared = sizes[:-3], sizes[-3:]
    numbers = {size: index_constant(build, size) for size in sorted({*sizes, *((0, 1) if outer else ())})}
    return [_Loop(f"i{at}", numbers[0], numbers[size], numbers[1]) for at, size in enumerate(outer)] + [
        _Loop(axis, read_id(build, "thread_id", axis), numbers[size], read_id(build, "block_dim", axis))
        for axis, size in zip("zyx", shared, strict=True)
    ]


def _copy(source: Value, target: Value, loops: Sequence[_Loop], build: Rewriter) -> None:
    def applied(expr: Expr, *symbols: Value) -> Value:
        return build.like("affine.apply", *symbols, map=ir.AffineMapAttr(0, 2, (expr,)))

    type, counters, product = source.typed(MemRefType), [], Symbol(0) * Symbol(1)
    with build.excursion():
        for hint, start, end, step, threads in loops:
            if threads:
                start = applied(Symbol(0) + Symbol(1), applied(product, threads[0], step), start)
                step = applied(product, threads[1], step)
            body = Block()
            counters.append(body.add_argument(ir.INDEX, HINT + hint))
            build.op("scf.for", [start, end, step], regions=[Region([body])])
            build.move_to_end(body)
            build.move_before(build.op("scf.yield"))
        indices = counters[len(counters) - type.rank :]
        element = build.value("memref.load", type.element, source, *indices, hint="element")
        build.op("memref.store", [element, target, *indices])
