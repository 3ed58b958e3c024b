"""What differs among AMD's chips."""

from mlir_lens.ir import Operation, Type
from mlir_lens.passes.patterns import Refusal
from mlir_lens.targets import Chip, chip_named

_FNUZ_FORMATS = {"f8E4M3FNUZ": "fp8", "f8E5M2FNUZ": "bf8"}
OCP_FORMATS = {"f8E4M3FN": "fp8", "f8E5M2": "bf8"}


def is_at_least(chip: Chip, name: str) -> bool:
    return chip.version >= chip_named(name).version


def require_chip(op: Operation, chip: Chip, least: str, below: str = "") -> None:
    if not is_at_least(chip, least) or (below and is_at_least(chip, below)):
        wanted = f"from {least} on" + (f" and before {below}" if below else "")
        raise Refusal(f"this '{op.name}' needs a chip {wanted}, and the target is {chip.name}")


def byte_float_name(type: Type, chip: Chip) -> str:
    """`fp8` or `bf8`, as instructions call the two formats that the chip has."""
    has_ocp = (9, 5) <= chip.version < (10,) or chip.version >= (12,)
    formats = _FNUZ_FORMATS if chip.version == (9, 4, 2) else OCP_FORMATS if has_ocp else {}
    if str(type) not in formats:
        raise Refusal(f"{chip.name} has no instructions for {type!r}")
    return formats[str(type)]
