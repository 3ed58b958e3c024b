"""Files with their settings, projects and trust, for the command line, the Python API and the server alike."""

from mlir_lens.project import ChosenRelease, Origin
from mlir_lens.workspace.file import File
from mlir_lens.workspace.workspace import Listener, Preferences, Workspace

__all__ = ["ChosenRelease", "File", "Listener", "Origin", "Preferences", "Workspace"]
