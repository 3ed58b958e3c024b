"""workgroup-memory"""

from collections.abc import Iterator

from mlir_lens.analysis.kernels import is_device_code
from mlir_lens.analysis.targets import Targets
from mlir_lens.analysis.workgroup_memory import workgroup_buffers
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard, Remark, on_each
from mlir_lens.checks.gpu.launches import targets_of_launch
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.hooks import Answers
from mlir_lens.targets.limits import limits_of

answers = Answers()
CODE = "workgroup-memory"

_MOST_NOTES = 4


def _notes(buffers: dict[Operation | Value, int]) -> Iterator[Remark]:
    for place, size in sorted(buffers.items(), key=lambda entry: -entry[1])[:_MOST_NOTES]:
        named = place.results[0] if isinstance(place, Operation) and place.results else place
        name = named.name if isinstance(named, Value) else f"@{named.symbol_name}"
        if size:
            yield place, f"'{name}' takes {size:,} bytes"


def _static_excess(op: Operation, buffers: dict[Operation | Value, int], targets: Targets) -> Hazard | None:
    total = sum(buffers.values())
    if not (small := targets.failing(lambda chip: total > limits_of(chip).static_memory)):
        return None
    limit = on_each(small, lambda chip: limits_of(chip).static_memory)
    message = f"{total:,} bytes of static workgroup memory are above the limit of {limit}"
    return Hazard(CODE, op, message, (*_notes(buffers), targets.note(op)))


@answers.implements(Warns, "gpu.func", "func.func", "llvm.func", "spirv.func", "gpu.launch")
def static_memory_fits(op: Operation, analyses: Analyses) -> Hazards:
    if op.regions[0].blocks and is_device_code(op):
        yield from filter(None, [_static_excess(op, dict(workgroup_buffers(op, analyses.program)), analyses.targets)])


@answers.implements(Warns, "gpu.launch", "gpu.launch_func")
def dynamic_memory_fits(op: Operation, analyses: Analyses) -> Hazards:
    value = op.optional_operand("dynamicSharedMemorySize")
    if value is None or not (added := analyses.ranges.constant(value)):
        return
    kernel = op if launches_its_body(op) else analyses.program.called(op)
    buffers = dict(workgroup_buffers(kernel, analyses.program)) if kernel else {}
    targets, total = targets_of_launch(op, analyses), added + sum(buffers.values())
    small = targets.failing(lambda chip: total > limits_of(chip).memory)
    if small and not _static_excess(op, buffers, targets):
        limit = on_each(small, lambda chip: limits_of(chip).memory)
        message = f"{total:,} bytes of static and dynamic workgroup memory are above the limit of {limit}"
        yield Hazard(
            CODE, op, message, ((value, f"the launch adds {added:,} bytes"), *_notes(buffers), targets.note(op))
        )
