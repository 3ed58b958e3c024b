"""Tells cheaply whether a file has changed."""

from collections.abc import Mapping
from pathlib import Path

Stamp = tuple[int, int, int] | None
"""None for a file that is not there."""


def stamp_of(file: Path) -> Stamp:
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def have_changed(stamps: Mapping[Path, Stamp]) -> bool:
    return any(stamp_of(file) != stamp for file, stamp in stamps.items())
