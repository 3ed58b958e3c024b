"""Turns one structured op into a `gpu.launch`, with a thread for each element of its result."""

from collections.abc import Sequence

from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.linalg.structured import is_projection
from mlir_lens.interfaces.structured import Structure
from mlir_lens.ir import Block, MemRefType, Operation, Region, TensorType, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.arithmetic import compare, index_constant
from mlir_lens.passes.captures import captured_by, replace_inside
from mlir_lens.passes.conversions.loops_to_gpu.launches import id_of, new_launch
from mlir_lens.passes.default_path import TILES
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.folds.memref import values_among
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.linalg.common import applied, loop_names, sizes_of, structure
from mlir_lens.passes.transforms.linalg.for_the_gpu import independent_loops
from mlir_lens.passes.transforms.linalg.generalizing import name_elements
from mlir_lens.passes.transforms.linalg.loops import emit_body, sequential_nest, whole_ranges


def _buffer_of(build: Rewriter, tensor: Value) -> Value:
    type = tensor.typed(TensorType)
    if type.encoding:
        raise Refusal(f"{tensor.name} has an encoding, so it is no plain buffer")
    buffer = MemRefType(type.shape, type.element)
    return build.value("bufferization.to_buffer", buffer, tensor, read_only=True, hint="buffer")


def _shared_copy(build: Rewriter, tensor: Value, *, needs_contents: bool) -> Value:
    """In memory that both the host and the kernel can reach."""
    type = tensor.typed(TensorType)
    sizes = {"dynamicSizes": values_among(sizes_of(build, tensor))}
    copy = build.op("gpu.alloc", sizes, [MemRefType(type.shape, type.element)], hostShared=True).results[0]
    copy.name = f"{tensor.name}_shared" if tensor.name[1:].isidentifier() else "_shared"
    if needs_contents and not made_by(tensor, "tensor.empty"):
        build.op("memref.copy", [_buffer_of(build, tensor), copy])
    return copy


def _move_to_buffers(op: Operation, of: Structure, build: Rewriter) -> None:
    operands = []
    for at, operand in enumerate(of.operands):
        is_needed = at < len(of.inputs) or of.reads(at) or not (is_projection(of.maps[at]) and not of.reductions)
        is_tensor = isinstance(operand.type, TensorType)
        operands.append(_shared_copy(build, operand, needs_contents=is_needed) if is_tensor else operand)
    op.set_operands(operands)


def _share_captured_tensors(op: Operation, build: Rewriter) -> list[Value]:
    """Those that the body indexes by itself, as in a gather. Gives their copies."""
    copies = []
    for tensor in captured_by(op):
        if isinstance(tensor.type, TensorType):
            if not tensor.type.has_rank:
                raise Refusal(f"{tensor.name} has no rank, so it cannot be copied for the kernel")
            copies.append(copy := _shared_copy(build, tensor, needs_contents=True))
            shared = build.value("bufferization.to_tensor", tensor.type, copy, restrict=True, hint="table")
            replace_inside(op, {tensor: shared})
    return copies


def _block_count(build: Rewriter, end: Value, threads: int) -> Value:
    if (size := constant_integer(end)) is not None:
        return index_constant(build, max(-(-size // threads), 1))
    count = applied(build, Dim(0).ceildiv(threads), [end], "tiles")
    return build.like("arith.maxsi", count, index_constant(build, 1), hint="blocks")  # a grid cannot be empty


def mapped_loops(of: Structure) -> list[int]:
    return independent_loops(of)[-len(TILES) :]


def _launch(op: Operation, of: Structure, build: Rewriter) -> None:
    """The last parallel loop gets x, since neighbouring threads should touch neighbouring elements."""
    ranges, mapped = whole_ranges(build, of), mapped_loops(of)
    tile = TILES[len(mapped) - 1] if mapped else ()
    axes = list(zip(mapped, "zyx"[len(TILES) - len(mapped) :], tile, strict=True))
    counts = {f"block_{axis}": _block_count(build, ranges[loop].end, size) for loop, axis, size in axes}
    counts |= {f"thread_{axis}": index_constant(build, size) for _, axis, size in axes}
    launch, counters, is_inside = new_launch(build, op, counts, index_constant(build, 1)), {}, None
    for loop, axis, size in axes:
        ids = [id_of(launch, f"block_{axis}"), id_of(launch, f"thread_{axis}")]
        counters[loop] = applied(build, Dim(0) * size + Dim(1), ids)
        if not (end := constant_integer(ranges[loop].end)) or end % size:
            fits = compare(build, "ult", counters[loop], ranges[loop].end)
            fits.name = f"%{loop_names(of)[loop]}_fits"
            is_inside = build.like("arith.andi", is_inside, fits, hint="is_inside") if is_inside else fits
    if is_inside:
        build.op("scf.if", [is_inside], regions=[Region([body := Block()]), Region()])
        build.move_to_end(body)
        build.move_before(build.op("scf.yield"))
    rest = [loop for loop in range(len(ranges)) if loop not in counters]
    counters.update(zip(rest, sequential_nest(build, [ranges[loop] for loop in rest]), strict=True))
    emit_body(op, [counters[loop] for loop in range(len(ranges))], build)


def launch(op: Operation, build: Rewriter) -> Sequence[Value]:
    """Tensors are copied to buffers first."""
    before = op.operands
    name_elements(structure(op))
    _move_to_buffers(op, structure(op), build)
    of, copies = structure(op), _share_captured_tensors(op, build)
    with build.excursion():
        _launch(op, of, build)
    for copy in (*(new for old, new in zip(before, of.inputs, strict=False) if new is not old), *copies):
        build.op("gpu.dealloc", {"memref": copy})
    return [
        build.value("bufferization.to_tensor", result.type, buffer, restrict=True, writable=True)
        for result, buffer in zip(op.results, of.inits, strict=False)
    ]
