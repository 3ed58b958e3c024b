"""The processors that LLVM 22 compiles for."""

import re

from mlir_lens.targets import Chip, Vendor

_LEAST_PTX = {
    **{"20": 32, "21": 32, "30": 32, "32": 40, "35": 32, "37": 41, "50": 40, "52": 41, "53": 42, "60": 50, "61": 50},
    **{"62": 50, "70": 60, "72": 61, "75": 63, "80": 70, "86": 71, "87": 74, "88": 90, "89": 78, "90": 78, "90a": 80},
    **dict.fromkeys(("100", "100a", "101", "101a"), 86),
    **dict.fromkeys(("120", "120a"), 87),
    **dict.fromkeys(("100f", "101f", "103", "103a", "103f", "120f", "121", "121a", "121f"), 88),
    **dict.fromkeys(("110", "110a", "110f"), 90),
}
_AMD = (
    r"gfx(60[0-2]|70[0-5]|80[1235]|810|90[024689ac]|942|950|101[0-3]|103[0-6]|11[05][0-3]|12[05][01])"
    r"|.*-generic|(?!gfx).*"
)


def least_ptx(chip: Chip) -> int:
    """The version, times 10. It is 0 for a chip that LLVM does not know."""
    return _LEAST_PTX.get(chip.name.removeprefix("sm_"), 0)


def stated_ptx(chip: Chip) -> int | None:
    versions = (re.fullmatch(r"\+ptx([0-9]{2,3})", feature) for feature in chip.features)
    return max((int(found[1]) for found in versions if found), default=None)


def is_known_to_llvm(chip: Chip) -> bool:
    return bool(least_ptx(chip) if chip.vendor is Vendor.NVIDIA else re.fullmatch(_AMD, chip.processor))
