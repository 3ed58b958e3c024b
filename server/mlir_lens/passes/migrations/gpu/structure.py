"""Modules, functions and launches."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.instances import Understood
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.releases import TRUNK

dialect = Migrations()

dialect.renames_attribute("gpu.func", old="gpu.kernel", new="kernel", at=23)
dialect.hints("gpu.func", attributes="known_cluster_size")
dialect.implements(Understood, "#gpu.address_space")("constant")
_LAUNCH_NAMES = {"kernelModule": "module", "kernelFunc": "function"}


@dialect.upgrades("gpu.module_end", to=20)
def no_terminator(op: Operation, step: Step) -> Sequence[Value]:
    return ()


@dialect.downgrades("gpu.module", to=19)
def terminator(op: Operation, step: Step) -> None:
    for block in op.regions[0].blocks:
        step.move_to_end(block)
        step.op("gpu.module_end")


@dialect.upgrades("gpu.func", "gpu.launch", to=23)
def attributions_if_any(op: Operation, step: Step) -> None:
    if (count := step.attributes.pop("workgroup_attributions", None)) is not ir.IntegerAttr(0):
        step.new_attributes["workgroup_attributions"] = count


@dialect.downgrades("gpu.func", "gpu.launch", to=22)
def attributions_always(op: Operation, step: Step) -> None:
    step.new_attributes["workgroup_attributions"] = step.attributes.get("workgroup_attributions", ir.IntegerAttr(0))


@dialect.upgrades("gpu.launch", to=22)
def flat_names(op: Operation, step: Step) -> None:
    for old, new in _LAUNCH_NAMES.items():
        if isinstance(name := step.attributes.pop(old, None), ir.SymbolRefAttr):
            step.new_attributes[new] = name.path[0]


@dialect.downgrades("gpu.launch", to=21)
def nested_names(op: Operation, step: Step) -> None:
    for old, new in _LAUNCH_NAMES.items():
        step.rename_attribute(new, old)


@dialect.upgrades("gpu.launch", "gpu.launch_func", to=TRUNK)
def waits_first_unless_it_is_async(op: Operation, step: Step) -> None:
    if not op.results and step.operands["asyncDependencies"]:
        step.op("gpu.wait", step.operands.pop("asyncDependencies"))
