"""Makes a kernel work on a copy of an argument in workgroup memory."""

from collections.abc import Iterator
from functools import partial
from math import prod

from mlir_lens import ir
from mlir_lens.analysis.aliasing import Callers, is_buffer, may_alias, passes_on, views_of, with_views
from mlir_lens.analysis.effects import own_effects
from mlir_lens.analysis.kernels import constant_sizes, is_kernel, known_sizes
from mlir_lens.dialects.gpu.functions import parameters_of
from mlir_lens.ide.assists.racing import require_no_race
from mlir_lens.ide.assists.site import Site
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.ide.entities import occurrence_at
from mlir_lens.interfaces.functions import known_signature
from mlir_lens.interfaces.memory import READ, GlobalAddress, MemoryAccess
from mlir_lens.ir import Operation, Value, symbols
from mlir_lens.passes.patterns import PassError, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_memory_promotion import promote

_TITLE = "Promote this argument to workgroup memory"


def offer(site: Site) -> Iterator[Transformation]:
    function = site.op if site.op.name == "gpu.func" else site.op.enclosing("gpu.func")
    if function is None or function.is_opaque or not (function.regions[0].blocks and known_signature(function)):
        return
    found = occurrence_at(site.document, site.cursor)
    value = found[1].entity if found else None
    if isinstance(value, Value) and isinstance(value.type, ir.MemRefType) and value in parameters_of(function):
        yield Transformation(site, "promote", _TITLE, function, partial(_promote, function, value, site))


def _writers(buffer: Value) -> Iterator[Operation]:
    """The ops that may write to it, or through a view of it."""
    for view in with_views(buffer):
        for user in view.users:
            if user.is_opaque:
                raise PassError(user, f"'{user.name}' uses {view.name}, and its syntax is not known")
            effects = own_effects(user)
            writes = effects is None or any(kind != READ and touched in (view, None) for kind, touched in effects)
            if (writes and not views_of(view, user)) or passes_on(view, user):
                yield user


def _runs_in_one_block(kernel: Operation, callers: Callers) -> bool:
    if grid := known_sizes(kernel, "grid"):
        return prod(grid) == 1
    return {constant_sizes(launch, "grid") for launch in callers(kernel)} == {(1, 1, 1)}


def _buffers_reached_by(kernel: Operation) -> Iterator[Value]:
    """Its parameters, the globals that it and its callees name, and the buffers that they load."""
    yield from filter(is_buffer, parameters_of(kernel))
    functions = [kernel]
    for op in (op for function in functions for op in function.walk()):
        if GlobalAddress.of(op.kind) or MemoryAccess.of(op.kind) or op.name == "llvm.inttoptr":
            yield from filter(is_buffer, op.results)
        named = (each for each in symbols.referred_to(op) if each.has_trait("FunctionOpInterface"))
        functions += [each for each in named if each not in functions]


def _promote(kernel: Operation, argument: Value, site: Site, copy: Operation, build: Rewriter) -> None:
    callers = site.callers
    if not is_kernel(kernel):
        raise Refusal(f"all threads must make the copy together, and @{kernel.symbol_name} is not a kernel")
    writers = list(_writers(argument))
    if writers and not _runs_in_one_block(kernel, callers):
        reason = f"'{writers[0].name}' may write to {argument.name}, and blocks would overwrite each other's results"
        raise PassError(writers[0], f"{reason}; if there is only one, state known_grid_size = array<i32: 1, 1, 1>")
    for other in _buffers_reached_by(kernel):
        is_at_stake = other is not argument and other.users and (writers or any(_writers(other)))
        if is_at_stake and may_alias(argument, other, callers=callers):
            reason = f"{argument.name} and {other.name} may overlap, and one of them is written"
            raise Refusal(f"{reason}; if they never do, mark {argument.name} with llvm.noalias")
    promote(copy, parameters_of(copy)[argument.index], build, writes_back=bool(writers))
    require_no_race(copy, site.chips, original=kernel)
