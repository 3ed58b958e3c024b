"""A project's settings: the nearest `mlir-lens.toml`."""

import os
from dataclasses import dataclass
from pathlib import Path

from mlir_lens import releases

FILE_NAME = "mlir-lens.toml"


class SettingsError(Exception):
    """The message names the file and the cause."""


@dataclass(frozen=True)
class DialectSettings:
    """Paths are as written, and start at the settings file's folder."""

    tablegen: tuple[str, ...] | None = None
    """Globs. Without them, the files are those of `compile_commands`."""
    include: tuple[str, ...] = ()
    compile_commands: str | None = None
    tblgen: str | None = None
    plugins: tuple[str, ...] = ()
    """Python files."""


@dataclass(frozen=True)
class CompilerSettings:
    opt: str | None = None
    timeout: float = 30
    """In seconds."""


@dataclass(frozen=True)
class Settings:
    target: str | None = None
    """The chip, where a `gpu.module` names none."""
    ignored: frozenset[str] = frozenset()
    """The codes of the warnings and hints that are not shown."""
    dialects: DialectSettings = DialectSettings()
    compiler: CompilerSettings = CompilerSettings()
    file: Path | None = None
    release: int | None = None


def _section(file: Path, name: str, table: object, *keys: str) -> dict[str, object]:
    if not isinstance(table, dict):
        raise SettingsError(f"{file}: '{name}' must be a table")
    if unknown := table.keys() - keys:
        raise SettingsError(f"{file}: unknown setting '{name}.{min(unknown)}'")
    return table


def _path(file: Path, name: str, value: object) -> str | None:
    if value is None or (isinstance(value, str) and value and "\0" not in value):
        return value
    raise SettingsError(f"{file}: '{name}' must be a path")


def _paths(file: Path, name: str, value: object) -> tuple[str, ...]:
    if isinstance(value, list) and all(isinstance(each, str) and each and "\0" not in each for each in value):
        return tuple(value)
    raise SettingsError(f"{file}: '{name}' must be a list of paths")


def _dialects(file: Path, section: object) -> DialectSettings:
    table = _section(file, "dialects", section, "tablegen", "include", "compile_commands", "tblgen", "plugins")
    return DialectSettings(
        _paths(file, "dialects.tablegen", table["tablegen"]) if "tablegen" in table else None,
        _paths(file, "dialects.include", table.get("include", [])),
        _path(file, "dialects.compile_commands", table.get("compile_commands")),
        _path(file, "dialects.tblgen", table.get("tblgen")),
        _paths(file, "dialects.plugins", table.get("plugins", [])),
    )


def _compiler(file: Path, section: object) -> CompilerSettings:
    table = _section(file, "compiler", section, "opt", "timeout")
    timeout = table.get("timeout", CompilerSettings.timeout)
    if not isinstance(timeout, int | float) or not 0 < timeout <= 3600:
        raise SettingsError(f"{file}: 'compiler.timeout' must be a number of seconds, up to 3600")
    return CompilerSettings(_path(file, "compiler.opt", table.get("opt")), timeout)


def _ignored(file: Path, warnings: object) -> frozenset[str]:
    codes = _section(file, "warnings", warnings, "ignore").get("ignore", [])
    if not isinstance(codes, list) or not all(isinstance(code, str) for code in codes):
        raise SettingsError(f"{file}: 'warnings.ignore' must be a list of codes, such as [\"undefined-lane\"]")
    return frozenset(codes)


def release_in(value: object, setting: str) -> int | None:
    """From a number or a name. `setting` is what the error calls it."""
    if value is not None and str(value) not in releases.BY_NAME:
        first, *_, last = releases.NUMBERED
        raise SettingsError(f'{setting} must be a release from {first} to {last}, or "trunk"')
    return releases.BY_NAME.get(str(value))


def places_for(path: Path) -> list[Path]:
    """Where the settings for the file at `path` may be, the nearest first."""
    whole = Path(os.path.realpath(path.parent), path.name) if ".." in path.parts else path.absolute()
    return [folder / FILE_NAME for folder in whole.parents]


def read_settings(file: Path) -> Settings:
    import tomllib  # most files have no settings, and start-up time counts

    try:
        table = tomllib.loads(file.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise SettingsError(f"{file}: {error}") from None
    if unknown := table.keys() - {"mlir", "target", "warnings", "dialects", "compiler"}:
        raise SettingsError(f"{file}: unknown setting '{min(unknown)}'")
    if not isinstance(target := table.get("target"), str | None):
        raise SettingsError(f"{file}: 'target' must be the name of a chip, such as \"sm_90\"")
    dialects, compiler = _dialects(file, table.get("dialects", {})), _compiler(file, table.get("compiler", {}))
    release = release_in(table.get("mlir"), f"{file}: 'mlir'")
    return Settings(target, _ignored(file, table.get("warnings", {})), dialects, compiler, file, release)
