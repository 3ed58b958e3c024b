"""The functions that can be run, at every level. This does not import NumPy."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.ir import Operation, symbols
from mlir_lens.simulator.options import Triple

_KERNEL_MARKS = ("gpu.kernel", "nvvm.kernel", "rocdl.kernel", "spirv.entry_point_abi")
_BLOCK_SIZES = ("known_block_size", "gpu.known_block_size", "nvvm.reqntid", "rocdl.reqd_work_group_size")
_FUNCTIONS = ("gpu.func", "func.func", "llvm.func", "spirv.func")


def _declarations(function: Operation, name: str) -> Iterator[Operation]:
    """The ops of that name beside a `spirv.func` that are about it."""
    reference = ir.symbol(function.symbol_name or "")
    siblings = function.block.ops if function.block and function.name == "spirv.func" else ()
    return (op for op in siblings if op.name == name and op.attributes.get("fn") is reference)


def is_kernel(function: Operation) -> bool:
    return any(mark in function.attributes for mark in _KERNEL_MARKS) or any(
        _declarations(function, "spirv.EntryPoint")
    )


def is_for_the_device(function: Operation) -> bool:
    """Any function of a `gpu.module` can be launched as if it were a kernel."""
    return is_kernel(function) or function.enclosing("gpu.module") is not None


def functions_in(root: Operation) -> Iterator[Operation]:
    """Those with a name and a body, in all the modules in `root`."""
    for op in root.children():
        if op.name in _FUNCTIONS:
            if not op.is_opaque and op.symbol_name and op.regions[0].blocks:
                yield op
        elif op.has_trait("SymbolTable"):
            yield from functions_in(op)


def is_entry(function: Operation) -> bool:
    """Whether it is what one would run: a kernel or a `main`."""
    return function.symbol_name == "main" or is_kernel(function)


def stated_block_size(kernel: Operation) -> Triple | None:
    stated = [kernel.attributes.get(name) for name in _BLOCK_SIZES]
    if abi := kernel.optional_attr("spirv.entry_point_abi", ir.DialectAttr):
        stated.insert(0, abi["workgroup_size"])
    sizes = [each.values for each in stated if isinstance(each, ir.DenseArrayAttr)]
    for mode in _declarations(kernel, "spirv.ExecutionMode"):
        if mode.enum("execution_mode") == "LocalSize":
            sizes.append(
                tuple(each.value for each in mode.attr("values", ir.ArrayAttr) if isinstance(each, ir.IntegerAttr))
            )
    if not sizes:
        return None
    x, y, z, *_ = *sizes[0], 1, 1, 1
    return x, y, z


def kernels_launched_by(function: Operation) -> Iterator[Operation]:
    """Through calls too. A kernel launches itself, and a `gpu.launch` counts as a kernel."""
    if is_kernel(function):
        yield function
        return
    seen, pending = {function}, [function]
    while pending:
        for op in pending.pop().walk():
            reference = op.attributes.get("kernel" if op.name == "gpu.launch_func" else "callee")
            if op.name == "gpu.launch":
                yield op
            elif (
                isinstance(reference, ir.SymbolRefAttr)
                and (found := symbols.resolve(op, reference)) not in seen
                and found
            ):
                seen.add(found)
                if op.name == "gpu.launch_func":
                    yield found
                else:
                    pending.append(found)
