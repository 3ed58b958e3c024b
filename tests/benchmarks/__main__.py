"""`python -m tests.benchmarks [kernels-N | flat-N | lowering | endurance | checking | simulation]...`."""

import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.simulation import simulation_times
from tests.benchmarks.workloads import HEADER, module_lines
from tests.lsp.raw_client import DOCUMENT, RawClient, change, hover, opening

WORKLOADS = ["kernels-1000", "kernels-100000", "flat-50000", "kernels-1000000"]
SITES = 50
CAPABILITIES = {"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}}


class Session(RawClient):
    def __init__(self):
        self.samples = defaultdict(list)
        with self.timing("start to initialized"):
            super().__init__()
            self.ask({"id": 0, "method": "initialize", "params": {"capabilities": CAPABILITIES}})
        self.version = 1

    @contextmanager
    def timing(self, figure):
        start = time.perf_counter()
        yield
        self.samples[figure].append((time.perf_counter() - start) * 1000)

    def request(self, message):
        """Its result. Warnings, which follow the errors, may be published first."""
        self.send(message)
        while "id" not in (reply := self.receive()):
            continue
        return reply["result"]

    def errors(self):
        """The lines of the present version's errors."""
        while (published := self.receive().get("params", {})).get("version") != self.version:
            continue
        return [each["range"]["start"]["line"] for each in published["diagnostics"] if each["severity"] == 1]

    def edit(self, *where, **end):
        self.version += 1
        self.send(change(self.version, *where, **end))

    def break_and_mend(self, figure, line, column, text, *, is_faulty=True):
        with self.timing(figure):
            self.edit(line, column, text)
            assert bool(self.errors()) == is_faulty, figure
        end = (line + 1, 0) if text.endswith("\n") else (line, column + len(text))
        with self.timing(figure):
            self.edit(line, column, "", end=end)
            assert not self.errors(), figure

    def megabytes(self, field):
        return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) // 1024

    def report(self, title, *notes):
        self.process.kill()
        self.process.communicate()
        report(title, self.samples, *notes)


def report(title, samples, *notes):
    print(f"\n{title:44}{'p50 ms':>10}{'p99 ms':>10}{'runs':>7}")
    for figure, times in samples.items():
        worst = sorted(times)[min(int(len(times) * 0.99), len(times) - 1)]
        print(f"  {figure:42}{statistics.median(times):10.1f}{worst:10.1f}{len(times):7}")
    print(*(f"  {note}" for note in notes), sep="\n", end="\n" * bool(notes), flush=True)


def editing(workload):
    shape, _, size = workload.partition("-")
    lines = module_lines(int(size), 50 if shape == "kernels" else int(size))
    sites = random.Random(0).sample([at for at, line in enumerate(lines) if "arith.addf" in line], SITES)
    session = Session()
    with session.timing("open to all diagnostics"):
        session.send(opening("\n".join(lines)))
        is_published = False
        for line in sites[:5] if shape == "kernels" else ():
            with session.timing("hover while the file is being read"):
                session.send(hover(1, line, column=5))
                while "id" not in session.receive():
                    is_published = True
        assert is_published or not session.errors()
    for line in sites:
        session.break_and_mend("edit of a type", line, len(lines[line]), "0")
        session.break_and_mend("new line", line, 0, "    %new = arith.negf %nowhere : f32\n")
        with session.timing("hover"):
            assert session.request(hover(1, line, column=lines[line].index("arith") + 2))
    for line in sites[:10]:
        typed = "    %typed = arith.addf %x0, %x0 : f16"
        session.edit(line, 0, "\n")
        session.errors()
        with session.timing("typed line"):
            for column, key in enumerate(typed):
                session.edit(line, column, key)
            assert set(session.errors()) == {line}
        session.edit(line, 0, "", end=(line + 1, 0))
        session.errors()
        session.break_and_mend("unclosed brace", line, 0, "    scf.execute_region {\n")
        session.break_and_mend("unclosed string", line, 4, '"')
        session.break_and_mend(
            "new argument in a header", HEADER, lines[HEADER].index("%data"), "%more: i1, ", is_faulty=False
        )
        session.break_and_mend("broken header", HEADER, lines[HEADER].index("%data"), "%")
    session.report(workload, f"peak memory: {session.megabytes('VmHWM')} MB")


def lowering():
    session = Session()
    session.send(opening("\n".join(module_lines(200, 200))))
    session.errors()
    place = {"line": HEADER, "character": 4}
    params = {**DOCUMENT, "range": {"start": place, "end": place}, "context": {"diagnostics": [], "triggerKind": 2}}
    for _ in range(20):
        with session.timing("list the actions"):
            actions = session.request({"id": 1, "method": "textDocument/codeAction", "params": params})
        for action in (each for each in actions if ".lower.function." in each["kind"]):
            with session.timing(action["title"]):
                edit = session.request({"id": 2, "method": "codeAction/resolve", "params": action})["edit"]
            assert any(edit["changes"].values())
    session.report("a kernel of 200 lines")


def endurance():
    lines = module_lines(1000, 50)
    sites = [at for at, line in enumerate(lines) if "arith.addf" in line]
    session, sizes = Session(), []
    for cycle in range(1000):
        session.version = 1
        session.send(opening("\n".join(lines).replace("%x", f"%c{cycle}x")))
        session.errors()
        for number in range(5):
            line = sites[(5 * cycle + number) % len(sites)]
            session.break_and_mend(
                "edit", line, 0, f"    %n{cycle} = my{cycle}.op %nowhere{number} : i{cycle} )\n", is_faulty=False
            )
        session.ask({"method": "textDocument/didClose", "params": DOCUMENT})
        sizes.append(session.megabytes("VmRSS"))
    peaks = ", ".join(str(max(sizes[start : start + 200])) for start in range(0, 1000, 200))
    session.report("10,000 edits, 1,000 opens and closes", f"most memory in each fifth of the run: {peaks} MB")


def checking():
    samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "small.mlir")).write_text("\n".join(module_lines(50, 50)))
        for _ in range(20):
            start = time.perf_counter()
            subprocess.run([sys.executable, "-m", "mlir_lens", "check", path], check=True)
            samples["check, 50 lines"].append((time.perf_counter() - start) * 1000)
    report("command line", samples)


def simulation():
    report("simulator", simulation_times())


if __name__ == "__main__":
    others = {benchmark.__name__: benchmark for benchmark in (lowering, endurance, checking, simulation)}
    for name in sys.argv[1:] or [*WORKLOADS, *others]:
        others[name]() if name in others else editing(name)
