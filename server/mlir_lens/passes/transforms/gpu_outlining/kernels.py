"""A `gpu.launch` becomes a `gpu.func` and a `gpu.launch_func`."""

from collections.abc import Iterator, Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.gpu import launch as launches
from mlir_lens.dialects.gpu.attributions import WORKGROUP_COUNT
from mlir_lens.dialects.gpu.functions import KERNEL
from mlir_lens.ir import Attribute, Operation, Value
from mlir_lens.passes.captures import captured_by, replace_inside
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_outlining.modules import KernelModules, stated_name


def outline(launch: Operation, build: Rewriter, modules: KernelModules) -> None:
    captured = captured_by(launch)
    for value in captured:
        if value.type is ir.UNKNOWN:
            raise PassError(launch, f"the type of {value.name} is not known, and the kernel must declare it")
    host = next((op for op in launch.ancestors() if op.symbol_name is not None), None)
    name = stated_name(launch, "function") or (f"{host.symbol_name}_kernel" if host else "kernel")
    build.start(launch)
    with build.excursion():
        reference = modules.place(_kernel(launch, name, captured, build), launch, build)
    operands = {group: launch.operand_group(group) for group in launch.kind.operands.index}
    call = build.op("gpu.launch_func", {**operands, "kernelOperands": captured}, launch.result_types, kernel=reference)
    build.replace(launch, call.results)


def _known_sizes(launch: Operation, level: str) -> Attribute | None:
    sizes = [constant_integer(size) for size in launches.size_operands(launch, level)]
    known = [size for size in sizes if size is not None and 0 <= size < 2**31]
    return ir.i32_array(known) if len(known) == len(sizes) else None


def _places(launch: Operation) -> Iterator[tuple[str, Sequence[Value]]]:
    """The arguments of its body that a kernel reads with an op, by that op's name."""
    blocks, threads = launches.blocks_of(launch), launches.threads_of(launch)
    yield from (("gpu.block_id", blocks.ids), ("gpu.thread_id", threads.ids))
    yield from (("gpu.grid_dim", blocks.sizes), ("gpu.block_dim", threads.sizes))
    if clusters := launches.clusters_of(launch):
        yield from (("gpu.cluster_id", clusters.ids), ("gpu.cluster_dim_blocks", clusters.sizes))


def _kernel(launch: Operation, name: str, captured: Sequence[Value], build: Rewriter) -> Operation:
    """It takes the launch's body."""
    parameters = {value.defined: Value(value.type, value.name) for value in captured}
    replace_inside(launch, parameters)
    workgroup, private = launches.attributions_of(launch)
    kernel = build.op(
        "gpu.func",
        attributes={"sym_name": ir.StringAttr(name), KERNEL: ir.UNIT, WORKGROUP_COUNT: ir.IntegerAttr(len(workgroup))},
        function_type=ir.TypeAttr(ir.FunctionType(tuple(value.type for value in captured), ())),
        known_block_size=_known_sizes(launch, "block"),
        known_grid_size=_known_sizes(launch, "grid"),
    )
    body = launch.regions[0]
    build.move_to_start(body.entry)
    for reader, arguments in _places(launch):
        for dimension, argument in zip("xyz", arguments, strict=True):
            if argument.users or not build.policy.is_for_reading:
                build.replace_value(argument, build.value(reader, ir.INDEX, dimension=dimension))
    body.entry.set_arguments([*parameters.values(), *workgroup, *private])
    for block in body.blocks:
        if block.terminator.name == "gpu.terminator":
            build.replace_terminator(block, "gpu.return")
    build.move_blocks(body, kernel.regions[0])
    return kernel
