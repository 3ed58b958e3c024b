"""Builds what users install on this platform: `python -m tools.dist [PYTHON...]`.

`dist/` gets a compiled wheel for each of those Pythons, and one .vsix that holds the compiled modules of them all.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

_ROOT = Path(__file__).resolve().parent.parent
_MACHINES = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64", "arm64": "arm64"}


def _vscode_target() -> str:
    is_alpine = sys.platform == "linux" and platform.libc_ver()[0] != "glibc"
    return f"{'alpine' if is_alpine else sys.platform}-{_MACHINES[platform.machine().lower()]}"


def _wheel(python: str, folder: Path) -> Path:
    with TemporaryDirectory() as scratch:
        command = [python, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, str(_ROOT)]
        subprocess.run(command, env={**os.environ, "MLIR_LENS_COMPILE": "1"}, check=True)
        (wheel,) = Path(scratch).iterdir()
        return Path(shutil.copy(wheel, folder))


def main(pythons: list[str]) -> None:
    folder, target = _ROOT / "dist", _vscode_target()
    folder.mkdir(exist_ok=True)
    wheels = [_wheel(python, folder) for python in pythons]
    package = ["run", "package", "--", "--target", target, "--out", str(folder / f"mlir-lens-{target}.vsix")]
    environment = {**os.environ, "MLIR_LENS_WHEELS": os.pathsep.join(map(str, wheels))}
    subprocess.run(
        [shutil.which("npm") or "npm", *package], cwd=_ROOT / "vscode-extension", env=environment, check=True
    )


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
