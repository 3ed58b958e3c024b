"""Which `.td` files a project has, and all that each of them includes."""

import glob
import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mlir_lens.ir.plugins import Plugin
from mlir_lens.project.stamps import Stamp, stamp_of
from mlir_lens.settings import DialectSettings
from mlir_lens.trust import Trust, Untrusted, is_remote, real

DATABASE = "tablegen_compile_commands.yml"

_INCLUDE = re.compile(r'^[ \t]*include\s+"([^"\n\0]+)"', re.MULTILINE)
_DATABASE_FIELD = re.compile(r"""^[ \t]*(filepath|includes):[ \t]*["']?([^\0\n]*?)["']?[ \t\r]*$""", re.MULTILINE)
_DIALECT_BASE = ("OpBase.td", "AttrTypeBase.td")


class Unit(NamedTuple):
    """One run of tblgen."""

    file: Path
    includes: tuple[Path, ...]
    closure: tuple[Path, ...]
    """The file and all that it includes."""


class _Scanned(NamedTuple):
    digest: str
    included: list[str]


def database_of(root: Path, settings: DialectSettings) -> Path | None:
    """The list of `.td` files and their include folders that LLVM's CMake rules write."""
    if settings.compile_commands:
        return _located(root, settings.compile_commands)
    found = glob.glob(DATABASE, root_dir=root) or sorted(glob.glob(f"*build*/{DATABASE}", root_dir=root))  # noqa: PTH207
    return root / found[0] if found else None


def _located(folder: Path, name: str) -> Path:
    """A name on another machine is taken to be in the folder."""
    return Path(os.path.normpath(folder / (name.lstrip("/\\") if is_remote(name) else os.path.expanduser(name))))  # noqa: PTH111


class Sources:
    def __init__(
        self,
        root: Path,
        settings: DialectSettings,
        installed: Path | None,
        trust: Trust,
        plugins: Sequence[Plugin] = (),
    ) -> None:
        """`installed` holds MLIR's own files, and is searched last."""
        self._trust = trust
        self.problems: list[str] = []
        self.stamps: dict[Path, Stamp] = {}
        """Also of the places where a file was looked for in vain."""
        self._refused: set[Path] = set()
        self._scanned: dict[Path, _Scanned] = {}
        self._found: dict[tuple[Path, str], Path | None] = {}
        database = database_of(root, settings) if settings.tablegen != () else None
        listed = dict(self._entries(database)) if database else {}
        own = [_located(root, folder) for folder in settings.include]
        own += (Path(folder) for plugin in plugins for folder in plugin.include)

        def unit(file: Path) -> Unit:
            folders = (*own, *listed.get(real(file), ()), file.parent, *filter(None, [installed]))
            return self._unit(file, tuple(dict.fromkeys(folders)))

        if settings.tablegen is None:
            inside = (unit(file) for file in listed if file.is_relative_to(real(root)) and self._is_there(file))
            units = [each for each in inside if any(file.name in _DIALECT_BASE for file in each.closure)]
        else:
            units = [unit(file) for pattern in settings.tablegen for file in self._matches(root, pattern)]
        units += (unit(file) for each in plugins for pattern in each.tablegen for file in self._matches(root, pattern))
        self.units = _outermost([unit for unit in units if self._refused.isdisjoint(unit.closure)])

    def digest(self) -> str:
        """Of the contents of every file that tblgen will read."""
        parts = [(unit.includes, [(file, self._scanned[file].digest) for file in unit.closure]) for unit in self.units]
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def _is_there(self, file: Path) -> bool:
        self.stamps.setdefault(file, stamp_of(file))
        return os.path.isfile(file)  # noqa: PTH113  # Path may raise

    def _text(self, file: Path, suffix: str) -> str:
        try:
            return self._trust.readable(str(file), Path(), suffix=suffix).read_text("utf-8", "replace")
        except Untrusted as error:
            self._refused.add(file)
            self.problems.append(str(error))
        except OSError as error:
            self.problems.append(f"{file}: cannot read it: {error.strerror}")
        return ""

    def _entries(self, database: Path) -> Iterator[tuple[Path, list[Path]]]:
        if not self._is_there(database):
            self.problems.append(f"{database}: there is no such file")
            return
        for entry in self._text(database, ".yml").split("!FileInfo"):
            fields = dict(_DATABASE_FIELD.findall(entry))
            if fields.get("filepath"):
                folders = [_located(database.parent, each) for each in fields.get("includes", "").split(";") if each]
                yield real(_located(database.parent, fields["filepath"])), folders

    def _matches(self, root: Path, pattern: str) -> list[Path]:
        whole = str(_located(Path(glob.escape(str(root))), pattern))
        files = list(filter(self._is_there, map(Path, sorted(glob.glob(whole, recursive=True)))))  # noqa: PTH207
        if glob.has_magic(pattern):  # a new file changes its folder
            self.stamps.update({file.parent: stamp_of(file.parent) for file in files})
        if not files:
            self._is_there(_located(root, pattern))
            self.problems.append(f"no file in {root} matches '{pattern}'")
        return files

    def _scan(self, file: Path) -> _Scanned:
        if file not in self._scanned:
            text = self._text(file, ".td")
            self._scanned[file] = _Scanned(hashlib.sha256(text.encode()).hexdigest(), _INCLUDE.findall(text))
        return self._scanned[file]

    def _find(self, folder: Path, name: str) -> Path | None:
        if (folder, name) not in self._found:
            file = _located(folder, name)
            self._found[folder, name] = file if self._is_there(file) else None
        return self._found[folder, name]

    def _unit(self, file: Path, includes: tuple[Path, ...]) -> Unit:
        """It takes every `include`, also one that an `#ifdef` leaves out."""
        closure, pending = {file: None}, [file]
        while pending:
            for name in self._scan(pending.pop()).included:
                if is_remote(name) and not self._trust.is_granted:  # tblgen would look for it
                    self._refused.add(file)
                    self.problems.append(str(Untrusted(f"including '{name}'")))
                found = next(filter(None, (self._find(folder, name) for folder in includes)), None)
                if found and found not in closure:
                    closure[found] = None
                    pending.append(found)
        return Unit(file, includes, tuple(closure))


def _outermost(units: Sequence[Unit]) -> list[Unit]:
    """Without those that another one includes: they add nothing, and need not stand alone."""
    kept: list[Unit] = []
    covered: set[Path] = set()
    for unit in sorted(units, key=lambda unit: -len(unit.closure)):
        if real(unit.file) not in covered:
            kept.append(unit)
            covered.update(map(real, unit.closure))
    return sorted(kept, key=units.index)
