"""Loads projects off the working thread, and notices when their files change."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from mlir_lens.project import Project
from mlir_lens.project.stamps import Stamp, have_changed, stamp_of
from mlir_lens.settings import places_for
from mlir_lens.workspace.file import Configuration
from mlir_lens.workspace.scheduling import Scheduler, Task
from mlir_lens.workspace.workspace import Workspace

_SECONDS_BETWEEN_LOOKS = 1.0
"""Not every editor reports changes to files, and none does so outside its folders."""


class ProjectWatcher:
    """A project goes by the path of its settings file."""

    def __init__(
        self, workspace: Workspace, scheduler: Scheduler, loaded: Callable[[Path], None], changed: Task
    ) -> None:
        self._workspace, self._scheduler = workspace, scheduler
        self._loaded, self._changed = loaded, changed
        self._wanted: dict[Path, Configuration] = {}
        self._loading: dict[Path, bool] = {}
        """For each: whether something has changed since its loading began."""
        self._stamps: dict[Path, Stamp] = {}
        self._is_looking = False

    def watch(self, path: Path) -> None:
        """Every place at which a settings file for `path` may be."""
        self._stamps |= {place: stamp_of(place) for place in places_for(path)}
        if not self._is_looking:
            self._is_looking = True
            self._scheduler.later(_SECONDS_BETWEEN_LOOKS, self._look)

    def forget_places(self) -> None:
        self._stamps.clear()

    def _look(self) -> None:
        def looked(is_changed: bool) -> None:
            self._scheduler.later(_SECONDS_BETWEEN_LOOKS, self._look)
            if is_changed:
                self._changed()

        projects = (project for file, project in self._workspace.projects.items() if file not in self._loading)
        stamps = [dict(self._stamps), *(project.stamps for project in projects)]
        self._scheduler.in_background(lambda: any(map(have_changed, stamps)), looked)

    def want(self, configuration: Configuration) -> None:
        """Its project is loaded, unless that is under way."""
        if file := configuration.settings.file:
            earlier, self._wanted[file] = self._wanted.get(file), configuration
            if file not in self._loading or earlier is None or earlier.settings != configuration.settings:
                self._load(file)

    def want_only(self, configurations: Iterable[Configuration]) -> None:
        """Their projects are loaded again, and the others dropped."""
        self._wanted = {each.settings.file: each for each in configurations if each.settings.file}
        for file in self._workspace.projects.keys() - self._wanted:
            del self._workspace.projects[file]
        for file in self._wanted:
            self._load(file)

    def _load(self, file: Path) -> None:
        is_under_way = self._loading[file] = file in self._loading
        if not is_under_way:
            work = self._workspace.loader(self._wanted[file])
            self._scheduler.in_background(work, partial(self._adopt, file)).add_done_callback(lambda _: self._end(file))

    def _adopt(self, file: Path, project: Project) -> None:
        if file in self._wanted:
            self._workspace.adopt(file, project)
            self._loaded(file)

    def _end(self, file: Path) -> None:
        if self._loading.pop(file) and file in self._wanted:
            self._load(file)
