"""Which release of MLIR a program is built on, or a folder of headers belongs to."""

import re
from contextlib import suppress
from pathlib import Path

from mlir_lens import releases
from mlir_lens.process import ProcessError, run

_MOST_SECONDS = 10
_VERSION = re.compile(rb"\bLLVM version (?P<major>\d{1,4})\b(?P<rest>\S*)")
_IN_HEADER = re.compile(rb"^#define LLVM_VERSION_MAJOR (\d{1,4})\b", re.MULTILINE)


def release_of_program(program: Path, seconds: float) -> int | None:
    """It is one that may run. None where it fails, names no version, or is older than all or between two."""
    try:
        version = _VERSION.search(run([str(program), "--version"], seconds=min(seconds, _MOST_SECONDS)))
    except ProcessError:
        return None
    if version is None or (major := int(version["major"])) < releases.ALL.start:
        return None
    return None if b"git" in version["rest"] and major < releases.TRUNK else min(major, releases.TRUNK)


def release_of_headers(include: Path) -> int | None:
    """It may be older than all that we know."""
    with suppress(OSError):
        if major := _IN_HEADER.search((include / "llvm/Config/llvm-config.h").read_bytes()):
            return min(int(major[1]), releases.TRUNK)
    return None
