"""What differs among AMD's chips."""

from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.ir import Operation, Type
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.lowering import known_chips
from mlir_lens.passes.patterns import PassError, Refusal
from mlir_lens.targets import Chip, UnknownChip, Vendor, chip_named

_FNUZ_FORMATS = {"f8E4M3FNUZ": "fp8", "f8E5M2FNUZ": "bf8"}
OCP_FORMATS = {"f8E4M3FN": "fp8", "f8E5M2": "bf8"}
NO_CHIPSET = chip_named("gfx000")
"""mlir-opt's default, which has nothing special."""


def chips_for_pass(op: Operation, chipset: str) -> tuple[Chip, ...]:
    """The option acts as `--target` does."""
    try:
        forced = chip_named(chipset) if chipset else None
    except UnknownChip:
        forced = None
    if chipset and not (forced and forced.vendor is Vendor.AMD):
        raise PassError(op, f"Invalid chipset name: {chipset}")
    targets = targets_at(op, ChipChoice(forced), Vendor.AMD)
    return known_chips(targets) if targets.are_named else (NO_CHIPSET,)


def _is_among(chip: Chip, least: str, below: str) -> bool:
    return chip.version >= chip_named(least).version and not (below and chip.version >= chip_named(below).version)


def is_at_least(build: GpuConverter, least: str, below: str = "") -> bool:
    return build.target.on_all_chips(lambda chip: _is_among(chip, least, below))


def require_chip(op: Operation, build: GpuConverter, least: str, below: str = "") -> None:
    for chip in build.target.chips:
        if not _is_among(chip, least, below):
            wanted = f"from {least} on" + (f" and before {below}" if below else "")
            raise Refusal(f"this '{op.name}' needs a chip {wanted}, and the target is {chip.name}")


def byte_float_name(type: Type, build: GpuConverter) -> str:
    """`fp8` or `bf8`, as instructions call the two formats that a chip has."""
    for chip in build.target.chips:
        has_ocp = (9, 5) <= chip.version < (10,) or chip.version >= (12,)
        if str(type) not in (_FNUZ_FORMATS if chip.version == (9, 4, 2) else OCP_FORMATS if has_ocp else {}):
            raise Refusal(f"{chip.name} has no instructions for {type!r}")
    return (_FNUZ_FORMATS | OCP_FORMATS)[str(type)]
