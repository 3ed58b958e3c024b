"""The plain way from a function of linalg ops to kernels: bufferize, tile, map and outline."""

import shlex
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mlir_lens import ir
from mlir_lens.analysis.calls import kernels_launched_by, run_by
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.interfaces.structured import structure_of
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.invocations import Invocation, as_flags
from mlir_lens.passes.patterns import PassError

if TYPE_CHECKING:  # it loads the passes, which most who ask here do not need
    from mlir_lens.passes.pipeline import Step

TILES = ((256,), (16, 16), (4, 8, 8))
"""The threads of a block, for one, two, and three or more parallel loops."""
OWN_STEPS = ("decompose softmax", "put parallel loops first", "register buffers", "skip empty grids")
"""mlir-opt has no pass for these."""
_OUTLINING = "gpu-kernel-outlining"


def _is_linalg(op: Operation) -> bool:
    return op.kind.dialect == "linalg" and not op.is_opaque


def takes_default_path(op: Operation) -> bool:
    """Whether it is a host function, or a program, that has linalg ops and no kernel yet."""
    if op.name == "builtin.module":
        ops = list(op.walk())
        return any(map(_is_linalg, ops)) and not any(
            each.name == "gpu.module" or launches_its_body(each) for each in ops
        )
    if op.name != "func.func" or op.enclosing("gpu.module"):
        return False
    has_linalg = any(_is_linalg(each) for function in run_by(op) for each in function.walk())
    return has_linalg and next(kernels_launched_by(op), None) is None


def _parallel_loop_count(op: Operation) -> int:
    if of := structure_of(op):
        return len(of.iterators) - len(of.reductions)
    return max((type.rank for type in op.operand_types if isinstance(type, ir.ShapedType) and type.has_rank), default=0)


def _is_dynamic_slice(op: Operation) -> bool:
    """Whether the layout of its view is known only at run time."""
    if op.is_opaque or not op.has_trait("OffsetSizeAndStrideOpInterface"):
        return False
    shapes = (type.shape for type in op.operand_types if isinstance(type, ir.ShapedType) and type.has_rank)
    return bool(op.operand_group("offsets")) or any(ir.DYNAMIC in shape[1:] for shape in shapes)


def _invocations(program: Operation) -> Iterator[Invocation]:
    ops = list(program.walk())
    on_tensors = [op for op in ops if any(isinstance(type, ir.TensorType) for type in op.operand_types)]
    if elementwise := [op for op in on_tensors if op.has_trait("Elementwise")]:
        yield Invocation("convert-elementwise-to-linalg")
    if on_tensors:
        layouts = "function-boundary-type-conversion=identity-layout-map"
        in_loops = " allow-return-allocs-from-loops" * any(op.has_trait("LoopLikeOpInterface") for op in on_tensors)
        yield Invocation("one-shot-bufferize", f"bufferize-function-boundaries {layouts}{in_loops}")
    rank = max(map(_parallel_loop_count, [*filter(_is_linalg, ops), *elementwise]), default=1)
    tile = ",".join(map(str, TILES[min(max(rank, 1), len(TILES)) - 1]))
    yield Invocation("convert-linalg-to-parallel-loops")
    if any(map(_is_dynamic_slice, ops)):
        yield Invocation("fold-memref-alias-ops")  # a SPIR-V kernel cannot be given a view with a dynamic offset
    # Whole tiles need no `canonicalize` before they are mapped, which would merge the two loops or drop one.
    yield Invocation("scf-parallel-loop-tiling", f"parallel-loop-tile-sizes={tile} no-min-max-bounds")
    yield Invocation("gpu-map-parallel-loops", "mapping-policy=innermost-first")
    tidying = ("canonicalize", "cse", "gpu-launch-sink-index-computations")
    yield from map(Invocation, ("convert-parallel-loops-to-gpu", *tidying, _OUTLINING, "canonicalize"))


def default_flags(program: Operation) -> str:
    """For mlir-opt or `mlir-lens opt`, in a shell. They leave out `OWN_STEPS`."""
    parts = (flag.partition("=") for flag in as_flags(list(_invocations(program))))
    return " ".join(name + equals + (options and shlex.quote(options)) for name, equals, options in parts)


def default_steps(program: Operation) -> list["Step"]:
    from mlir_lens.passes.pipeline import Step, steps_of
    from mlir_lens.passes.registry import NoOptions, Pass
    from mlir_lens.passes.transforms.linalg import for_the_gpu as own

    def own_step(name: str, run: Callable[[Operation, object], None]) -> Step:
        return Step(Pass(name, "", None, NoOptions, run), NoOptions(), ())

    softmax, order, register, skip = OWN_STEPS
    before = {
        "convert-linalg-to-parallel-loops": [
            own_step(softmax, own.decompose_softmaxes),
            own_step(order, own.put_parallel_loops_first),
        ],
        "gpu-launch-sink-index-computations": [
            own_step(register, own.register_buffers),
            own_step(skip, own.skip_empty_grids),
        ],
    }
    return [step for each in _invocations(program) for step in (*before.get(each.name, ()), *steps_of(each))]


def _gather_launches(program: Operation, module: str) -> None:
    for op in program.walk():
        if launches_its_body(op):
            op.set_attribute("module", ir.symbol(module))


def take_default_path(program: Operation, *, one_module: str = "") -> list[Operation]:
    """Changes the program, and gives its new `gpu.module`s. `one_module` names one for all the kernels.

    Raises `PassError`.
    """
    old = {op for op in program.walk() if op.name == "gpu.module"}
    for step in default_steps(program):
        if one_module and step.pass_.name == _OUTLINING:
            _gather_launches(program, one_module)
        step.run(program)
    if left := next(filter(_is_linalg, program.walk()), None):
        raise PassError(left, f"the default path has no way to lower '{left.name}'")
    if not (modules := [op for op in program.walk() if op.name == "gpu.module" and op not in old]):
        raise PassError(program, "the default path leaves no kernel: the linalg ops compute nothing that is used")
    return modules


def home_of(op: Operation) -> Operation:
    """The module whose functions take the path together, since bufferizing one changes its callers."""
    module = op if op.name == "builtin.module" else op.enclosing("builtin.module")
    assert module
    return module


def with_kernels(function: Operation) -> Operation:
    """The function in a copy of its program that has taken the path. Raises `PassError`."""
    cloner = Cloner()
    cloner.op([*function.ancestors()][-1])
    take_default_path(home_of(cloner.ops[function]))
    return cloner.ops[function]
