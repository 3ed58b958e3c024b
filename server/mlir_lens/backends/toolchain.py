"""Finds the optional programs and libraries. Nothing is remembered, so one installed meanwhile is found."""

import importlib
import importlib.util
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

_CUDA_VARIABLES = ("CUDA_ROOT", "CUDA_HOME", "CUDA_PATH")
_ROCM_VARIABLES = ("ROCM_PATH", "ROCM_ROOT", "ROCM_HOME")
_USUAL_ROCM = "/opt/rocm"


def has_llvmlite() -> bool:
    importlib.invalidate_caches()
    return importlib.util.find_spec("llvmlite") is not None


def _roots(toolkit: str, variables: Iterable[str]) -> Iterator[Path]:
    return map(Path, filter(None, [toolkit, *map(os.environ.get, variables)]))


def _cuda_roots(toolkit: str) -> list[Path]:
    """The extra's comes before that of the environment."""
    packages = (Path(folder, "nvidia", "cuda_nvcc") for folder in sys.path if folder)
    return [*_roots(toolkit, ()), *packages, *_roots("", _CUDA_VARIABLES)]


def _search_path() -> list[str]:
    """An empty entry would mean the working folder, which in an editor is somebody's project."""
    return list(filter(None, os.get_exec_path()))


def _program(name: str, folders: Iterable[Path]) -> str | None:
    return shutil.which(name, path=os.pathsep.join([*map(str, folders), *_search_path()]))


def ptxas(toolkit: str = "") -> str | None:
    return _program("ptxas", (root / "bin" for root in _cuda_roots(toolkit)))


def libdevice(toolkit: str = "") -> str | None:
    paths = (root / "nvvm" / "libdevice" / "libdevice.10.bc" for root in _cuda_roots(toolkit))
    return next((str(path) for path in paths if path.is_file()), None)


def _rocm_roots(toolkit: str) -> list[Path]:
    return [*_roots(toolkit, _ROCM_VARIABLES), Path(_USUAL_ROCM)]


def lld(toolkit: str = "") -> str | None:
    """ROCm's, else `ld.lld`, else the newest that is named like `ld.lld-22`."""
    paths = (path for folder in _search_path() for path in Path(folder).glob("ld.lld-*"))
    versioned = {int(found[1]): str(path) for path in paths if (found := re.fullmatch(r"ld\.lld-([0-9]+)", path.name))}
    plain = _program("ld.lld", (root / "llvm" / "bin" for root in _rocm_roots(toolkit)))
    return plain or (versioned[max(versioned)] if versioned else None)


def rocm_libraries(toolkit: str = "") -> list[str]:
    """OCML and OCKL, or neither."""
    folders = [root / "amdgcn" / "bitcode" for root in _rocm_roots(toolkit)]
    folders += sorted(Path("/usr/lib").glob("llvm-*/lib/clang/*/amdgcn/bitcode"), reverse=True)
    pairs = ([folder / "ocml.bc", folder / "ockl.bc"] for folder in folders)
    return next(([str(path) for path in pair] for pair in pairs if all(map(Path.is_file, pair))), [])
