"""A project's own dialects and compiler: loading them off the working thread, and the run on save."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from lsprotocol import types

from mlir_lens.lsp import diagnostics
from mlir_lens.lsp.open_file import OpenFile
from mlir_lens.lsp.server import Server, path_of
from mlir_lens.process import Runner
from mlir_lens.project import Project
from mlir_lens.project.stamps import Stamp, stamp_of
from mlir_lens.settings import FILE_NAME, Settings, SettingsError, settings_for
from mlir_lens.text.diagnostics import Diagnostic

_WATCHED = ("**/*.td", f"**/{FILE_NAME}", "**/tablegen_compile_commands.yml")
_SECONDS_BETWEEN_LOOKS = 1.0
"""Not every client reports changes to files, and none does so outside the workspace."""
_LONGEST_WAIT = 10.0
"""For a file's dialects, in seconds. After that it is read without them, until they come."""


def _after(seconds: float, server: Server, task: Callable[[], None]) -> None:
    timer = threading.Timer(seconds, server.post, [task])
    timer.daemon = True
    timer.start()


def _settings_stamps(path: Path) -> dict[Path, Stamp]:
    """Of every place at which a settings file for `path` may be."""
    return {folder / FILE_NAME: stamp_of(folder / FILE_NAME) for folder in path.parents}


class _Home:
    """The project of one settings file."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.project: Project | None = None
        self.is_loading = False
        self.is_outdated = False
        """Whether something has changed since the present loading began."""


class _Projects:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._homes: dict[Path, _Home] = {}
        self._home_of: WeakKeyDictionary[OpenFile, _Home] = WeakKeyDictionary()
        self._stamps: dict[Path, Stamp] = {}
        self._runners: WeakKeyDictionary[OpenFile, Runner] = WeakKeyDictionary()
        self._is_looking = self._is_watching = False

    def opened(self, file: OpenFile) -> None:
        self._settle(file)
        if (home := self._home_of.get(file)) and home.project is None:
            file.awaits_dialects = True
            _after(_LONGEST_WAIT, self._server, partial(setattr, file, "awaits_dialects", False))
        if self._stamps and not self._is_looking:
            self._is_looking = True
            self._look_later()

    def _settle(self, file: OpenFile, *, reloads: bool = True) -> None:
        """Give it the project of its nearest settings file. While that file is faulty, it keeps the one it has."""
        if (path := path_of(file.uri)) is None:
            return
        self._stamps |= _settings_stamps(path)
        try:
            settings = settings_for(path)
        except SettingsError as error:
            self._server.complain(str(error))
            return
        if settings.file is None:
            self._home_of.pop(file, None)
            self._give(file, Project())
            return
        home = self._home_of[file] = self._homes.setdefault(settings.file, _Home(settings))
        if home.project:
            self._give(file, home.project)
        if home.settings != settings or (reloads and not home.is_loading):
            home.settings = settings
            self._load(home)

    def refresh(self) -> None:
        """Look at all the settings and `.td` files again."""
        self._stamps.clear()
        targets = self._targets()
        for file in self._server.files.values():
            self._settle(file, reloads=False)
            self._server.apply_settings(file)
        in_use = {self._home_of.get(file) for file in self._server.files.values()}
        self._homes = {path: home for path, home in self._homes.items() if home in in_use}
        for home in self._homes.values():
            self._load(home)
        if self._targets() != targets and self._server.client_supports("workspace.code_lens.refresh_support"):
            self._server.workspace_code_lens_refresh(None)

    def _targets(self) -> dict[Path, str]:
        return {path: home.settings.target for path, home in self._homes.items() if home.settings.target}

    def _look_later(self) -> None:
        def look() -> None:
            stamps = dict(self._stamps)
            projects = [home.project for home in self._homes.values() if home.project and not home.is_loading]
            self._server.in_background(partial(has_changed, stamps, projects), looked)

        def has_changed(stamps: dict[Path, Stamp], projects: list[Project]) -> bool:
            return any(project.is_stale for project in (Project(stamps=stamps), *projects))

        def looked(is_changed: bool) -> None:
            self._look_later()
            if is_changed:
                self.refresh()

        _after(_SECONDS_BETWEEN_LOOKS, self._server, look)

    def _ask_to_watch(self) -> None:
        """Only the client can tell us of a file in a new folder that a glob matches."""
        self._is_watching = True
        if self._server.client_supports("workspace.did_change_watched_files.dynamic_registration"):
            options = types.DidChangeWatchedFilesRegistrationOptions(list(map(types.FileSystemWatcher, _WATCHED)))
            watch = types.Registration("projects", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self._server.client_register_capability(types.RegistrationParams([watch]))

    def _load(self, home: _Home) -> None:
        from mlir_lens.project.loading import load_project  # most files have no settings, and start-up time counts

        home.is_outdated = home.is_loading
        if not home.is_loading:
            assert home.settings.file
            home.is_loading = True
            work = partial(load_project, home.settings, self._server.trust_in(home.settings.file.parent), home.project)
            loading = self._server.in_background(work, partial(self._loaded, home))
            loading.add_done_callback(lambda _: self._ended(home))

    def _loaded(self, home: _Home, project: Project) -> None:
        earlier, home.project = home.project or Project(), project
        if project.stamps and not self._is_watching:
            self._ask_to_watch()
        for problem in (each for each in project.problems if each not in earlier.problems):
            self._show(types.MessageType.Warning, problem)
        if project.withheld and project.withheld != earlier.withheld:
            names = " and ".join(project.withheld)
            self._show(types.MessageType.Info, f"{names} will not run: {home.settings.file} is in no trusted workspace")
        for file in self._server.files.values():
            if self._home_of.get(file) is home:
                self._give(file, project)

    def _ended(self, home: _Home) -> None:
        home.is_loading = False
        if home.is_outdated:
            self._load(home)

    def _show(self, kind: types.MessageType, message: str) -> None:
        self._server.window_show_message(types.ShowMessageParams(kind, f"mlir-lens: {message}"))

    def _give(self, file: OpenFile, project: Project) -> None:
        server, was_shown, earlier = self._server, file.is_published, file.project
        file.join(project)
        if project.compiler != earlier.compiler:
            self._report(file, [])
        if file.awaits_compiler:
            self.compile(file)
        if was_shown and project.context is not earlier.context:
            if server.client_supports("workspace.semantic_tokens.refresh_support"):
                server.workspace_semantic_tokens_refresh(None)
            if server.client_supports("workspace.inlay_hint.refresh_support"):
                server.workspace_inlay_hint_refresh(None)

    def compile(self, file: OpenFile) -> None:
        """A run that is still going on is ended, and the result for a text that has changed since is dropped."""
        if earlier := self._runners.pop(file, None):
            earlier.cancel()
        home = self._home_of.get(file)
        file.awaits_compiler = home is not None and home.project is None
        if (compiler := file.project.compiler) is None:
            return
        version, runner = file.version, self._runners.setdefault(file, Runner())

        def finished(found: list[Diagnostic]) -> None:
            if self._runners.get(file) is runner and file.version == version:
                self._report(file, found)

        self._server.in_background(partial(compiler.check, file.document.text, runner), finished)

    def _report(self, file: OpenFile, found: list[Diagnostic]) -> None:
        is_news, file.compiler_diagnostics = found != file.compiler_diagnostics, found
        if is_news and file.is_published and self._server.files.get(file.uri) is file:
            self._server.text_document_publish_diagnostics(diagnostics.published(file))

    def stop(self) -> None:
        for runner in self._runners.values():
            runner.cancel()


def register(server: Server) -> None:
    projects = _Projects(server)
    server.on_open.append(projects.opened)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_watched_files(params: types.DidChangeWatchedFilesParams) -> None:
        projects.refresh()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if file := server.files.get(params.text_document.uri):
            projects.compile(file)

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        projects.stop()
