"""A workspace whose files are being edited. Nothing here waits: slow work is done in slices, threads or workers."""

import logging
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from mlir_lens.document import Document
from mlir_lens.document.overruling import Overruled
from mlir_lens.ide import Refused
from mlir_lens.ir.plugins import PluginFault
from mlir_lens.process import ProcessError, Runner
from mlir_lens.project import Project
from mlir_lens.workspace.editor import Editor, ShownFile
from mlir_lens.workspace.file import Configuration
from mlir_lens.workspace.live_tests import LiveTests
from mlir_lens.workspace.projects import ProjectWatcher
from mlir_lens.workspace.read_ahead import reading_ahead
from mlir_lens.workspace.scheduling import Scheduler, Superseded, stoppable
from mlir_lens.workspace.workers.pool import Pool, Work
from mlir_lens.workspace.workspace import Preferences, Workspace, release_in_settings

if TYPE_CHECKING:  # the backends take long to import
    from mlir_lens.backends.compilation import Job
    from mlir_lens.backends.results import BackendError, Compiled
    from mlir_lens.project.compiler import Verdict

_log = logging.getLogger(__name__)

_Done = TypeVar("_Done")
_Answer = TypeVar("_Answer")

LONGEST_COPIED_UNASKED = 1_000_000
"""In characters. For a longer file, a worker's copy is not worth what nobody has asked for."""
_LONGEST_WAIT = 10.0
"""For a file's dialects, in seconds. After that it is read without them, until they come."""


class LiveWorkspace(Workspace, Generic[ShownFile]):
    def __init__(self, editor: Editor[ShownFile], *, trusts_everything: bool = False) -> None:
        super().__init__(editor, trusts_everything=trusts_everything)
        self.scheduler = Scheduler()
        self.files: dict[str, ShownFile] = {}
        """By URI. The last is the first to be analysed."""
        self._editor = editor
        self._watcher = ProjectWatcher(self, self.scheduler, self._loaded, self.refresh)
        self._pool = Pool()
        self.tests = LiveTests(self, editor.test_results_changed)

    def add(self, file: ShownFile) -> None:
        self.close(file.uri)
        self.files[file.uri] = file
        self._settle(file)
        self._watcher.want(file.configuration)
        if self._lacks_project(file):
            file.awaits_dialects = True
            self.scheduler.later(_LONGEST_WAIT, partial(setattr, file, "awaits_dialects", False))

    def touch(self, uri: str) -> ShownFile:
        """It becomes the first to be analysed."""
        self.files[uri] = self.files.pop(uri)
        return self.files[uri]

    def close(self, uri: str) -> None:
        if file := self.files.pop(uri, None):
            file.close()

    def shut_down(self) -> None:
        for uri in list(self.files):
            self.close(uri)
        self.refresh()
        self._pool.close()

    # Settings and projects

    def prefer(self, preferences: Preferences) -> None:
        earlier, self.preferences = self.preferences, preferences
        self.faults.clear()
        for file in self.files.values():
            self.configure(file)
        if preferences.release != earlier.release:
            self.refresh()

    def configure(self, file: ShownFile) -> Configuration:
        """By the settings as they are now."""
        file.configure(self.configuration(file.path))
        return file.configuration

    def refresh(self) -> None:
        """Look at all the settings and `.td` files again."""
        files = self.files.values()
        targets = [file.project_configuration.settings.target for file in files]
        self._watcher.forget_places()
        for file in files:
            self._settle(file)
        self._watcher.want_only(file.project_configuration for file in files)
        if targets != [file.project_configuration.settings.target for file in files]:
            self._editor.targets_changed()

    def _settle(self, file: ShownFile) -> None:
        """Give it the project of its nearest settings file. While that file is faulty, it keeps the one it has."""
        if file.path:
            self._watcher.watch(file.path)
        configuration = self.configure(file)
        if configuration.is_guess:
            in_file = release_in_settings(file.project_configuration.settings)
            file.project_configuration = file.project_configuration._replace(release=configuration.release or in_file)
        else:
            file.project_configuration = configuration
        if file.announced_release and not file.release and file.project_configuration.settings.file:
            return  # its project is being loaded again, and its programs may then tell a release
        if not self._lacks_project(file):
            self._give(file, self.project(file.project_configuration))
        elif file.context is not file.document.context:
            awaits_dialects = file.awaits_dialects
            self._give(file, file.project)
            file.awaits_dialects = awaits_dialects

    def tell_plugin_fault(self, fault: PluginFault) -> None:
        """That of a worker comes on the thread that has waited for it."""
        self.scheduler.post(partial(super().tell_plugin_fault, fault))

    def _lacks_project(self, file: ShownFile) -> bool:
        return file.project_configuration.settings.file not in (None, *self.projects)

    def _loaded(self, settings_file: Path) -> None:
        project = self.projects[settings_file]
        if project.stamps:
            self._editor.dialects_loaded()
        for file in self.files.values():
            if file.project_configuration.settings.file == settings_file:
                self._give(file, project)

    def _give(self, file: ShownFile, project: Project) -> None:
        was_shown, earlier, context = file.is_published, file.project, file.document.context
        file.join(project)
        if project.compiler != earlier.compiler:
            file.stop_compiler()
            was_judged = file.compiler_diagnostics or file.document.overruled
            file.compiler_diagnostics, file.document.overruled = [], Overruled()
            if was_judged:
                self.show(file)
            self._appeal(file)
            self.tests.want(file)
        if file.awaits_compiler:
            self.saved(file)
        if was_shown and file.document.context is not context:
            self._editor.dialects_changed()
        if file.release != file.announced_release:
            file.announced_release = file.release
            self._editor.release_changed(file)

    # Diagnostics

    def work(self, awaited: Collection[ShownFile] = ()) -> bool:
        """A slice of analysis of the file that was last touched. Returns whether there was any to do.

        The errors of all files come before the warnings of any. Requests wait for the `awaited` files, so their
        warnings come first, and for the one that was last touched even before the errors of others.
        """
        files = [file for file in self.files.values() if not file.awaits_dialects]
        file = next((file for file in reversed(files) if not file.is_published), None)
        self._editor.reading(file)
        unwarned = [each for each in reversed(files) if each.is_published and not each.is_warned]
        wanted = next((each for each in unwarned if each in awaited), None)
        if wanted and (file is None or wanted is files[-1]):
            file = wanted
        if (file := file or next(iter(unwarned), None)) is None:
            return False
        try:
            if file.is_published:
                self._work_on_warnings(file)
            elif not (self._read_ahead(file) or file.document.work()):
                file.is_published = True
                if file.update_shown() or not file.is_shown_ahead:
                    self._editor.show_diagnostics(file)
                self._appeal(file)
                self.tests.want(file)
        except BrokenPipeError:
            raise
        except Exception:
            _log.exception("analysing %s failed", file.uri)
            file.analysis_failed()
        return True

    def _read_ahead(self, file: ShownFile) -> bool:
        def show() -> None:
            file.is_shown_ahead = True
            file.update_shown()
            self._editor.show_diagnostics(file)

        if file.steps_ahead is None:
            file.steps_ahead = reading_ahead(file.document, show)
        return next(file.steps_ahead, False)

    def _work_on_warnings(self, file: ShownFile) -> None:
        if file.document.work_on_warnings():
            return
        file.is_warned = True
        if file.document.warnings_revision != file.shown_revision and file.update_shown():
            self._editor.show_diagnostics(file)
        self.configure(file)  # `mlir-lens.toml` may have changed

    def show(self, file: ShownFile) -> None:
        """Its diagnostics, unless they will be shown anyway once it is read."""
        file.is_shown_ahead = False
        if file.is_published and self.files.get(file.uri) is file:
            file.update_shown()
            self._editor.show_diagnostics(file)

    def saved(self, file: ShownFile) -> None:
        """The project's compiler runs. An earlier run is ended, and the result for a changed text is dropped."""
        file.stop_compiler()
        file.awaits_compiler = self._lacks_project(file)
        self.tests.want(file)  # the compiler may have been built anew
        if (compiler := file.project.compiler) is None:
            return
        version = file.version
        runner = file.compiler_run = Runner()

        def finished(verdict: "Verdict") -> None:
            if file.compiler_run is runner and file.version == version:
                self._take_from_compiler(file, verdict)

        self.scheduler.in_background(partial(compiler.check, file.document.text, runner), finished)

    def _appeal(self, file: ShownFile) -> None:
        """A file that has just been opened is saved text too, so its errors need not wait for a save to go."""
        if file.is_as_opened and file.is_published and not file.compiler_run and file.has_errors:
            self.saved(file)

    def _take_from_compiler(self, file: ShownFile, verdict: "Verdict") -> None:
        is_news, overruled = verdict.diagnostics != file.compiler_diagnostics, file.document.overruled
        may_differ = verdict.accepted != overruled.accepted and (file.has_errors or bool(overruled))
        file.compiler_diagnostics = verdict.diagnostics
        overruled.accept(verdict.accepted)
        file.is_shown_ahead = False
        if file.is_published and (is_news or may_differ) and (file.update_shown() or is_news):
            self._editor.show_diagnostics(file)

    # Answers that come later

    def in_a_worker(
        self,
        file: ShownFile,
        title: str,
        task: Callable[[Document], _Done],
        then: Callable[[_Done], _Answer | Future[_Answer]],
    ) -> Future[_Answer]:
        """`then` runs on the working thread. An edit of the file ends the work, and the request is refused."""
        work = Work(title, task, file.document, self.configure(file).trust, self._pool)

        def perform() -> _Done:
            try:
                return work.perform()
            except ProcessError as error:
                raise Refused(str(error)) from None

        def finish(done: _Done) -> _Answer | Future[_Answer]:
            if answer.done():
                raise Superseded
            return then(done)

        answer: Future[_Answer] = stoppable(self.scheduler.in_background(perform, finish), work.cancel)
        return file.until_changed(answer)

    def compile(
        self, file: ShownFile, slot: Hashable, job: "Job", then: "Callable[[Compiled | BackendError], _Answer]"
    ) -> _Answer | Future[_Answer]:
        """By LLVM or ptxas, under the file's trust."""
        return file.compilations.answer(self.scheduler, replace(job, trust=self.configure(file).trust), slot, then)
