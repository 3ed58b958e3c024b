"""host-memory: a kernel uses memory that the host has allocated, and that nothing can have registered."""

from mlir_lens import ir
from mlir_lens.analysis.aliasing import PLACING_MEMORY, base_of, is_allocated, passes_on, with_views
from mlir_lens.analysis.kernels import is_device_code
from mlir_lens.analysis.program import Program
from mlir_lens.analysis.targets import spirv_target_at
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.checks.gpu.launches import targets_of_launch
from mlir_lens.interfaces.kernels import Launch
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.hooks import Answers

answers = Answers()
CODE = "host-memory"

_REGISTER = "gpu.host_register"
_SHARES_ALL_MEMORY = "+xnack"


def _needs_device_memory(launch: Operation, host: Operation, analyses: Analyses) -> bool:
    """Vulkan's runner copies any buffer. With no chip named, a later pass may still place them, or choose Vulkan."""
    kernel, targets = analyses.program.called(launch) or launch, targets_of_launch(launch, analyses)
    if spirv_target_at(kernel) or any(name.startswith("spirv.") for name in kernel.attributes):
        return False
    if not targets.failing(lambda chip: _SHARES_ALL_MEMORY not in chip.features):
        return False
    return targets.are_named or bool(analyses.program.ops_named(host, PLACING_MEMORY))


def _is_on_the_host(base: Value) -> bool:
    is_plain = isinstance(base.type, ir.MemRefType) and base.type.memory_space is None
    return is_plain and is_allocated(base) and base.defining_op is not None and base.defining_op.kind.dialect != "gpu"


def _may_register(buffer: Value, user: Operation, program: Program) -> bool:
    if user.name == _REGISTER or not program.is_valid(user):
        return True
    return user.kind.dialect != "gpu" and passes_on(buffer, user)


def _may_be_registered(base: Value, launch: Operation, program: Program) -> bool:
    """What the launch's own block does afterwards comes too late, unless that is a registration for a later round."""

    def counts(user: Operation) -> bool:
        is_later = user.block is launch.block and launch.is_before(user) and user.name != _REGISTER
        return not (is_later and program.block_of(base) is launch.block) and not Launch.of(user.kind)

    users = ((view, user) for view in with_views(base) for user in view.users)
    return any(counts(user) and _may_register(view, user, program) for view, user in users)


@answers.implements(Warns, "gpu.launch", "gpu.launch_func")
def buffers_can_be_reached(op: Operation, analyses: Analyses) -> Hazards:
    """Each buffer is reported at its first launch."""
    program = analyses.program
    if (host := program.home(op.block)) is None or is_device_code(host) or not _needs_device_memory(op, host, analyses):
        return
    for use in analyses.buffer_uses.by(op):
        base = base_of(use.buffer)
        if (CODE, base) in analyses.reported or not _is_on_the_host(base):
            continue
        analyses.reported.add((CODE, base))
        if not _may_be_registered(base, op, program):
            message = (
                f"the kernel uses '{base.name}', which is host memory;"
                f" allocate it with 'gpu.alloc', or register it with '{_REGISTER}'"
            )
            notes = (base, f"'{base.name}' is allocated on the host here"), (use.op, "the kernel uses it here")
            yield Hazard(CODE, op, message, notes)
