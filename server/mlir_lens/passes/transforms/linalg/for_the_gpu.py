"""What linalg ops need on their way to a kernel, and no pass of mlir-opt does."""

from mlir_lens import ir
from mlir_lens.analysis.aliasing import base_of, is_allocated, is_global
from mlir_lens.analysis.dependences.structured import overlap_in
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.interfaces.kernels import is_call, launches_its_body
from mlir_lens.interfaces.structured import IteratorKind, Structure, structure_of
from mlir_lens.ir import Block, MemRefType, Operation, Region, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.arithmetic import compare, index_constant
from mlir_lens.passes.captures import captured_by
from mlir_lens.passes.conversions.loops_to_gpu.launches import SIZES
from mlir_lens.passes.patterns import PassError, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_map_parallel_loops import LOOP
from mlir_lens.passes.transforms.linalg import loops
from mlir_lens.passes.transforms.linalg.common import is_on_buffers
from mlir_lens.passes.transforms.linalg.generalizing import as_generic, renumber_loops, reordered
from mlir_lens.passes.transforms.linalg.softmax import SOFTMAX, decompose_softmax
from mlir_lens.syntax.context import context_of

_RUN_BY_ONE_THREAD = ("gpu.module", "gpu.launch", LOOP)


def independent_loops(of: Structure) -> list[int]:
    """Those that are called parallel, and whose iterations do write different elements."""
    return [
        loop
        for loop, kind in enumerate(of.iterators)
        if kind is IteratorKind.PARALLEL and all(Dim(loop) in map.results for map in of.init_maps)
    ]


def decompose_softmaxes(root: Operation, options: object) -> None:
    build = Rewriter(context_of(root))
    for op in [op for op in root.walk() if op.name == SOFTMAX]:
        build.start(op)
        try:
            build.replace(op, decompose_softmax(op, build))
        except Refusal as refusal:
            raise PassError(op, refusal.reason) from None


def _arrange(op: Operation, of: Structure, build: Rewriter) -> None:
    if op.enclosing(*_RUN_BY_ONE_THREAD):
        loops.lower(op, build, loops.SEQUENTIAL)
        build.erase(op)
        return
    outer = [loop for loop in independent_loops(of) if not overlap_in(op, of, ["*" * loop + "<"])]
    inner = [loop for loop in range(len(of.iterators)) if loop not in outer]
    kinds = (IteratorKind.PARALLEL,) * len(outer) + (IteratorKind.REDUCTION,) * len(inner)
    if not outer:
        zero, one = index_constant(build, 0), index_constant(build, 1)
        loops.parallel_nest(build, [loops.Range(zero, one, one)])
        build.block.insert(op, build.before)
        build.move_before(op)
    if (order := outer + inner) != sorted(order) or kinds != of.iterators:
        renumber_loops(op, [order.index(loop) for loop in range(len(order))])
        build.replace(op, as_generic(op, reordered(of, order)._replace(iterators=kinds), build).results)


def put_parallel_loops_first(root: Operation, options: object) -> None:
    """Each thread then has a whole reduction to itself. An op with no parallel loop gets one of one iteration."""
    build = Rewriter(context_of(root))
    for op in list(root.walk()):
        if op.name == LOOP and op.enclosing(LOOP, "gpu.launch"):
            raise PassError(op, "the default path cannot map an 'scf.parallel' that is inside another, or in a launch")
    for op in list(root.walk()):
        if not op.is_opaque and (of := structure_of(op)) and is_on_buffers(op):
            build.start(op)
            _arrange(op, of, build)


def skip_empty_grids(root: Operation, options: object) -> None:
    """A size of 0 gives a grid with no blocks, which cannot be launched."""
    build = Rewriter(context_of(root))
    for launch in list(filter(launches_its_body, root.walk())):
        counts = dict.fromkeys(count for name in SIZES for count in launch.operand_group(name))
        if launch.results or not (doubtful := [each for each in counts if (constant_integer(each) or 0) < 1]):
            continue
        build.start(launch)
        if any(constant_integer(count) is not None for count in doubtful):
            build.erase(launch)
            continue
        zero = index_constant(build, 0)
        has_blocks, *others = [compare(build, "sgt", count, zero) for count in doubtful]
        for other in others:
            has_blocks = build.like("arith.andi", has_blocks, other, hint="has_blocks")
        build.op("scf.if", [has_blocks], regions=[Region([body := Block()]), Region()])
        build.move_to_end(body)
        body.insert(launch, build.op("scf.yield"))


def _is_host_memory(base: Value) -> bool:
    made = base.defining_op
    is_plain = isinstance(base.type, MemRefType) and base.type.memory_space is None
    return bool(made and made.kind.dialect != "gpu" and is_plain and (is_allocated(base) or is_global(base)))


def _is_traced(base: Value, *, has_calls: bool) -> bool:
    """Whether it is known where the memory comes from."""
    if isinstance(block := base.owner, Operation):
        return is_allocated(base) or is_global(base)
    owner = block.parent
    return bool(owner and owner.has_trait("FunctionOpInterface") and block is owner.regions[0].entry and not has_calls)


def register_buffers(root: Operation, options: object) -> None:
    """A kernel can use what the host has allocated only once it is registered. The arguments are the caller's."""
    build, ops = Rewriter(context_of(root)), list(root.walk())
    registered = {base_of(op.operands[0]) for op in ops if op.name == "gpu.host_register"}
    used = {base_of(value) for op in ops if launches_its_body(op) for value in captured_by(op)}
    # What comes through a loop, a branch or a call may be any of them.
    has_calls = any(map(is_call, ops))
    if any(isinstance(each.type, MemRefType) and not _is_traced(each, has_calls=has_calls) for each in used):
        used.update(result for op in ops for result in op.results)
    freed = {base_of(op.operands[0]): op for op in ops if op.name == "memref.dealloc"}
    for op in ops:
        for buffer in op.results:
            if buffer in used and buffer not in registered and _is_host_memory(buffer):
                _register(buffer, op, freed.get(buffer), build)


def _register(buffer: Value, allocation: Operation, release: Operation | None, build: Rewriter) -> None:
    if allocation.enclosing("gpu.module", "gpu.launch"):
        return
    build.start(allocation)
    build.move_after(allocation)
    unranked = build.value("memref.cast", MemRefType(None, ir.element_of(buffer.type)), buffer, hint="unranked")
    build.op("gpu.host_register", [unranked])
    if release and release.block is allocation.block:
        build.move_before(release)
        build.op("gpu.host_unregister", [unranked])
