"""Puts the compiled modules into a wheel, where there is a C compiler.

`MLIR_LENS_COMPILE=0` leaves them out, and `MLIR_LENS_COMPILE=1` fails rather than do that.
"""

import os
import runpy
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_native = runpy.run_path(str(Path(__file__).with_name("native.py")))
_COMPILER = ["mypy>=2.5,<2.6", "setuptools>=65"]


def _is_wanted() -> bool:
    choice = os.environ.get("MLIR_LENS_COMPILE")
    return choice == "1" or (choice != "0" and bool(_native["has_compiler"]()))


class CompilingHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        return _COMPILER if _is_wanted() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" or not _is_wanted():
            return
        self._scratch = TemporaryDirectory()  # it lasts until the wheel is written
        folder = Path(self._scratch.name)
        try:
            modules = _native["compile_into"](folder)
        except CalledProcessError:
            if os.environ.get("MLIR_LENS_COMPILE") == "1":
                raise
            self.app.display_warning("mlir-lens could not be compiled, and will run as plain Python")
            return
        build_data["force_include"].update({str(each): each.relative_to(folder).as_posix() for each in modules})
        build_data["infer_tag"], build_data["pure_python"] = True, False
