"""unsupported-on-target"""

import re

from mlir_lens import ir
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.checks.gpu.launches import chips_of_launch
from mlir_lens.checks.gpu.scene import Hazards, Scene, warns
from mlir_lens.dialects.gpu.launch import has_clusters
from mlir_lens.ir import Operation
from mlir_lens.targets import Chip, Vendor, features
from mlir_lens.targets.limits import limits_of

CODE = "unsupported-on-target"

_NVIDIA_MATRIX_OP = re.compile(r"gpu\.subgroup_mma_.*|nv(vm|gpu)\.w?mma\..*")
_NVIDIA_MATRIX_TYPES = {"e4m3": 89, "e5m2": 89, "bf16": 80, "tf32": 80, "f64": 80, "[su]i?[48]": 72, "i8": 72}


def _type_complaint(op: Operation, chip: Chip) -> str | None:
    """For ops whose instruction depends on their element type."""
    if op.name == "nvvm.redux.sync" and op.result.type is ir.F32 and not features.BLACKWELL.is_met_by(chip):
        return f"on f32 needs {features.BLACKWELL.wording}"
    if chip.vendor is Vendor.NVIDIA and _NVIDIA_MATRIX_OP.fullmatch(op.name):
        matrices = (type for type in (*op.operand_types, *op.result_types) if not isinstance(type, ir.MemRefType))
        spelled = " ".join(map(str, (*matrices, *op.attributes.values())))
        for element, least in _NVIDIA_MATRIX_TYPES.items():
            if (found := re.search(rf"(?:\b|(?<=x)){element}\b", spelled)) and not features.sm(least).is_met_by(chip):
                return f"on {found[0]} needs {features.sm(least).wording}"
    if op.kind.dialect != "amdgpu":
        return None
    elements = [ir.element_of(type) for type in (*op.operand_types, *op.result_types)]
    if op.name == "amdgpu.mfma" and ir.F64 in elements and not features.CDNA2_ON.is_met_by(chip):
        return f"on f64 needs {features.CDNA2_ON.wording}"
    needs = (
        (element, features.BYTE_FLOATS.get(str(element)))
        for element in elements
        if op.name.endswith(("mma", "mfma", "fp8"))
    )
    return next(
        (f"on {element} needs {need.wording}" for element, need in needs if need and not need.is_met_by(chip)), None
    )


def _complaint(op: Operation, chip: Chip) -> str | None:
    if (vendor := features.VENDORS.get(op.kind.dialect, chip.vendor)) is not chip.vendor:
        return f"is for {vendor}'s chips"
    if chip.vendor is Vendor.AMD and op.name.startswith("gpu.subgroup_mma_"):
        return "has no lowering to ROCDL"
    if (need := features.need_of(op.name, chip.vendor)) and not need.is_met_by(chip):
        return f"needs {need.wording}"
    if op.name == "gpu.subgroup_reduce" and (size := op.optional_attr("cluster_size", ir.IntegerAttr)):
        return f"in clusters of {size.value} needs that many lanes" if size.value > chip.subgroup_size else None
    if op.name in ("gpu.launch", "gpu.launch_func") and has_clusters(op) and limits_of(chip).cluster is None:
        return "needs a chip with clusters"
    return _type_complaint(op, chip)


@warns("gpu", "nvvm", "nvgpu", "rocdl", "amdgpu")
def runs_on_the_chip(op: Operation, scene: Scene) -> Hazards:
    """With no chip named, an op that only some chips have is itself the best evidence of the chip."""
    chips = chips_of_launch(op, scene)
    for chip in chips.all if chips.are_named else ():
        if complaint := _complaint(op, chip):
            yield Hazard(CODE, op, f"'{op.name}' {complaint}, and the target is {chip.name}", (chips.note(op),))
            return
