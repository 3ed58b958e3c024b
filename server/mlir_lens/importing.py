"""Imports a module of ours a little at a time, so that the server can answer messages in between."""

import importlib
import re
import sys
from collections.abc import Generator, Iterator
from pathlib import Path

_IMPORT = re.compile(r"^from (mlir_lens[\w.]*) import (\([^)]*|.*)", re.MULTILINE)


def _source_file(name: str) -> Path | None:
    path = Path(__file__).parent.parent.joinpath(*name.split("."))
    return next((each for each in (path / "__init__.py", path.with_suffix(".py")) if each.is_file()), None)


def _imported_by(name: str) -> Iterator[str]:
    """Its package, and what it imports at its top level."""
    yield name.rpartition(".")[0]
    file = _source_file(name)
    for module, members in _IMPORT.findall(file.read_text("utf-8")) if file else ():
        yield module
        submodules = (f"{module}.{member}" for member in re.findall(r"\b[a-z]\w*", members))
        yield from (each for each in submodules if each in sys.modules or _source_file(each))


def _entries(name: str, waiting: dict[str, set[str]]) -> set[str]:
    """The modules that are still being gone through, and that must be imported before it can be."""
    if name in sys.modules:
        return set()
    return {name} if name in waiting[name] else {each for other in waiting[name] for each in _entries(other, waiting)}


def _steps(name: str, waiting: dict[str, set[str]]) -> Generator[None, None, set[str]]:
    """A circle is imported from where it was entered, as Python would do it. Returns its `_entries`."""
    if name in sys.modules or name in waiting:
        return _entries(name, waiting)
    waiting[name], entries = {name}, set()
    for other in _imported_by(name):
        entries |= yield from _steps(other, waiting)
    waiting[name] = entries - {name}
    if not waiting[name]:
        importlib.import_module(name)
    yield
    return waiting[name]


def in_steps(*names: str) -> Iterator[None]:
    """Each step imports about one module, after those that it needs. There is none for a module that is loaded."""
    for name in names:
        yield from _steps(name, {})
