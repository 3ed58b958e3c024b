"""What an op asks of the chip and of the version of PTX."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.targets import Chip, Vendor
from mlir_lens.targets.features import Need, needs_of
from mlir_lens.targets.processors import least_ptx, stated_ptx

_PIPELINE_PTX = 60
"""What gpu-lower-to-nvvm-pipeline and older releases of MLIR write where the user has asked for no version."""


def _needs(op: Operation, chip: Chip) -> Iterator[tuple[str, Need]]:
    def details() -> str:
        attributes = (f"{name}={value}" for name, value in op.attributes.items() if name in op.kind.inherent)
        groups = op.kind.operands.index if isinstance(op.kind, OpDefinition) else ()
        present = (f"%{name}" for name in groups if op.operand_group(name))
        types = (str(type) for type in (*op.operand_types, *op.result_types) if not isinstance(type, ir.MemRefType))
        return " ".join((*attributes, *present, *types))

    return needs_of(op.name, chip, details)


def _asked_ptx(chip: Chip) -> int | None:
    return None if (stated := stated_ptx(chip)) == _PIPELINE_PTX else stated


def _dotted(version: int) -> str:
    return f"{version // 10}.{version % 10}"


def chip_complaint(op: Operation, chip: Chip) -> str | None:
    for form, need in _needs(op, chip):
        if not need.is_met_by(chip):
            return f"{form} needs {need.wording}, and the target is {chip.name}".lstrip()
    return None


def version_complaint(op: Operation, chip: Chip) -> str | None:
    """Where the target asks for a version of PTX that lacks the op or, for a module, the chip."""
    if chip.vendor is not Vendor.NVIDIA or (asked := _asked_ptx(chip)) is None:
        return None
    if op.name == "gpu.module":
        form, least = f"for {chip.name}", least_ptx(chip)
    else:
        form, least = max(
            ((form, need.ptx) for form, need in _needs(op, chip)), key=lambda each: each[1], default=("", 0)
        )
    if least <= asked:
        return None
    return f"{form} needs PTX {_dotted(least)} or later, and the target asks for {_dotted(asked)}".lstrip()


def with_ptx_for(chip: Chip, ops: Iterable[Operation], floor: int = 0) -> Chip:
    """Unless it asks for a version: the oldest that has the chip and the ops, and is not below `floor`."""
    if chip.vendor is not Vendor.NVIDIA or _asked_ptx(chip) is not None:
        return chip
    needed = max(
        [least_ptx(chip), stated_ptx(chip) or floor, *(need.ptx for op in ops for _, need in _needs(op, chip))]
    )
    others = (feature for feature in chip.features if feature != f"+ptx{_PIPELINE_PTX}")
    return replace(chip, features=(*others, f"+ptx{needed}")) if needed else chip
