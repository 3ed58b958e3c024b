"""What a live workspace tells whoever shows its open files. Every call is made on the working thread."""

from typing import Generic, TypeVar

from mlir_lens.workspace.open_file import OpenFile
from mlir_lens.workspace.workspace import Listener

ShownFile = TypeVar("ShownFile", bound=OpenFile)


class Editor(Listener, Generic[ShownFile]):
    def reading(self, file: ShownFile | None) -> None:
        """Before each slice of work on a file's errors, and with None when there is no such work."""

    def show_diagnostics(self, file: ShownFile) -> None:
        """Those that it has as `shown`, its compiler's and its run's."""

    def dialects_loaded(self) -> None:
        """From now on, a new `.td` file may call for `refresh`."""

    def dialects_changed(self) -> None:
        """Those of a file that has been shown."""

    def release_changed(self, file: ShownFile) -> None:
        """Or the reason for it."""

    def targets_changed(self) -> None:
        """In a settings file."""

    def test_results_changed(self) -> None:
        """The `test_summaries` of some file."""
