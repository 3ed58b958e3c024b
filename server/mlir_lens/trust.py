"""Which programs may run, and which paths a file may have us read. Opening a folder must never run its code."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple


class Untrusted(Exception):
    """The message says what needs trust."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} needs trust: pass --trust, or trust the folder in the editor")


class Trust(NamedTuple):
    is_granted: bool = False
    folders: tuple[Path, ...] = ()
    """With the current folder and their repositories, the workspace. Without trust nothing in it runs."""
    typed: frozenset[str] = frozenset()
    """The values of options that the user has given, rather than a file."""

    def with_typed(self, values: Iterable[str]) -> "Trust":
        return self._replace(typed=frozenset(values))

    def vouches_for(self, value: str) -> bool:
        return self.is_granted or value in self.typed

    def holds(self, file: Path) -> bool:
        """Whether it lies in the workspace. Of the root or home folder, where editors start, only its own files do."""
        home = real(Path(os.path.expanduser("~")))  # noqa: PTH111  # Path may raise
        folders = [real(folder) for folder in (*self.folders, Path())]
        folders += [outer for folder in folders for outer in folder.parents if os.path.exists(outer / ".git")]  # noqa: PTH110
        return any(
            file.parent == folder if home.is_relative_to(folder) else file.is_relative_to(folder) for folder in folders
        )

    def may_run(self, program: Path) -> bool:
        """The one decision on a program that was looked for. A link counts where it lies and where it leads."""
        places = real(program.parent) / program.name, real(program)
        return program.is_absolute() and (self.is_granted or not any(map(self.holds, places)))

    def programs(self, name: str, folders: Iterable[Path] | None = None) -> Iterator[Path]:
        """Those of that name that may run, by default on the PATH. `shutil.which` would add the current folder."""
        return filter(self.may_run, programs_in(path_folders() if folders is None else folders, name))

    def readable(self, name: str, folder: Path, installed: Iterable[Path] = (), suffix: str | None = None) -> Path:
        """The one decision on a path whose contents a file asks for.

        Outside the workspace it must lie in one of the folders of the user's own tools, or have that suffix.
        """
        if self.vouches_for(name):
            return folder / name
        if not is_remote(name) and "\0" not in name:
            file = real(folder / name)
            if file.suffix == suffix or self.holds(file) or any(file.is_relative_to(real(each)) for each in installed):
                return file
        raise Untrusted(f"reading '{name}', which is outside the workspace,")


_in_force = ContextVar("trust", default=Trust())  # noqa: B039  # it is immutable


def in_force() -> Trust:
    """For passes and backends, which are far from whoever knows. A new thread starts with none."""
    return _in_force.get()


@contextmanager
def acting_with(trust: Trust) -> Iterator[None]:
    token = _in_force.set(trust)
    try:
        yield
    finally:
        _in_force.reset(token)


def is_remote(name: str) -> bool:
    """Merely to look for a path like `//host/share` would call on another machine."""
    return name.replace("\\", "/").startswith("//")


def real(path: Path) -> Path:
    """Unlike `Path.resolve`, it never raises."""
    try:
        return Path(os.path.realpath(path))
    except OSError:  # the current folder is gone
        return path


def path_folders() -> list[Path]:
    """A relative entry, or an empty one, would mean the current folder."""
    return [folder for folder in dict.fromkeys(map(Path, os.get_exec_path())) if folder.is_absolute()]


def is_program(file: Path) -> bool:
    return os.path.isfile(file) and os.access(file, os.X_OK)  # noqa: PTH113  # Path may raise


def versions_on_path(name: str, trust: Trust) -> list[Path]:
    """Of the programs named like `NAME-22` that may run, the newest first."""
    found: list[tuple[int, Path]] = []
    for folder in path_folders():
        with suppress(OSError):
            names = [each for each in os.listdir(folder) if each.startswith(f"{name}-")]  # noqa: PTH208  # a Path for each is slow
            versions = ((each.removeprefix(f"{name}-").removesuffix(".exe"), folder / each) for each in names)
            found += ((-int(version), file) for version, file in versions if version.isdecimal())
    return [file for _, file in sorted(found, key=itemgetter(0)) if is_program(file) and trust.may_run(file)]


def programs_in(folders: Iterable[Path], name: str) -> Iterator[Path]:
    """Whether or not they may run."""
    return filter(is_program, (folder / (name + suffix) for folder in folders for suffix in ("", ".exe")))
