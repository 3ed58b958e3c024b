"""Makes a kernel work on a copy of an argument in workgroup memory."""

from collections.abc import Iterator
from functools import partial
from math import prod

from mlir_lens import ir
from mlir_lens.dialects.gpu.functions import is_kernel, parameters_of
from mlir_lens.ide.assists.transformation import Place, Transformation
from mlir_lens.ide.entities import occurrence_at
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.aliasing import is_view
from mlir_lens.passes.effects import READ, own_accesses
from mlir_lens.passes.patterns import PassError, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_memory_promotion import promote

_TITLE = "Promote this argument to workgroup memory"


def offer(place: Place) -> Iterator[Transformation]:
    function = place.op if place.op.name == "gpu.func" else place.op.enclosing("gpu.func")
    if (
        function is None
        or function.is_opaque
        or not function.regions[0].blocks
        or "function_type" not in function.attributes
    ):
        return
    found = occurrence_at(place.document, place.offset)
    value = found[1].entity if found else None
    if isinstance(value, Value) and isinstance(value.type, ir.MemRefType) and value in parameters_of(function):
        yield Transformation(place, "promote", _TITLE, function, partial(_promote, value.index))


def _writers(buffer: Value) -> Iterator[Operation]:
    """The ops that may write to it, or through a view of it."""
    for user in buffer.users:
        if user.is_opaque:
            raise PassError(user, f"'{user.name}' uses it, and its syntax is not known, so its types cannot be changed")
        accesses = own_accesses(user)
        if is_view(user):
            yield from _writers(user.result)
        elif accesses is None or any(effect != READ and touched is buffer for effect, touched in accesses):
            yield user
        elif not accesses and user.name not in ("memref.dim", "memref.rank"):
            yield user  # it passes the buffer on


def _has_several_blocks(kernel: Operation) -> bool:
    if grid := kernel.optional_attr("known_grid_size", ir.DenseArrayAttr):
        return prod(grid.values) > 1
    return any(op.name in ("gpu.block_id", "gpu.global_id") for op in kernel.walk())


def _promote(position: int, kernel: Operation, build: Rewriter) -> None:
    argument = parameters_of(kernel)[position]
    if not is_kernel(kernel):
        raise Refusal(f"all threads must make the copy together, and @{kernel.symbol_name} is not a kernel")
    writers = list(_writers(argument))
    if writers and _has_several_blocks(kernel):
        reason = f"'{writers[0].name}' may write to {argument.name}, and blocks would overwrite each other's results"
        raise PassError(writers[0], reason)
    promote(kernel, argument, build, writes_back=bool(writers))
