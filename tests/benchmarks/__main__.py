"""`python -m tests.benchmarks [NAME]...`.

A name is one of: kernels-N, flat-N, lowering, races, endurance, checking, simulation, logs, growth, sweep, waits.
"""

import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.growth import growth, sweep, waits
from tests.benchmarks.pass_logs import log_times
from tests.benchmarks.simulation import simulation_times
from tools import MLIR_LENS
from tools.lsp_session import Session
from tools.timing import Times
from tools.workloads import HEADER, additions, staged_product, workload

WORKLOADS = ["kernels-1000", "kernels-100000", "flat-50000", "kernels-1000000"]
SITES = 50


class TimedSession(Session):
    def __init__(self):
        self.times = Times()
        with self.times.of("start to initialized"):
            super().__init__()

    def break_and_mend(self, figure, line, column, text, *, is_faulty=True):
        with self.times.of(figure):
            self.edit(line, column, text)
            assert bool(self.errors()) == is_faulty, figure
        end = (line + 1, 0) if text.endswith("\n") else (line, column + len(text))
        with self.times.of(figure):
            self.edit(line, column, "", end=end)
            assert not self.errors(), figure


def lines_of(name):
    return workload(name, random.Random(0))


def report(title, samples, *notes):
    print(f"\n{title:44}{'p50 ms':>10}{'p99 ms':>10}{'runs':>7}")
    for figure, times in samples.items():
        worst = sorted(times)[min(int(len(times) * 0.99), len(times) - 1)]
        print(f"  {figure:42}{statistics.median(times):10.1f}{worst:10.1f}{len(times):7}")
    print(*(f"  {note}" for note in notes), sep="\n", end="\n" * bool(notes), flush=True)


def editing(name):
    lines = lines_of(name)
    sites = random.Random(0).sample(additions(lines), SITES)
    with TimedSession() as session:
        times = session.times
        with times.of("open to all diagnostics"):
            session.open("\n".join(lines))
            for line in sites[:5] if name.startswith("kernels") else ():
                with times.of("hover while the file is being read"):
                    session.hover(line, 5)
            assert not session.errors()
        for line in sites:
            session.break_and_mend("edit of a type", line, len(lines[line]), "0")
            session.break_and_mend("new line", line, 0, "    %new = arith.negf %nowhere : f32\n")
            with times.of("hover"):
                assert session.hover(line, lines[line].index("arith") + 2)
        for line in sites[:10]:
            session.edit(line, 0, "\n")
            session.errors()
            with times.of("typed line"):
                for column, key in enumerate("    %typed = arith.addf %v0, %v0 : f16"):
                    session.edit(line, column, key)
                assert set(session.errors()) == {line}
            session.edit(line, 0, "", end=(line + 1, 0))
            session.errors()
            session.break_and_mend("unclosed brace", line, 0, "    scf.execute_region {\n")
            session.break_and_mend("unclosed string", line, 4, '"')
            first_argument = lines[HEADER].index("%in")
            session.break_and_mend("new argument in a header", HEADER, first_argument, "%more: i1, ", is_faulty=False)
            session.break_and_mend("broken header", HEADER, first_argument, "%")
        report(name, times, f"peak memory: {session.megabytes():.0f} MB")


def lowering():
    with TimedSession() as session:
        session.open("\n".join(lines_of("flat-200")))
        session.errors()
        for _ in range(20):
            with session.times.of("list the actions"):
                actions = session.actions(HEADER, 4, triggerKind=2)
            for action in (each for each in actions if ".lower.function." in each["kind"]):
                with session.times.of(action["title"]):
                    assert session.edits_of(action)
        report("a kernel of 200 lines", session.times)


def races():
    """From an edit that drops a barrier until the warning arrives, and from its undoing until that goes."""
    lines = staged_product(stages=8).split("\n")
    barriers = [at for at, line in enumerate(lines) if line.strip() == "gpu.barrier"]
    with TimedSession() as session:
        session.open("\n".join(lines))
        session.errors()
        for line in barriers[::2] * 3:
            with session.times.of("edit that makes a race"):
                session.edit(line, 0, "//")
                session.wait_for_code("race", is_wanted=True)
            with session.times.of("edit that ends it"):
                session.edit(line, 0, "", end=(line, 2))
                session.wait_for_code("race", is_wanted=False)
        session.hints(len(lines))  # this starts the worker
        for line in barriers:
            with session.times.of("edit until the hints on costs"):
                session.edit(line, 0, " ")
                session.hints(len(lines))
        report(f"a kernel of {len(lines)} lines", session.times)


def endurance():
    lines = lines_of("kernels-1000")
    sites, sizes = additions(lines), []
    with TimedSession() as session:
        for cycle in range(1000):
            session.open("\n".join(lines).replace("%v", f"%c{cycle}v"))
            session.errors()
            for number in range(5):
                line = sites[(5 * cycle + number) % len(sites)]
                unknown_op = f"    %n{cycle} = my{cycle}.op %nowhere{number} : i{cycle} )\n"
                session.break_and_mend("edit", line, 0, unknown_op, is_faulty=False)
            session.close()
            sizes.append(session.megabytes("VmRSS"))
    peaks = ", ".join(f"{max(sizes[start : start + 200]):.0f}" for start in range(0, 1000, 200))
    report("10,000 edits, 1,000 opens and closes", session.times, f"most memory in each fifth of the run: {peaks} MB")


def checking():
    times = Times()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "small.mlir")).write_text("\n".join(lines_of("flat-50")))
        for _ in range(20):
            with times.of("check, 50 lines"):
                subprocess.run([*MLIR_LENS, "check", path], check=True, capture_output=True)
    report("command line", times)


def simulation():
    report("simulator", simulation_times())


def logs():
    times, megabytes = log_times()
    report("a log of 200 MB, in CPU time", times, f"peak memory: {megabytes:.0f} MB")


if __name__ == "__main__":
    parts = lowering, races, endurance, checking, simulation, logs, growth, sweep, waits
    others = {benchmark.__name__: benchmark for benchmark in parts}
    for name in sys.argv[1:] or [*WORKLOADS, *others]:
        others[name]() if name in others else editing(name)
