"""Runs seeded random programs on tensors twice, and compares what they print.

mlir-runner runs what our one-shot-bufferize makes of them. The simulator runs them as they stand, with no buffers.
mlir-opt's own bufferization cannot be the judge: it crashes or hangs on some of them.

    python -m tools.bufferize_trial FIRST_SEED COUNT [OPTIONS]
"""

import contextlib
import io
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from mlir_lens.cli import main as mlir_lens
from tools.oracle import MLIR_OPT
from tools.tensor_programs import module_of

RUNNER = "mlir-runner-22"
_ALWAYS = "bufferize-function-boundaries allow-return-allocs-from-loops"
_TO_BRANCHES = "convert-linalg-to-loops scf-forall-to-for expand-strided-metadata lower-affine convert-scf-to-cf"
_TO_LLVM = "convert-vector-to-llvm convert-to-llvm reconcile-unrealized-casts"
_BATCH = 50


def _ours(*arguments: str) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        if mlir_lens(list(arguments)):
            raise RuntimeError(f"mlir-lens {arguments[0]} has failed")
    return output.getvalue()


def _theirs(text: str, *command: str) -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, timeout=120, check=True).stdout


def _printed_on_the_cpu(text: str) -> str:
    lowered = _theirs(text, MLIR_OPT, *(f"--{name}" for name in f"{_TO_BRANCHES} {_TO_LLVM}".split()))
    library = Path(shutil.which(RUNNER) or RUNNER).resolve().parent.parent / "lib/libmlir_c_runner_utils.so"
    return _theirs(lowered, RUNNER, "--entry-point-result=void", f"--shared-libs={library}")


def wrong_seeds(seeds: Sequence[int], options: str = "") -> list[int]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "programs.mlir")).write_text(module_of(seeds), "utf-8")
        expected = _ours("run", str(path), "--kernel=main")
        found = _printed_on_the_cpu(_ours("opt", str(path), f"--one-shot-bufferize={_ALWAYS} {options}"))
    outputs = (each.split("seed ")[1:] for each in (expected, found))
    return [seed for seed, one, other in zip(seeds, *outputs, strict=True) if one != other]


def main(first: int, count: int, options: str) -> int:
    seeds = range(first, first + count)
    wrong = [seed for at in range(0, count, _BATCH) for seed in wrong_seeds(seeds[at : at + _BATCH], options)]
    print(f"{len(wrong)} of {count} programs print something else:", *wrong)
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]), " ".join(sys.argv[3:])))
