"""A project's settings: the nearest `mlir-lens.toml`."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

FILE_NAME = "mlir-lens.toml"


class SettingsError(Exception):
    """The message names the file and the cause."""


@dataclass(frozen=True)
class Settings:
    target: str | None = None
    """The chip, where a `gpu.module` names none."""
    ignored: frozenset[str] = frozenset()
    """The codes of the warnings and hints that are not shown."""


def _ignored(file: Path, warnings: object) -> frozenset[str]:
    if not isinstance(warnings, dict):
        raise SettingsError(f"{file}: 'warnings' must be a table")
    if unknown := warnings.keys() - {"ignore"}:
        raise SettingsError(f"{file}: unknown setting 'warnings.{min(unknown)}'")
    codes = warnings.get("ignore", [])
    if not isinstance(codes, list) or not all(isinstance(code, str) for code in codes):
        raise SettingsError(f"{file}: 'warnings.ignore' must be a list of codes, such as [\"undefined-lane\"]")
    return frozenset(codes)


def settings_for(path: Path) -> Settings:
    """Those that apply to the file at `path`, which need not exist."""
    candidates = (folder / FILE_NAME for folder in path.absolute().parents)
    if (file := next((candidate for candidate in candidates if candidate.is_file()), None)) is None:
        return Settings()
    try:
        table = tomllib.loads(file.read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise SettingsError(f"{file}: {error}") from None
    if unknown := table.keys() - {"target", "warnings"}:
        raise SettingsError(f"{file}: unknown setting '{min(unknown)}'")
    if not isinstance(target := table.get("target"), str | None):
        raise SettingsError(f"{file}: 'target' must be the name of a chip, such as \"sm_90\"")
    return Settings(target, _ignored(file, table.get("warnings", {})))
