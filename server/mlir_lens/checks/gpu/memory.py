"""workgroup-memory"""

from collections.abc import Iterator

from mlir_lens.analysis.data_layout import DataLayout
from mlir_lens.analysis.kernels import is_device_code
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.analysis.program import Program
from mlir_lens.analysis.targets import Targets
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard, Remark, on_each
from mlir_lens.checks.gpu.launches import targets_of_launch
from mlir_lens.dialects.gpu import functions, launch
from mlir_lens.interfaces.kernels import is_call, launches_its_body
from mlir_lens.interfaces.memory import Allocation, GlobalAddress, GlobalVariable
from mlir_lens.ir import Operation, Type, Unknowable, Value
from mlir_lens.ir.hooks import Answers
from mlir_lens.targets.limits import limits_of

answers = Answers()
CODE = "workgroup-memory"

_MOST_NOTES = 4
_LAYOUT = DataLayout(pointer_size=4)
"""Pointers into the smaller address spaces are no wider."""


def _least_size(type: Type) -> int:
    """What is not known counts for nothing."""
    try:
        return _LAYOUT.size_of(type)
    except Unknowable:
        return 0


def may_claim_memory(op: Operation) -> bool:
    """It goes by the op's kind alone."""
    return bool(is_call(op) or Allocation.of(op.kind) or GlobalAddress.of(op.kind))


def _buffers(kernel: Operation, program: Program) -> Iterator[tuple[Operation | Value, int]]:
    """Its own and those of what it calls, with their sizes. A global may come several times."""
    homes = [kernel]
    for home in homes:
        if home.name in ("gpu.func", "gpu.launch"):
            own = (functions if home.name == "gpu.func" else launch).attributions_of(home).workgroup
            yield from ((buffer, _least_size(buffer.type)) for buffer in own)
        for op in program.ops_that(home, may_claim_memory):
            if is_call(op):
                homes += [callee] if (callee := program.callee(op)) and callee not in homes else []
            elif space_of(op.results[0].type) is not MemorySpace.WORKGROUP:
                continue
            elif (name := GlobalAddress.of(op.kind)) is None:
                yield op, _least_size(op.results[0].type)
            elif (variable := program.symbol(op, name)) and (held := GlobalVariable.of(variable.kind)):
                yield variable, _least_size(held(variable))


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
        yield from filter(None, [_static_excess(op, dict(_buffers(op, analyses.program)), analyses.targets)])


@answers.implements(Warns, "gpu.launch", "gpu.launch_func")
def dynamic_memory_fits(op: Operation, analyses: Analyses) -> Hazards:
    value = op.optional_operand("dynamicSharedMemorySize")
    if value is None or not (added := analyses.ranges.constant(value)):
        return
    kernel = op if launches_its_body(op) else analyses.program.called(op)
    buffers = dict(_buffers(kernel, analyses.program)) if kernel else {}
    targets, total = targets_of_launch(op, analyses), added + sum(buffers.values())
    small = targets.failing(lambda chip: total > limits_of(chip).memory)
    if small and not _static_excess(op, buffers, targets):
        limit = on_each(small, lambda chip: limits_of(chip).memory)
        message = f"{total:,} bytes of static and dynamic workgroup memory are above the limit of {limit}"
        yield Hazard(
            CODE, op, message, ((value, f"the launch adds {added:,} bytes"), *_notes(buffers), targets.note(op))
        )
