"""Options that several commands share."""

import argparse
import sys
from pathlib import Path

from mlir_lens.cli.reporting import InputError
from mlir_lens.passes.lowering import ChipChoice
from mlir_lens.project import Project
from mlir_lens.settings import FILE_NAME, Settings, SettingsError, settings_for
from mlir_lens.targets import Chip, UnknownChip, chip_named
from mlir_lens.trust import Trust

_latest: dict[Settings, Project] = {}
"""A worker process gets new `Projects` with each file, and takes over the context from here."""


class Projects:
    """What one run of a command knows about the projects of its files."""

    def __init__(self, is_trusted: bool = False) -> None:
        self.is_trusted = is_trusted
        self.folders: tuple[Path, ...] = ()
        self.has_faulty_settings = False
        self.loaded: dict[Settings, Project] = {}
        self.said: set[str] = set()

    def __getstate__(self) -> object:
        """A worker process loads them again, from the cache, and repeats nothing."""
        return vars(self) | {"loaded": {}}

    def say(self, message: str) -> None:
        if message not in self.said:
            self.said.add(message)
            print(message, file=sys.stderr)


def add_trust(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--trust",
        dest="projects",
        action="store_const",
        const=Projects(is_trusted=True),
        default=Projects(),
        help=f"run the programs that {FILE_NAME} names or the workspace holds, and use any path that a file names",
    )


def settings_or_defaults(path: str, projects: Projects) -> Settings:
    try:
        return settings_for(Path(path))
    except SettingsError as error:
        projects.has_faulty_settings = True
        projects.say(f"error: {error}")
        return Settings()


def project_for(path: str, projects: Projects) -> Project:
    """That of the nearest settings file. What cannot be loaded is said once, and the rest goes on."""
    if (settings := settings_or_defaults(path, projects)).file is None:
        return Project()
    if settings not in projects.loaded:
        from mlir_lens.project.loading import load_project  # most files have no settings, and start-up time counts

        project = projects.loaded[settings] = load_project(settings, trust_for(path, projects), _latest.get(settings))
        _latest[settings] = project
        for problem in project.problems:
            projects.say(f"warning: {problem}")
        if project.withheld:
            projects.say(f"note: {settings.file} names {' and '.join(project.withheld)}, which only --trust will run")
    return projects.loaded[settings]


def trust_for(path: str, projects: Projects) -> Trust:
    """The workspace is the file's folder, its project's, and those that the command was given."""
    files = filter(None, [Path(path), settings_or_defaults(path, projects).file])
    return Trust(projects.is_trusted, (*projects.folders, *(file.parent for file in files)))


def _chip(name: str) -> Chip:
    try:
        return chip_named(name)
    except UnknownChip as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_target(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--target", type=_chip, metavar="CHIP", help="such as sm_90 or gfx942; overrides the module's own"
    )


def chips_for(path: str, forced: Chip | None, settings: Settings | None = None) -> ChipChoice:
    """Unless the settings are given, faulty ones stop the command."""
    try:
        name = (settings or settings_for(Path(path))).target
        return ChipChoice(forced, chip_named(name) if name else None)
    except SettingsError as error:
        raise InputError(f"error: {error}", status=2) from None
    except UnknownChip as error:
        raise InputError(f"error: {FILE_NAME}: {error}", status=2) from None
