"""Operands, attributes, capabilities and extensions that have other names."""

from typing import Any

from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.immediates import number_of, set_number
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.syntax.context import Context

dialect = Migrations()
dialect.renames_attribute("spirv.ImageDrefGather", old="imageoperands", new="image_operands", at=21)
dialect.downgrades("spirv.InBoundsAccessChain", to=23)(lambda op, step: step.become("spirv.AccessChain"))

_SINCE = {
    22: {"BlockingPipesINTEL": "BlockingPipesALTERA", "SPV_INTEL_blocking_pipes": "SPV_ALTERA_blocking_pipes"},
    23: {
        "LongConstantCompositeINTEL": "LongCompositesINTEL",
        "SPV_INTEL_long_constant_composite": "SPV_INTEL_long_composites",
    },
}


@dialect.remakes("#spirv.vce", since=22)
def newer_names(parameters: dict[str, Any], context: Context) -> None:
    names = _SINCE.get(context.number, {})
    for key in ("capabilities", "extensions"):
        parameters[key] = tuple(names.get(each, each) for each in parameters[key])


@dialect.upgrades("spirv.GroupNonUniformQuadSwap", to=23)
def direction_is_an_attribute(op: Operation, step: Step) -> None:
    set_number(step, "direction", number_of(step.operands.pop("direction")[0], "direction", step))
