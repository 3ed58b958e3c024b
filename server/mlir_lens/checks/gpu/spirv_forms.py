"""unsupported-on-target, for a function that has a SPIR-V target environment and that `emit` would refuse."""

from collections.abc import Iterator

from mlir_lens.analysis.targets import spirv_target_at
from mlir_lens.checks.gpu.analyses import Analyses, Warns
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.checks.gpu.support import CODE
from mlir_lens.importing import in_steps
from mlir_lens.interfaces.kernels import DeviceModule
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Answers

answers = Answers()


@answers.implements(Warns, "gpu.func", "func.func", "spirv.func")
def has_a_spirv_form(function: Operation, analyses: Analyses) -> Iterator[Hazard | None]:
    if (module := function.parent) is None or not DeviceModule.of(module.kind):
        return
    if function.regions[0].blocks and (target := spirv_target_at(module)):
        yield from () if analyses.program.is_thorough else in_steps(f"{__package__}.spirv_trials")
        from mlir_lens.checks.gpu.spirv_trials import refusal_in  # it loads the lowerings, which most files never need

        if refusal := refusal_in(function, module, analyses.program, analyses.choice):
            op, reason = refusal
            note = target[0], "this has a SPIR-V target environment"
            yield Hazard(CODE, op, f"'{op.name}' cannot be compiled to SPIR-V: {reason}", (note,))
