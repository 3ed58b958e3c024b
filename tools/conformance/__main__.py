"""`python -m tools.conformance`, which gives the figures of docs/conformance.md."""

import argparse
import json
import os
import re
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from tools import MLIR_LENS, conformance
from tools.conformance import MODES
from tools.conformance.trial import Row, Trial
from tools.corpus import VARIABLE, Corpus
from tools.oracle import MLIR_OPT


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m tools.conformance",
        description=conformance.__doc__,
        epilog="modes:\n" + "\n".join(f"  {name:9}{mode.__doc__}" for name, mode in MODES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("modes", nargs="*", metavar="MODE", help="default: all")
    add(
        "--corpus",
        type=Path,
        default=os.environ.get(VARIABLE) or None,
        metavar="FOLDER",
        help=f"a checkout of LLVM, or a folder of projects that has one as llvm (default: ${VARIABLE})",
    )
    add("--passes", action="append", default=[], metavar="FLAGS", help="a row for lower, as in --passes=--lower-affine")
    add("--sample", type=int, metavar="N", help="draw at most N programs for a row")
    add("--seed", type=int, default=1, help="of the samples and the typos")
    add("--keep", type=Path, metavar="FOLDER", help="write each failing program there, with its reason")
    add("--json", action="store_true", help="print {row: [passed, tried]}")
    add("--tool", type=shlex.split, default=MLIR_LENS, metavar="COMMAND", help="the mlir-lens to score")
    add("--mlir-opt", default=MLIR_OPT, metavar="PROGRAM", help="the judge (default: %(default)s)")
    add("--release", default="22", metavar="N", help="the judge's release (default: %(default)s)")
    add("--unnamed", action="store_true", help="do not tell mlir-lens the release")
    return parser


def _keep_failures(row: Row, folder: Path) -> None:
    def file_name(text: str) -> str:
        return re.sub(r"\W+", "-", text.replace(".mlir", "")).strip("-")

    for case, fault in row.failures:
        path = folder / file_name(row.label) / f"{file_name(case.name)}.mlir"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{case.text}// {fault}\n", "utf-8")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if unknown := [mode for mode in options.modes if mode not in MODES]:
        parser.error(f"{unknown[0]} is none of the modes {', '.join(MODES)}")
    if options.sample is not None and options.sample < 1:
        parser.error("--sample must be at least 1")
    if options.corpus is None:
        parser.error(f"name a checkout of LLVM with --corpus or {VARIABLE}")
    try:
        corpus = Corpus.at(options.corpus)
    except FileNotFoundError as error:
        parser.error(str(error))
    for program in (options.mlir_opt, options.tool[0]):
        if not shutil.which(program):
            parser.error(f"{program} is not installed")

    release = None if options.unnamed else options.release
    trial = Trial(corpus, options.tool, options.mlir_opt, options.sample, options.seed, options.passes, release)
    scores = {}
    for mode in options.modes or MODES:
        for row in MODES[mode](trial):
            passed, tried = scores[row.label] = row.score
            if not options.json:
                share = f"{passed / tried:7.1%}" if tried else ""
                print(f"{row.label:66}{passed:6} of {tried:<6}{share}", flush=True)
            if options.keep:
                _keep_failures(row, options.keep)
    if options.json:
        print(json.dumps(scores))


if __name__ == "__main__":
    main()
