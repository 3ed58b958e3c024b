"""Finds plug-ins, decides which may load, and loads them."""

import importlib.util
import os
import pkgutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from mlir_lens.ir.plugins import Plugin, PrintingAside, cause_of
from mlir_lens.trust import Trust, real

ENTRY_POINTS = "mlir_lens.dialects"


class Installed(NamedTuple):
    name: str
    reference: str
    """Such as `toy_lens:dialect`."""

    def values(self) -> list[object]:
        found = pkgutil.resolve_name(self.reference)
        return list(vars(found).values()) if isinstance(found, ModuleType) else [found]


class Script(NamedTuple):
    name: str
    """Its path."""
    code: bytes
    """A worker gets this, so that it runs what the server ran, whatever has been saved since."""

    def values(self) -> list[object]:
        import hashlib  # OpenSSL takes 4 MB, and most files have no plug-in

        module = ModuleType(f"mlir_lens_plugin_{hashlib.sha256(os.fsencode(self.name)).hexdigest()[:16]}")
        module.__file__ = self.name
        sys.modules[module.__name__] = module  # dataclasses look for it
        exec(compile(self.code, self.name, "exec"), vars(module))
        return list(vars(module).values())


PluginOrigin = Installed | Script


class Loaded(NamedTuple):
    origins: tuple[PluginOrigin, ...] = ()
    plugins: tuple[Plugin, ...] = ()
    problems: tuple[str, ...] = ()


def _places_of(module: str) -> Iterator[Path]:
    """It imports nothing."""
    spec = importlib.util.find_spec(module.partition(".")[0]) if module.partition(".")[0].isidentifier() else None
    if spec and spec.has_location and spec.origin:
        yield Path(spec.origin)
    yield from map(Path, (spec and spec.submodule_search_locations) or ())


def _may_declare_any(place: str) -> bool:
    """For an entry of `sys.path`. It takes a tenth of the time that importing `importlib.metadata` does."""
    try:
        names = [each.name for each in os.scandir(place or ".") if each.name.lower().endswith("-info")]
    except OSError:
        return os.path.isfile(place)  # noqa: PTH113  # an archive
    for name in names:
        with suppress(OSError):
            if ENTRY_POINTS.encode() in Path(place, name, "entry_points.txt").read_bytes():
                return True
    return False


@cache
def _entry_points(path: tuple[str, ...]) -> dict[Installed, list[Path]]:
    """Each with where it is declared and where its code is, unless Python's own packages hold that."""
    if not any(map(_may_declare_any, path)):
        return {}
    import sysconfig
    from importlib.metadata import entry_points

    found = {}
    for entry in entry_points(group=ENTRY_POINTS):
        module, declared = entry.value.partition(":")[0].strip(), entry.dist and entry.dist.locate_file("")
        own = [real(Path(sysconfig.get_path(name))) for name in ("purelib", "platlib")]
        places = map(real, [Path(str(declared)) / entry.name, *_places_of(module)])
        found[Installed(entry.name, entry.value)] = [each for each in places if not any(map(each.is_relative_to, own))]
    return dict(sorted(found.items()))


def installed_plugins(trust: Trust) -> dict[Installed, bool]:
    """Each with whether it may load. One that lies in the workspace, as after `pip install -e`, needs trust."""
    return {
        each: trust.is_granted or not any(map(trust.holds, places))
        for each, places in _entry_points(tuple(sys.path)).items()
    }


def load_plugins(origins: Sequence[PluginOrigin]) -> Loaded:
    plugins: list[Plugin] = []
    problems = []
    for origin in origins:
        try:
            with PrintingAside():
                held = (getattr(value, "_plugin", None) for value in origin.values())
                found = [each for each in held if isinstance(each, Plugin)]
        except (Exception, SystemExit) as error:
            problems.append(f"the plug-in {origin.name} was not loaded: {cause_of(error)}")
            continue
        for plugin in found:
            plugin.origin = origin
        plugins += found
        problems += [] if found else [f"the plug-in {origin.name} has no `Dialect`"]
    return Loaded(tuple(origins), tuple(dict.fromkeys(plugins)), tuple(problems))
