"""Public `.mlir` files, cut into programs."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from tools.oracle import DIVIDER

VARIABLE = "MLIR_LENS_CORPUS"
_MLIR_TESTS = "mlir/test"
_LONGEST_PROGRAM = 300_000

Group = Literal["gpu", "core", "rest", "linalg"]
"""`linalg` is the part of `rest` that needs no further dialect but linalg and bufferization."""
_GPU_DIALECTS = {"gpu", "nvgpu", "amdgpu", "nvvm", "rocdl", "spirv"}
_REST_OF_UPSTREAM = {
    *("acc", "amx", "arm_neon", "arm_sme", "arm_sve", "async", "bufferization", "emitc", "irdl", "linalg", "mesh"),
    *("ml_program", "mpi", "omp", "pdl", "pdl_interp", "ptr", "quant", "shape", "shard", "smt", "sparse_tensor"),
    *("test", "test_dyn", "test_irdl_to_cpp", "tosa", "transform", "wasmssa", "x86", "x86vector", "xegpu", "xevm"),
}


class Case(NamedTuple):
    name: str
    """The project, the file and the number of the chunk, from 0: `llvm/Dialect/GPU/ops.mlir:3`."""
    text: str


@cache
def _dialects_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w.%@^$-])([a-z][a-z_0-9]*)[.<]", text))


def is_in_group(text: str, group: Group) -> bool:
    if group != "linalg":
        return group_of(text) == group
    further = _dialects_in(text) & _REST_OF_UPSTREAM
    return bool(further) and further <= {"linalg", "bufferization"}


def group_of(text: str) -> Group:
    used = _dialects_in(text)
    return "rest" if used & _REST_OF_UPSTREAM else "gpu" if used & _GPU_DIALECTS else "core"


@dataclass(frozen=True)
class Corpus:
    projects: dict[str, Path]
    """The folder of each project's files, in the order of their names. That of `llvm` is MLIR's tests."""

    @classmethod
    def at(cls, folder: Path) -> "Corpus":
        """A checkout of LLVM, or a folder with one folder a project, of which `llvm` is a checkout or its tests."""
        if (folder / _MLIR_TESTS).is_dir():
            return cls({"llvm": folder / _MLIR_TESTS})
        llvm = folder / "llvm"
        tests = llvm / _MLIR_TESTS if (llvm / _MLIR_TESTS).is_dir() else llvm
        if not (tests / "Dialect").is_dir():
            raise FileNotFoundError(f"{folder} has neither {_MLIR_TESTS} nor a folder llvm with MLIR's tests")
        return cls({**{each.name: each for each in sorted(folder.iterdir()) if each.is_dir()}, "llvm": tests})

    def files(self, *projects: str) -> dict[str, Path]:
        """By name. Of all projects, if none is named."""
        return {
            f"{project}/{path.relative_to(self.projects[project]).as_posix()}": path
            for project in projects or self.projects
            for path in sorted(self.projects[project].rglob("*.mlir"))
        }

    def cases(self, *projects: str) -> list[Case]:
        return [case for name, path in self.files(*projects).items() for case in _cases_of(name, path)]

    def fingerprint(self) -> str:
        """Tells one corpus from another, wherever it lies."""
        sizes = [(name, path.stat().st_size) for name, path in self.files().items()]
        return hashlib.sha256(repr(sizes).encode()).hexdigest()[:8]


@cache
def _cases_of(name: str, path: Path) -> list[Case]:
    """Its chunks, without their whole-line comments and their expectations, which may be another release's."""
    cases = []
    for number, chunk in enumerate(DIVIDER.split(path.read_text("utf-8", "replace"))):
        text = "\n".join(line for line in chunk.split("\n") if line.strip() and not line.lstrip().startswith("//"))
        if text and "// -----" not in text and len(text) < _LONGEST_PROGRAM:
            cases.append(Case(f"{name}:{number}", re.sub(r"//\s*expected-.*", "", text) + "\n"))
    return cases
