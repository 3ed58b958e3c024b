"""Runs many small programs through one process of mlir-opt or `mlir-lens opt`, and compares IR."""

import bisect
import itertools
import re
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

MLIR_OPT = "mlir-opt-22"
GENERIC = ("--mlir-print-op-generic", "--mlir-print-local-scope")
CANONICAL = ("--canonicalize", "--cse", *GENERIC)
DIVIDER = re.compile(r"^// -----.*\n?", re.MULTILINE)
QUOTED_OP = re.compile(r'"\w+\.[\w.]+"\(')
_WITHIN_SPLIT = re.compile(r"^within split at (.*):(\d+) offset :(\d+):", re.MULTILINE)
"""How releases before 22 give a place."""
_BATCH = 250


@dataclass
class Outcome:
    """What a tool made of one program: its output, or its first error, whose line counts from 1."""

    output: str = ""
    line: int = 0
    message: str = ""


def run_each(command: Sequence[str], programs: Sequence[str]) -> list[Outcome]:
    command = [*command, "--allow-unregistered-dialect", "--split-input-file"]
    batches = [programs[start : start + _BATCH] for start in range(0, len(programs), _BATCH)]
    with ThreadPoolExecutor(2) as pool:
        return list(itertools.chain.from_iterable(pool.map(_run_batch, itertools.repeat(command), batches)))


def _run_batch(command: Sequence[str], programs: Sequence[str]) -> list[Outcome]:
    """A batch that crashes or hangs is halved, until the program at fault stands alone."""
    bodies = [program.rstrip("\n") + "\n" for program in programs]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "batch.mlir")).write_text("// -----\n".join(bodies), "utf-8")
        try:
            done = subprocess.run(
                [*command, path], capture_output=True, encoding="utf-8", errors="replace", timeout=30 + len(programs)
            )
            outputs = DIVIDER.split(done.stdout) if done.returncode in (0, 1) else []
        except subprocess.TimeoutExpired:
            outputs = []
    if len(outputs) != len(programs):
        if len(programs) == 1:
            return [Outcome(message="crashed, hung or printed no dividers")]
        half = len(programs) // 2
        return _run_batch(command, programs[:half]) + _run_batch(command, programs[half:])
    outcomes = [Outcome(output.strip()) for output in outputs]
    starts = list(itertools.accumulate((body.count("\n") + 1 for body in bodies[:-1]), initial=1))
    errors = _WITHIN_SPLIT.sub(lambda found: f"{found[1]}:{int(found[2]) + int(found[3]) - 1}:", done.stderr)
    for line, message in re.findall(rf"^{re.escape(str(path))}:(\d+):\d+: error: (.*)$", errors, re.MULTILINE):
        index = bisect.bisect_right(starts, int(line)) - 1
        if not outcomes[index].line:
            outcomes[index].line, outcomes[index].message = int(line) - starts[index] + 1, message
    return outcomes


def dataflow_of(generic: str) -> tuple[list[str], list[str]]:
    """IR in generic form, up to the names of values and the order of the ops that only compute one."""
    names: dict[str, str] = {}
    placed: list[str] = []
    free: list[str] = []
    for line in map(str.strip, generic.splitlines()):
        if line.startswith("^"):
            line = line.partition("//")[0].rstrip()
            names.update({name: f"<{len(placed)}.{at}>" for at, name in enumerate(re.findall(r"%\w+", line))})
        results, _, op = line.partition(" = ") if line.startswith("%") else ("", "", line)
        op = re.sub(r"%\w+", lambda use: names.get(use[0], "<later>"), op)
        has_place = not results or op.endswith("{") or re.match(r'"[^"]*(load|call|atomic|alloc)', op, re.IGNORECASE)
        (placed if has_place else free).append(op)
        identity = hash((len(placed) if has_place else None, op))
        names.update({name: f"<{identity}.{at}>" for at, name in enumerate(re.findall(r"%\w+", results))})
    return placed, sorted(free)
