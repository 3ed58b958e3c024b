"""Finds programs. Opening a folder must never run its code, so every lookup goes through `Trust`."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_TBLGEN = re.compile(r"llvm-tblgen(?:-(\d+))?(?:\.exe)?")


class Trust(NamedTuple):
    is_granted: bool = False
    folders: tuple[Path, ...] = ()
    """Of the workspace. Without trust, nothing in them runs, even if it is on the PATH."""

    def allows(self, program: Path) -> bool:
        """For one that was found on the PATH."""
        if self.is_granted:
            return True
        folders = [real(folder) for folder in (*self.folders, Path())]
        places = real(program.parent), real(program).parent
        # Everything lies under the root, which is where many editors start their servers.
        return not any(
            place == folder or (folder != folder.parent and place.is_relative_to(folder))
            for place in places
            for folder in folders
        )


def real(path: Path) -> Path:
    """Unlike `Path.resolve`, it never raises."""
    try:
        return Path(os.path.realpath(path))
    except OSError:  # the current folder is gone
        return path


def _path_folders() -> list[Path]:
    """A relative entry, or an empty one, would mean the current folder."""
    return [folder for folder in dict.fromkeys(map(Path, os.get_exec_path())) if folder.is_absolute()]


def is_program(file: Path) -> bool:
    return os.path.isfile(file) and os.access(file, os.X_OK)  # noqa: PTH113  # Path may raise


def named_program(name: str, root: Path) -> Path:
    """Only for a trusted project. A bare name is looked up on the PATH, and any other starts at `root`."""
    folders = _path_folders() if Path(name).name == name else []
    files = (folder / (name + suffix) for folder in folders for suffix in ("", ".exe"))
    return next(filter(is_program, files), root / os.path.expanduser(name))  # noqa: PTH111  # Path may raise


def _tblgens() -> Iterator[tuple[int, Path]]:
    for folder in _path_folders():
        try:
            names = os.listdir(folder)  # noqa: PTH208  # a Path for each is slow
        except OSError:
            continue
        matches = (_TBLGEN.fullmatch(name) for name in names if name.startswith("llvm-tblgen"))
        yield from ((int(found[1] or 0), folder / found[0]) for found in matches if found)


def tblgens_on_path(trust: Trust) -> list[Path]:
    """The newest that has a version in its name, then the first that has none: that one is often the oldest."""
    found = [(version, file) for version, file in _tblgens() if is_program(file) and trust.allows(file)]
    newest = max((version for version, _ in found), default=0)
    by_version = dict(reversed(found))
    return [by_version[version] for version in dict.fromkeys((newest, 0)) if version in by_version]


def installed_includes(tblgens: list[Path]) -> Path | None:
    """Where MLIR's own `.td` files were installed along with one of these."""
    folders = (real(tblgen).parent.parent / "include" for tblgen in tblgens)
    return next((folder for folder in folders if os.path.isfile(folder / "mlir/IR/OpBase.td")), None)  # noqa: PTH113
