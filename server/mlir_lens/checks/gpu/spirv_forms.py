"""unsupported-on-target, for a function that has a SPIR-V target environment and that `emit` would refuse."""

from mlir_lens import ir
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.checks.gpu.scene import Hazards, Scene, warns
from mlir_lens.checks.gpu.support import CODE
from mlir_lens.ir import Operation

_TARGET_ENV = "spirv.target_env"


def _declares_spirv(op: Operation) -> bool:
    listed = (op.attributes.get(_TARGET_ENV), *(op.optional_attr("targets", ir.ArrayAttr) or ()))
    return any(ir.is_dialect_attr(each, _TARGET_ENV) for each in listed)


@warns("gpu.func", "func.func", "spirv.func")
def has_a_spirv_form(function: Operation, scene: Scene) -> Hazards:
    if (module := function.parent) is None or module.name not in ("gpu.module", "spirv.module"):
        return
    if function.regions[0].blocks and (declarer := next(filter(_declares_spirv, function.ancestors()), None)):
        from mlir_lens.checks.gpu.spirv_trials import (
            refusal_in,
        )  # most files need no lowering, and start-up time counts

        if refusal := refusal_in(function, module, scene.program, scene.choice):
            op, reason = refusal
            note = declarer, "this has a SPIR-V target environment"
            yield Hazard(CODE, op, f"'{op.name}' cannot be compiled to SPIR-V: {reason}", (note,))
