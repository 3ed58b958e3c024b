"""Migrates a copy of the corpus with `api.rewrite`, and has mlir-opt judge: `python tools/migration_trial.py CORPUS`.

With `--rebuild`, every op of the common dialects is replaced by an equal one, so mlir-opt must print the same.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from mlir_lens import api

_REBUILT = "affine arith cf func gpu linalg llvm math memref nvgpu nvvm scf spirv tensor vector"
_FLAGS = "--split-input-file", "--allow-unregistered-dialect", "--mlir-disable-threading"
_COMMENT = re.compile(r"//[^\r\n]*")


def select_the_larger(op: api.Operation, build: api.Builder) -> api.Operation:
    is_larger = build.op("arith.cmpi", op.operands, attributes={"predicate": "sgt"}).result
    return build.op("arith.select", [is_larger, *op.operands])


def add_the_negative(op: api.Operation, build: api.Builder) -> api.Operation:
    lhs, rhs = op.operands
    return build.op("arith.addf", [lhs, build.op("arith.negf", [rhs]).result], attributes=op.attributes)


def align(op: api.Operation, build: api.Builder) -> None:
    if "alignment" not in op.attributes:
        build.change(op, attributes={"alignment": 64})


def drop_a_zero(op: api.Operation, build: api.Builder) -> api.Value | None:
    return op.operands[0] if api.value_of(op.operands[1]) == 0 else None


def inline(op: api.Operation, build: api.Builder) -> list[api.Value]:
    return build.inline(op.regions[0])


def rebuild(op: api.Operation, build: api.Builder) -> api.Operation:
    types = [each.type for each in op.results]
    return build.op(op.name, op.operands, types, attributes=op.attributes, regions=op.regions, successors=op.successors)


MIGRATIONS: dict[str, api.Pattern] = {
    "arith.maxsi": select_the_larger,
    "arith.subf": add_the_negative,
    "arith.addi": drop_a_zero,
    "memref.alloc": align,
    "scf.execute_region": inline,
}


def _said(text: str, *flags: str) -> tuple[str, list[str]]:
    """mlir-opt's output, and its errors without their places."""
    ended = subprocess.run(["mlir-opt-22", *_FLAGS, *flags], input=text.encode(), capture_output=True, check=False)
    errors = re.findall(r":\d+:\d+: error: (.*)", ended.stderr.decode(errors="replace"))
    return ended.stdout.decode(errors="replace"), sorted(errors)


def _flaws(old: str, new: str, *, is_rebuilt: bool) -> Iterator[str]:
    (printed, errors), (printed_now, errors_now) = _said(old), _said(new)
    if errors != errors_now:
        yield f"other errors: {sorted(set(errors) ^ set(errors_now))[:2]}"
    if is_rebuilt and printed != printed_now:
        yield "other IR"
    if "expected-" in old and _said(old, "--verify-diagnostics")[1] != _said(new, "--verify-diagnostics")[1]:
        yield "other unmet expectations"
    if any(new.count(each.rstrip()) == 0 for each in set(_COMMENT.findall(old)) - set(_COMMENT.findall(new))):
        yield "a comment is lost"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rebuild", action="store_true")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth file")
    options = parser.parse_args()
    patterns: dict[str, api.Pattern] = dict.fromkeys(_REBUILT.split(), rebuild) if options.rebuild else MIGRATIONS
    originals = sorted(options.corpus.rglob("*.mlir"))[:: options.every]
    with tempfile.TemporaryDirectory() as folder:
        copies = {
            str(shutil.copyfile(each, Path(folder, f"{at}-{each.name}"))): each for at, each in enumerate(originals)
        }
        start = time.process_time()
        report = api.rewrite(folder, patterns)
        print(f"{len(copies):,} files in {time.process_time() - start:.0f} s; {str(report).splitlines()[-1]}")
        reasons: dict[str, list[api.Diagnostic]] = {}
        for each in report.left:
            reasons.setdefault(re.sub(r"'[^']*'|(?<=has an error).*|\d+", "", each.message)[:120], []).append(each)
        for alike in sorted(reasons.values(), key=len, reverse=True):
            print(f"{len(alike):6} like {copies[alike[0].file]}:{alike[0].line}: {alike[0].message[:200]}")
        flawed: Counter[str] = Counter()
        for name in report.texts:
            for flaw in _flaws(
                *(each.read_bytes().decode() for each in (copies[name], Path(name))), is_rebuilt=options.rebuild
            ):
                flawed[name] += 1
                print(f"{copies[name]}: {flaw}")
    print(f"files that mlir-opt judges otherwise: {len(flawed)}")
    return int(bool(flawed))


if __name__ == "__main__":
    raise SystemExit(main())
