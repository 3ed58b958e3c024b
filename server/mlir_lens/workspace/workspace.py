"""The one way from a path to its settings, trust, project and context."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.checks.run_lines import BAD_PIPELINE
from mlir_lens.ir.plugins import PluginFault
from mlir_lens.project import ChosenRelease, Origin, Project
from mlir_lens.project.plugins import installed_plugins
from mlir_lens.project.stamps import Stamp, stamp_of
from mlir_lens.settings import Settings, SettingsError, places_for, read_settings
from mlir_lens.targets import Chip, UnknownChip, chip_named
from mlir_lens.text.diagnostics import Severity
from mlir_lens.trust import Trust, real
from mlir_lens.workspace.file import Configuration, File


class Preferences(NamedTuple):
    """What the user has said for all files, by a flag or in the editor. It goes before `mlir-lens.toml`."""

    forced_chip: Chip | None = None
    """It goes before a module's own target too."""
    target: str | None = None
    ignored: frozenset[str] = frozenset()
    release: ChosenRelease | None = None


def release_in_settings(settings: Settings) -> ChosenRelease | None:
    return ChosenRelease(settings.release, Origin.TOML, settings.file) if settings.release else None


class Listener:
    """Whoever shows a workspace to the user. This one shows nothing."""

    def tell(self, severity: Severity, message: str) -> None:
        """Of faulty settings, a part of a project that could not be loaded, or a plug-in that has failed."""

    def withheld(self, programs: Sequence[str], settings_file: Path) -> None:
        """They are not run, for lack of trust."""


def _has_its_own_mlir_opt(settings: Settings) -> bool:
    """A fork of LLVM has passes that we cannot know."""
    program = Path(settings.compiler.opt or "")
    return program.name.startswith("mlir-opt") and program.name != settings.compiler.opt


class Workspace:
    def __init__(self, listener: Listener | None = None, *, trusts_everything: bool = False) -> None:
        self.listener = listener or Listener()
        self.trusts_everything = trusts_everything
        self.trusts_folders = False
        """Whether the programs that the files in `folders` name may run. With no folders, that holds for any file."""
        self.folders: tuple[Path, ...] = ()
        self.preferences = Preferences()
        self.faults: set[str] = set()
        """Those of settings, which are told once."""
        self.projects: dict[Path, Project] = {}
        """By settings file."""
        self._bare_projects: dict[object, Project] = {}
        """Of the files with no settings, by the installed plug-ins that may load."""
        self._settings: dict[Path, tuple[Stamp, Settings]] = {}

    def __getstate__(self) -> object:
        """A copy in another process loads the projects again, from the cache, and repeats nothing."""
        return vars(self) | {"projects": {}, "_bare_projects": {}, "listener": Listener()}

    def open(self, path: Path | None, name: str, text: str) -> File:
        """It waits for the project. Messages call the file `name`, and without a path it has no settings."""
        configuration = self.configuration(path)
        return File(path, name, text, configuration, self.project(configuration))

    def configuration(self, path: Path | None) -> Configuration:
        """For a file, which need not exist. A settings file is read again only when it has changed."""
        try:
            settings, is_guess = self._settings_for(path) if path else Settings(), False
        except SettingsError as error:
            settings, is_guess = Settings(), True
            self._note_fault(str(error))
        chips = ChipChoice(self.preferences.forced_chip, self._default_chip(settings))
        folder, root = path and path.parent, settings.file and settings.file.parent
        ignored = self.preferences.ignored or settings.ignored
        if _has_its_own_mlir_opt(settings):
            ignored |= {BAD_PIPELINE}
        return Configuration(
            settings,
            is_guess,
            chips,
            ignored,
            self._trust(folder, root),
            self._trust(root, folder),
            self.preferences.release or release_in_settings(settings),
        )

    def _settings_for(self, path: Path) -> Settings:
        if (file := next(filter(os.path.isfile, places_for(path)), None)) is None:
            return Settings()
        stamp = stamp_of(file)
        if file not in self._settings or self._settings[file][0] != stamp:
            self._settings[file] = stamp, read_settings(file)
        return self._settings[file][1]

    def _default_chip(self, settings: Settings) -> Chip | None:
        name = self.preferences.target or settings.target
        try:
            return chip_named(name) if name else None
        except UnknownChip as error:
            self._note_fault(str(error) if self.preferences.target else f"{settings.file}: {error}")
            return None

    def _note_fault(self, message: str) -> None:
        if message not in self.faults:
            self.faults.add(message)
            self.listener.tell(Severity.ERROR, message)

    def _trust(self, folder: Path | None, other: Path | None) -> Trust:
        """The one decision on whether what a file in `folder` names may run. An unsaved file has no folder."""
        is_granted = self.trusts_everything or (self.trusts_folders and self._covers(folder))
        return Trust(is_granted, (*self.folders, *filter(None, (folder, other))))

    def _covers(self, folder: Path | None) -> bool:
        return not folder or not self.folders or any(real(folder).is_relative_to(real(each)) for each in self.folders)

    def project(self, configuration: Configuration) -> Project:
        """It is loaded when it is first asked for."""
        if (file := configuration.settings.file) is None:
            return self._bare_project(configuration)
        if file not in self.projects:
            self.adopt(file, self.loader(configuration)())
        return self.projects[file]

    def _bare_project(self, configuration: Configuration) -> Project:
        if not (installed := installed_plugins(configuration.trust)):
            return Project()
        key = tuple(installed.items())
        if key not in self._bare_projects:
            project = self._bare_projects[key] = self.loader(
                configuration._replace(project_trust=configuration.trust)
            )()
            self._introduce(project, Project())
        return self._bare_projects[key]

    def loader(self, configuration: Configuration) -> Callable[[], Project]:
        """Any thread may call the result, which may take seconds. What it gives is for `adopt`."""
        from mlir_lens.project.loading import load_project  # most files have no settings, and start-up time counts

        settings, named = configuration.settings, configuration.release.number if configuration.release else None
        earlier = self.projects.get(settings.file) if settings.file else None
        return partial(load_project, settings, configuration.project_trust, named, earlier)

    def adopt(self, settings_file: Path, project: Project) -> None:
        """The listener hears only of the problems that the project before it did not have."""
        earlier, self.projects[settings_file] = self.projects.get(settings_file) or Project(), project
        self._introduce(project, earlier)
        if project.withheld and project.withheld != earlier.withheld:
            self.listener.withheld(project.withheld, settings_file)

    def _introduce(self, project: Project, earlier: Project) -> None:
        for problem in dict.fromkeys(project.problems):
            if problem not in earlier.problems:
                self.listener.tell(Severity.WARNING, problem)
        for plugin in project.context.plugins:
            plugin.on_fault = self.tell_plugin_fault

    def tell_plugin_fault(self, fault: PluginFault) -> None:
        self.listener.tell(Severity.WARNING, fault.message)
