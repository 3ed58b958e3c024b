"""Puts the complaints of LLVM and ptxas into the user's terms, and finds the source line that they are about."""

import re
from collections.abc import Sequence

from mlir_lens.backends import obstacles
from mlir_lens.backends.assembly import listing_of
from mlir_lens.backends.llvm_ir.spelling import global_name
from mlir_lens.backends.results import BackendError, Listing
from mlir_lens.backends.units import Unit
from mlir_lens.process import ProcessError

UNKNOWN_PROCESSOR = "is not a recognized processor"
_MOST_WORDS = 400
_IN_LLVM_IR = re.compile(r"<string>:([0-9]+):[0-9]+: error: (.*)")
_IN_SOURCE = re.compile(r"[^\s:]+:([1-9][0-9]*):[0-9]+")
_IN_PTX = re.compile(r"line ([0-9]+); (?:error|fatal)\s*: (.*)")
_ASSERTION = re.compile(r"(\w+)\.(?:cpp|h):[0-9]+: .*Assertion `(.*)' failed")
_INTRINSIC = re.compile(r"[%@](llvm\.[\w.]+)")
_DECORATION = re.compile(r"^(?:LLVM ERROR: |error: )?(?:\S+:[0-9]+:[0-9]+: )?(?:in function \S+ .*?\): )?")


def _origin(listing: Listing, number: int) -> int | None:
    return listing.origins[number] if 0 <= number < len(listing.origins) else None


def _first_call(listing: Listing, intrinsic: str) -> int | None:
    """LLVM's name for it may end in types, which ours leaves out."""
    for number, line in enumerate(listing.text.split("\n")):
        if (called := _INTRINSIC.search(line)) and f"{intrinsic}.".startswith(f"{called[1]}."):
            return _origin(listing, number)
    return None


def _first_line(listing: Listing, piece: str) -> int | None:
    lines = enumerate(listing.text.split("\n"))
    return next((_origin(listing, number) for number, line in lines if line.startswith(" ") and piece in line), None)


def require_loadable(unit: Unit, undefined: Sequence[str], *, is_linked: bool) -> BackendError | None:
    """Of what LLVM has compiled. Assembly that only needs linking passes, and the result says with what."""
    if unit.obstacle:
        raise BackendError(unit.obstacle.reason, unit.obstacle.line)
    vendor = unit.machine.chip.vendor
    missing = [name for name in undefined if not obstacles.is_provided(name, vendor)]
    if not missing:
        return None
    name = max(missing, key=obstacles.is_on_the_host)
    error = BackendError(obstacles.unresolved_call(name, vendor), _first_line(unit.llvm_ir, f"{global_name(name)}("))
    if is_linked or obstacles.is_on_the_host(name):
        raise error
    return error


def linker_failure(error: ProcessError, unit: Unit) -> BackendError:
    if found := re.search(r"undefined (?:\w+ )?symbol: (\S+)", error.log):
        return BackendError(f"@{found[1]} is not defined", _first_line(unit.llvm_ir, global_name(found[1])))
    return BackendError(str(error))


def unknown_processor(unit: Unit) -> BackendError:
    return BackendError(f"LLVM does not know the chip {unit.machine.chip.processor}")


def llvm_failure(error: ProcessError, unit: Unit) -> BackendError:
    log, listing = error.log.strip(), unit.llvm_ir
    if UNKNOWN_PROCESSOR in log:
        return unknown_processor(unit)
    if (known := unit.obstacle) and not (known.is_missing_instruction and "Cannot select: intrinsic" in log):
        return BackendError(known.reason, known.line)
    if "Inline asm not supported" in log:
        return BackendError(
            "llvmlite cannot assemble inline assembly; emit amdgcn instead", _first_line(listing, " asm ")
        )
    if not log:
        return BackendError(str(error))
    if found := _IN_LLVM_IR.search(log):
        return BackendError(f"LLVM rejects the exported code: {found[2]}", _origin(listing, int(found[1]) - 1))
    lines = [line for line in log.splitlines() if not line.startswith("warning")] or [log]
    if found := _ASSERTION.search(log):
        return BackendError(f"LLVM aborted in {found[1]} while compiling for {unit.machine.chip.name}: {found[2]}")
    reason = _DECORATION.sub("", lines[0])[:_MOST_WORDS]
    place, intrinsic = _IN_SOURCE.search(log), _INTRINSIC.search(log)
    line = int(place[1]) - 1 if place else _first_call(listing, intrinsic[1]) if intrinsic else None
    if reason.startswith("Cannot select"):
        subject = intrinsic[1] if intrinsic else "an operation in this code"
        return BackendError(f"LLVM has no instruction for {subject} on {unit.machine.chip.name}", line)
    return BackendError(f"LLVM cannot compile this for {unit.machine.chip.name}: {reason}", line)


def ptxas_failure(error: ProcessError, ptx: str) -> BackendError:
    if found := _IN_PTX.search(error.log):
        origins = listing_of("\n".join(ptx.split("\n")[: int(found[1])])).origins
        return BackendError(
            f"ptxas rejects the PTX: {found[2]}", next((each for each in reversed(origins) if each is not None), None)
        )
    found = re.search(r"(?:error|fatal)\s*: (.*)", error.log)
    return BackendError(f"ptxas rejects the PTX: {found[1]}" if found else str(error))
