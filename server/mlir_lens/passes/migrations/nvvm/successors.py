"""Ops and attributes that others have taken the place of."""

import re
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvvm.types import Space
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.instances import carried
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
dialect.renames("nvvm.cvt.float.to.tf32", "nvvm.convert.float.to.tf32", at=21)

_NARROW_FLOATS = {"e4m3": "f8E4M3FN", "e5m2": "f8E5M2", "ue8m0": "f8E8M0FNU", "e2m3": "f6E2M3FN", "e3m2": "f6E3M2FN"}


@dialect.upgrades("nvvm.griddepcontrol.wait", "nvvm.griddepcontrol.launch.dependents", to=22)
def action_is_a_kind(op: Operation, step: Step) -> None:
    step.become("nvvm.griddepcontrol")
    step.new_attributes["kind"] = op.name.removeprefix("nvvm.griddepcontrol.").replace(".", "_")


@dialect.upgrades(re.compile(r"nvvm\.convert\..*\.to\.f[68]x2"), to=22)
def format_is_a_type(op: Operation, step: Step) -> None:
    del step.attributes["type"]
    step.new_attributes["dstTy"] = ir.TypeAttr(ir.FloatType(_NARROW_FLOATS[op.enum("type") or ""]))


@dialect.upgrades("nvvm.cp.async.bulk.shared.cluster.global", "nvvm.cp.async.bulk.shared.cluster.shared.cta", to=21)
def destination_is_in_the_cluster(op: Operation, step: Step) -> None:
    wide = llvm.pointer(Space.SHARED_CLUSTER)
    step.operands["dstMem"] = (step.value("llvm.addrspacecast", wide, op.operand("dstMem"), hint="to"),)


@dialect.upgrades("nvvm.mapa", to=22)
def shared_maps_into_the_cluster(op: Operation, step: Step) -> Sequence[Value] | None:
    if op.result.type is not llvm.pointer(Space.SHARED):
        return None
    mapped = step.value(op.name, llvm.pointer(Space.SHARED_CLUSTER), *op.operands, hint="cluster")
    return [step.value("llvm.addrspacecast", op.result.type, mapped)]


@dialect.upgrades("nvvm.tcgen05.st", to=23)
def stores_a_vector(op: Operation, step: Step) -> None:
    if (value := op.operand("val")).type is ir.I32:
        step.operands["val"] = (step.value("llvm.bitcast", ir.VectorType((1,), ir.I32), value, hint="vector"),)


@dialect.upgrades("nvvm.tcgen05.ld", to=23)
def loads_a_vector(op: Operation, step: Step) -> Sequence[Value] | None:
    if op.result.type is not ir.I32:
        return None
    attributes = {name: carried(each, step.context) for name, each in op.attributes.items()}
    vector = step.value(op.name, ir.VectorType((1,), ir.I32), *op.operands, hint="vector", attributes=attributes)
    return [step.value("llvm.bitcast", ir.I32, vector)]
