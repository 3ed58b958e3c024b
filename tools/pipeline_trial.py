"""Drops, swaps and misnests each pass of the working pipelines in `pipelines/`, and judges what `explain` says.

mlir-opt and mlir-translate 22 are the judges. Run it with `make pipeline-trial`.
"""

import argparse
import contextlib
import io
import random
import re
import shlex
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from mlir_lens.cli import main as mlir_lens
from mlir_lens.ide.preview.run_lines import run_lines
from mlir_lens.passes.invocations import MODULE, Invocation, as_flags, invocations_in_flags
from tools.oracle import MLIR_OPT

PIPELINES = Path(__file__).with_name("pipelines")
MLIR_TRANSLATE = "mlir-translate-22"
_WANTED_SHARE = 0.9


class Mutant(NamedTuple):
    file: Path
    title: str
    flags: list[str]


class Verdict(StrEnum):
    HARMLESS = "still works, and explain says so"
    MENDED = "mended"
    NO_SUGGESTION = "not mended, and explain says so"
    BAD_SUGGESTION = "the suggestion fails"
    FALSE_ERROR = "still works, but explain gives an error"
    MISSED = "fails, but explain does not say so"


def written_pipeline(file: Path) -> list[Invocation]:
    return invocations_in_flags(run_lines(file.read_text())[0].flags)


def mutants_of(file: Path) -> Iterator[Mutant]:
    passes = written_pipeline(file)
    for at, each in enumerate(passes):
        before, after = passes[:at], passes[at + 1 :]
        yield Mutant(file, f"drop {each.name}", as_flags([*before, *after]))
        if after:
            yield Mutant(file, f"swap {each.name}", as_flags([*before, after[0], each, *after[1:]]))
        for nesting in ((MODULE,), (MODULE, "func.func"), (MODULE, "gpu.module")):
            if nesting != each.placed().nesting:
                misnested = [*before, each._replace(nesting=nesting), *after]
                yield Mutant(file, f"nest {each.name} in {nesting[-1]}", as_flags(misnested))


def all_mutants() -> list[Mutant]:
    return [mutant for file in sorted(PIPELINES.glob("*.mlir")) for mutant in mutants_of(file)]


def _output(*command: str, text: str = "") -> str | None:
    done = subprocess.run(command, input=text, capture_output=True, text=True, errors="replace", timeout=120)
    return None if done.returncode else done.stdout


def llvm_ir_of(file: Path, flags: Sequence[str]) -> str | None:
    lowered = _output(MLIR_OPT, str(file), *flags)
    return lowered and _output(MLIR_TRANSLATE, "--mlir-to-llvmir", text=lowered)


def verdict_on(mutant: Mutant, more: Sequence[str] = ()) -> tuple[Verdict, str]:
    """With what `explain` has said."""
    output = io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        status = mlir_lens(["explain", str(mutant.file), *mutant.flags, *more])
    said = output.getvalue()
    if llvm_ir_of(mutant.file, mutant.flags):
        return Verdict.FALSE_ERROR if status == 1 else Verdict.HARMLESS, said
    if not (suggestion := re.search(r"^try: (.*)$", said, re.MULTILINE)):
        says_so = "no pipeline" in said or "cannot be run" in said
        return Verdict.NO_SUGGESTION if says_so else Verdict.MISSED, said
    result = llvm_ir_of(mutant.file, shlex.split(suggestion[1]))
    has_kernel = any(each.name == "gpu-module-to-binary" for each in written_pipeline(mutant.file))
    is_mended = result and (not has_kernel or "@mgpuLaunchKernel" in result)
    return Verdict.MENDED if is_mended else Verdict.BAD_SUGGESTION, said


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, metavar="N", help="only so many, always the same ones")
    parser.add_argument("--only", default="", metavar="REGEX", help="only those whose file and title match")
    parser.add_argument("--no-mlir-opt", action="store_true", help="let explain use only its own passes")
    parser.add_argument("--verbose", action="store_true", help="show all that explain says")
    options = parser.parse_args()
    mutants = [each for each in all_mutants() if re.search(options.only, f"{each.file.stem}: {each.title}")]
    counts, start = Counter[Verdict](), time.process_time()
    for mutant in random.Random(0).sample(mutants, options.sample) if options.sample else mutants:
        verdict, said = verdict_on(mutant, ["--no-mlir-opt"] * options.no_mlir_opt)
        counts[verdict] += 1
        if options.verbose or verdict not in (Verdict.HARMLESS, Verdict.MENDED):
            print(f"== {mutant.file.stem}: {mutant.title}: {verdict}\n{said}", flush=True)
    for verdict in Verdict:
        print(f"{counts[verdict]:4} {verdict}")
    print(f"{(time.process_time() - start) / max(counts.total(), 1):.2f} s of CPU for each, without child processes")
    offered = counts[Verdict.MENDED] + counts[Verdict.BAD_SUGGESTION]
    is_honest = not counts[Verdict.FALSE_ERROR] and not counts[Verdict.MISSED]
    return 0 if is_honest and counts[Verdict.MENDED] >= _WANTED_SHARE * offered else 1


if __name__ == "__main__":
    sys.exit(main())
