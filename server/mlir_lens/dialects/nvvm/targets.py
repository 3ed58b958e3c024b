"""`#nvvm.target`, and the chips that ops need."""

import re
from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.ir import ArrayAttr, Attribute, Operation
from mlir_lens.verifier.rules import TargetRule

dialect = Dialect("nvvm")

_VERSION = re.compile(r"...([0-9]{1,9})")
_REQUIREMENT = re.compile(r"NVVMRequiresSM(?P<is_exact>a?)<(?P<versions>[0-9,]+)>")
_OLDEST_VERSION = 20
_DEFAULT_CHIP, _DEFAULT_CHIP_SINCE_23 = "sm_50", "sm_75"
_FAMILY_FEATURES, _ARCHITECTURE_FEATURES = 2, 3
"""From MLIR 23 on, a requirement has one more digit for these: 1002 is `sm_100f`, and 903 is `sm_90a`."""


def sm_version(chip: str) -> int | None:
    """90 for `sm_90` and `sm_90a`."""
    found = _VERSION.match(chip)
    return int(found[1]) if found else None


def runs_on(op: Operation, chip: str) -> bool:
    """True for an unknown chip."""
    version = sm_version(chip)
    requirement = next(filter(None, map(_REQUIREMENT.fullmatch, op.kind.traits)), None)
    if version is None or requirement is None:
        return True
    numbers = [int(each) for each in requirement["versions"].split(",")]
    if op.kind.release >= 23:
        return any(_provides(version, chip[-1], *divmod(number, 10)) for number in numbers)
    return chip.endswith("a") and version in numbers if requirement["is_exact"] else version >= numbers[0]


def _provides(version: int, suffix: str, needed: int, features: int) -> bool:
    """A family is the versions that differ in their last digit. An `a` chip has the `f` features too."""
    if features == _ARCHITECTURE_FEATURES:
        return suffix == "a" and version == needed
    if features == _FAMILY_FEATURES:
        return suffix in "af" and version // 10 == needed // 10 and version >= needed
    return version >= needed


@dialect.verifies_parameters("#nvvm.target")
def complaint_about_target(
    level: int, triple: str, chip: str, features: str, flags: Attribute | None, link: ArrayAttr | None, *_: object
) -> str | None:
    if not 0 <= level <= 3:
        return "The optimization level must be a number between 0 and 3."
    if not triple:
        return "The target triple cannot be empty."
    if not chip:
        return "The target chip cannot be empty."
    if link and not all(isinstance(library, ir.StringAttr) for library in link):
        return "All the elements in the `link` array must be strings."
    return None


def _checked_chips(module: Operation, release: int) -> Iterator[str]:
    """Where no release is named, the module may have been read as one with an older default chip."""
    for target in module.optional_attr("targets", ArrayAttr) or ():
        if ir.is_dialect_attr(target, "nvvm.target") and target.get("verifyTarget"):
            is_outdated = module.kind.release <= 22 < release and target["chip"] == _DEFAULT_CHIP
            yield _DEFAULT_CHIP_SINCE_23 if is_outdated else target["chip"]


@dialect.implements(TargetRule, "#nvvm.target", since=21)
def chip_is_not_too_old(target: ir.DialectAttr) -> Faults:
    version = sm_version(target["chip"])
    if target.get("verifyTarget") and version is not None and version < _OLDEST_VERSION:
        yield plain(f"Minimum NVVM target SM version is sm_{_OLDEST_VERSION}")


@dialect.verifies(_REQUIREMENT)
def runs_on_its_modules_chips(op: Operation) -> Faults:
    for module in op.ancestors():
        for chip in _checked_chips(module, op.kind.release) if module.name == "gpu.module" else ():
            if not runs_on(op, chip):
                yield f"is not supported on {chip}"
