"""Finds the optional programs and libraries. Nothing is remembered, so one installed meanwhile is found.

A `toolkit` is one that `Trust` has vouched for. What else is found depends on the trust in force.
"""

import importlib
import importlib.util
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from mlir_lens.trust import in_force, programs_in, real, versions_on_path

_CUDA_VARIABLES = ("CUDA_ROOT", "CUDA_HOME", "CUDA_PATH")
_ROCM_VARIABLES = ("ROCM_PATH", "ROCM_ROOT", "ROCM_HOME")
_USUAL_ROCM = "/opt/rocm"
_CUDA_WHEELS = ("nvidia/cuda_nvcc", "nvidia/cu13")
"""Where those of CUDA 12 and 13 unpack."""


def has_llvmlite() -> bool:
    importlib.invalidate_caches()
    return importlib.util.find_spec("llvmlite") is not None


def _roots(toolkit: str, variables: Iterable[str]) -> list[Path]:
    stated = [Path(value) for value in map(os.environ.get, variables) if value]
    return [Path(toolkit).absolute()] * bool(toolkit) + [root for root in stated if in_force().may_run(root / "bin")]


def _cuda_roots(toolkit: str) -> list[Path]:
    """A wheel beside our own code is as trusted as that, even in the workspace. `python -m` adds the current folder."""
    sites = [Path(folder) for folder in sys.path if Path(folder).is_absolute() and Path(folder) != real(Path())]
    return [*_roots(toolkit, _CUDA_VARIABLES), *(site / wheel for site in sites for wheel in _CUDA_WHEELS)]


def ptxas(toolkit: str = "") -> list[Path]:
    """All of them, since no one release knows every chip."""
    return [*programs_in((root / "bin" for root in _cuda_roots(toolkit)), "ptxas"), *in_force().programs("ptxas")]


def libdevice(toolkit: str = "") -> str | None:
    paths = (root / "nvvm" / "libdevice" / "libdevice.10.bc" for root in _cuda_roots(toolkit))
    return next((str(path) for path in paths if path.is_file()), None)


def _rocm_roots(toolkit: str) -> list[Path]:
    return [*_roots(toolkit, _ROCM_VARIABLES), Path(_USUAL_ROCM).absolute()]


def lld(toolkit: str = "") -> Path | None:
    """ROCm's, else `ld.lld`, else the newest that is named like `ld.lld-22`."""
    own = programs_in((root / "llvm" / "bin" for root in _rocm_roots(toolkit)), "ld.lld")
    return next(iter([*own, *in_force().programs("ld.lld"), *versions_on_path("ld.lld", in_force())]), None)


def _bitcode_folders(toolkit: str) -> list[Path]:
    folders = [root / "amdgcn" / "bitcode" for root in _rocm_roots(toolkit)]
    return folders + sorted(Path("/usr/lib").glob("llvm-*/lib/clang/*/amdgcn/bitcode"), reverse=True)


def rocm_libraries(toolkit: str = "") -> list[str]:
    """OCML and OCKL, or neither."""
    pairs = ([folder / "ocml.bc", folder / "ockl.bc"] for folder in _bitcode_folders(toolkit))
    return next(([str(path) for path in pair] for pair in pairs if all(map(Path.is_file, pair))), [])


def library_folders(toolkit: str = "") -> list[Path]:
    """A file may link what is in these without trust."""
    return [*_cuda_roots(toolkit), *_bitcode_folders(toolkit)]
