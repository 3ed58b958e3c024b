"""How long a message may wait: the CPU time of each step that the working thread takes between two messages."""

import random
import sys
import tempfile
import time
from pathlib import Path

from tools.lsp_session import Session
from tools.raw_client import DOCUMENT, position
from tools.timing import Times
from tools.workloads import additions, staged_product, workload

MOST_MILLISECONDS = 20

_EDITS = 8
_LINES_SHOWN = 60
_SECONDS_OF_REST = 0.3
"""Without a step. By then a lit test has been started, and a worker has probably answered."""
_RUN_LINE = "// RUN: mlir-opt %s | FileCheck %s"


def _as_test(lines):
    return [_RUN_LINE, *lines, *(["// CHECK: arith.addf"] * (len(additions(lines)) // 2))]


def _for_spirv(lines):
    """Each kernel is then lowered, to see whether it can be."""
    target = "#spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformShuffle], []>, #spirv.resource_limits<>>"
    sizes = "kernel attributes {known_block_size = array<i32: 32, 1, 1>} {"
    return [line.replace("@kernels {", f"@kernels [{target}] {{").replace("kernel {", sizes) for line in lines]


TEXTS = {
    "tiled products, 200 lines, as a lit test": lambda: _as_test(staged_product(stages=8).split("\n")),
    "tiled products, 900 lines, with races": lambda: [
        line for line in staged_product(stages=40).split("\n") if "barrier" not in line
    ],
    "kernels-14000, as a lit test": lambda: _as_test(workload("kernels-14000", random.Random(0))),
    "a SPIR-V kernel, 200 lines": lambda: _for_spirv(workload("flat-200", random.Random(0))),
    "flat-50000": lambda: workload("flat-50000", random.Random(0)),
}


class _Typist(Session):
    def __init__(self, record):
        super().__init__((sys.executable, "-m", "tests.benchmarks.timed_server", str(record)))
        self._record = record

    def rest(self):
        size = None
        while size != (size := self._record.stat().st_size):
            time.sleep(_SECONDS_OF_REST)

    def look_at(self, line):
        """An editor asks for these unasked, whenever the text has changed."""
        self.errors()
        shown = {"start": position(max(line - _LINES_SHOWN, 0), 0), "end": position(line + _LINES_SHOWN, 0)}
        self._request("textDocument/inlayHint", {**DOCUMENT, "range": shown})
        self._request("textDocument/codeLens", DOCUMENT)
        self.actions(line, 8, triggerKind=2)
        self.rest()

    def work_on(self, line, text):
        self.hover(line, text.index("arith") + 2)
        self.hover(line, text.index("%") + 1)
        self.edit(line, len(text), "0")
        self.errors()
        self.edit(line, text.rindex(":"), f"fastmath<fast> {text[text.rindex(':') :]}", end=(line, len(text) + 1))
        self.look_at(line)


def step_times(lines):
    """The samples of each kind of step in a new server, from the opening of the file over some edits."""
    ops = [line for line in additions(lines) if "%" in lines[line]]
    sites, times = random.Random(0).sample(ops, _EDITS), Times()
    with tempfile.TemporaryDirectory() as folder:
        with _Typist(record := Path(folder, "steps")) as typist:
            typist.open("\n".join(lines))
            typist.look_at(sites[0])
            for line in sites:
                typist.work_on(line, lines[line])
        for figure, _, milliseconds in (step.partition("\t") for step in record.read_text().splitlines()):
            times[figure].append(float(milliseconds))
    return {figure: samples for figure, samples in times.items() if not figure.startswith("initialize")}
