"""unsupported-on-target"""

from mlir_lens import ir
from mlir_lens.backends.requirements import chip_complaint, version_complaint
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.checks.gpu.launches import targets_of_launch
from mlir_lens.dialects.gpu.launch import has_clusters
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Answers
from mlir_lens.targets import Chip, Vendor
from mlir_lens.targets.features import VENDORS
from mlir_lens.targets.limits import limits_of

answers = Answers()
CODE = "unsupported-on-target"


def _beyond_the_tables(op: Operation, chip: Chip) -> str | None:
    if (vendor := VENDORS.get(op.kind.dialect, chip.vendor)) is not chip.vendor:
        return f"is for {vendor}'s chips"
    if chip.vendor is Vendor.AMD and op.name.startswith("gpu.subgroup_mma_"):
        return "has no lowering to ROCDL"
    if op.name == "gpu.subgroup_reduce" and (size := op.optional_attr("cluster_size", ir.IntegerAttr)):
        return f"in clusters of {size.value} needs that many lanes" if size.value > chip.subgroup_size else None
    if op.name in ("gpu.launch", "gpu.launch_func") and has_clusters(op) and limits_of(chip).cluster is None:
        return "needs a chip with clusters"
    return None


def complaint_about(op: Operation, chip: Chip) -> str | None:
    if op.kind.dialect not in ("gpu", *VENDORS):
        return None
    if complaint := _beyond_the_tables(op, chip):
        return f"{complaint}, and the target is {chip.name}"
    return chip_complaint(op, chip) or version_complaint(op, chip)


@answers.implements(Warns, "gpu", *VENDORS)
def runs_on_the_chip(op: Operation, analyses: Analyses) -> Hazards:
    """With no chip named, an op that only some chips have is itself the best evidence of the chip."""
    targets = targets_of_launch(op, analyses)
    for chip in targets.chips if targets.are_named else ():
        if complaint := complaint_about(op, chip):
            yield Hazard(CODE, op, f"'{op.name}' {complaint}", (targets.note(op),))
            return


@answers.implements(Warns, "gpu.module")
def has_possible_features(op: Operation, analyses: Analyses) -> Hazards:
    for target in analyses.targets.unknown:
        if target.is_impossible:
            yield Hazard(CODE, op, target.reason, ())


@answers.implements(Warns, "gpu.module", "gpu.launch")
def can_be_emitted(op: Operation, analyses: Analyses) -> Hazards:
    if analyses.targets.chosen_by == "--target":
        from mlir_lens.checks.gpu.compiling import what_emit_refuses  # it loads the lowerings and the backends

        yield from what_emit_refuses(op, analyses)
