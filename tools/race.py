"""Times our language server beside LLVM's mlir-lsp-server, on the same files and edits, in one run.

An edit counts as answered when the diagnostics of that version show the planted fault on its line, or show it gone,
so a fast wrong answer does not stop the clock. Times are medians. It needs Linux, for the figure of memory.
"""

import argparse
import json
import random
import re
import shlex
import shutil
import statistics
from collections.abc import Sequence

from tools.lsp_session import Session
from tools.raw_client import SERVER
from tools.timing import Times
from tools.workloads import additions, workload

FIGURES = {
    "type_error": "edit of a type, to diagnostics, ms",
    "new_line": "new line, to diagnostics, ms",
    "burst": "a line of 40 keys typed with no pause, to diagnostics, ms",
    "hover": "hover, ms",
    "first_hover": "open, to a value's type, ms",
    "open": "open, to all errors, ms",
    "start": "start, ms",
    "memory": "peak memory, MB",
}
_PLANTED_FAULTS = 20
_TYPED_LINE = "    %typed00 = arith.addf %v0, %v0 : f16"


def _faulty_among(lines: list[str], planted: list[int]) -> list[int]:
    """An addition in f16 is right if it adds only the results of other such additions."""
    values = {at: re.findall(r"%\w+", lines[at]) for at in planted}
    halves = {result for result, *_ in values.values()}
    return [at for at, (_, *operands) in values.items() if not halves.issuperset(operands)]


class _Run:
    """One server on one file."""

    def __init__(self, session: Session, lines: list[str], times: Times) -> None:
        self.session, self.lines, self.times = session, lines, times

    def _answered(self, figure: str, *faulty_lines: int) -> None:
        """Time the last message, up to errors on these lines, or up to no error if there are none."""
        self.session.errors(lambda found: found.keys() >= set(faulty_lines) if faulty_lines else not found)
        self.times.add(figure, since=self.session.sent_at)

    def _set_type(self, line: int, type: str) -> None:
        self.session.edit(line, len(self.lines[line]) - len(type), type, end=(line, len(self.lines[line])))

    def open_and_mend(self, planted: list[int]) -> None:
        lines = (line.removesuffix("f32") + "f16" if at in planted else line for at, line in enumerate(self.lines))
        self.session.open("\n".join(lines))
        self._answered("open", *_faulty_among(self.lines, planted))
        for line in planted:
            self._set_type(line, "f32")
        self.session.errors(lambda found: not found)

    def edit_and_hover(self, line: int) -> None:
        self._set_type(line, "f16")
        self._answered("type_error", line)
        self._set_type(line, "f32")
        self._answered("type_error")
        self.session.edit(line, 0, f"    %new{line} = arith.negf %nowhere : f32\n")
        self._answered("new_line", line)
        self.session.edit(line, 0, "", end=(line + 1, 0))
        self._answered("new_line")
        with self.times.of("hover"):
            answer = self.session.hover(line, self.lines[line].index("arith") + 2)
        assert answer, "the hover is empty"

    def type_a_line(self, line: int) -> None:
        self.session.edit(line, 0, "\n")
        self.session.errors(lambda found: not found)
        with self.times.of("burst"):
            for column, key in enumerate(_TYPED_LINE):
                self.session.edit(line, column, key)
            self.session.errors(lambda found: any("'f16'" in message for message in found.values()))

    def open_and_hover(self, line: int) -> None:
        self.session.open("\n".join(self.lines))
        opened_at = self.session.sent_at
        answer = self.session.hover(line, self.lines[line].index("addf") + 6)
        self.times.add("first_hover", since=opened_at)
        assert "f32" in str(answer), "the hover lacks the value's type"


def measure(command: Sequence[str], lines: list[str], sites: list[int], planted: list[int]) -> dict[str, float]:
    times = Times()
    with times.of("start"):
        session = Session(command)
    with session:
        run = _Run(session, lines, times)
        run.open_and_mend(planted)
        for line in sites:
            run.edit_and_hover(line)
        run.type_a_line(sites[0])
        memory = session.megabytes()
    with Session(command) as session:
        _Run(session, lines, times).open_and_hover(statistics.median_high(sites))
    return {**{figure: statistics.median(samples) for figure, samples in times.items()}, "memory": memory}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m tools.race", description=__doc__)
    add = parser.add_argument
    add(
        "workloads",
        nargs="*",
        default=["kernels-1000", "kernels-100000", "flat-50000"],
        metavar="WORKLOAD",
        help="kernels-N is N lines of small kernels, and flat-N one kernel of N lines (default: %(default)s)",
    )
    add("--server", type=shlex.split, default=SERVER, metavar="COMMAND", help="default: this checkout's")
    add("--peer", type=shlex.split, default="mlir-lsp-server-22", metavar="COMMAND", help="default: %(default)s")
    add("--edits", type=int, default=12, metavar="N", help="how many lines are edited (default: %(default)s)")
    add("--seed", type=int, default=1, help="of the files and the edits")
    add("--json", action="store_true", help="print {workload: {figure: {server, peer}}}")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    for program in (options.server[0], options.peer[0]):
        if not shutil.which(program):
            parser.error(f"{program} is not installed")
    if options.edits < 1:
        parser.error("--edits must be at least 1")
    results = {}
    for name in options.workloads:
        rng = random.Random(options.seed)
        try:
            lines = workload(name, rng)
        except ValueError as error:
            parser.error(str(error))
        places = additions(lines)
        if len(places) < max(options.edits, _PLANTED_FAULTS):
            parser.error(f"{name} is too small: it has only {len(places)} lines to edit")
        sites = rng.sample(places, options.edits)
        # The peer stops at its first error, so it gets only the last fault. The server must find them all.
        last = places[-1:]
        scattered = (
            last if list(options.server) == options.peer else rng.sample(places[:-1], _PLANTED_FAULTS - 1) + last
        )
        ours, peers = measure(options.server, lines, sites, scattered), measure(options.peer, lines, sites, last)
        results[name] = {figure: {"server": ours[figure], "peer": peers[figure]} for figure in FIGURES}
        if not options.json:
            print(f"\n{name:58}{'server':>10}{'peer':>10}{'server/peer':>13}")
            for figure, label in FIGURES.items():
                print(f"{label:58}{ours[figure]:10.1f}{peers[figure]:10.1f}{ours[figure] / peers[figure]:13.3f}")
    if options.json:
        print(json.dumps(results))


if __name__ == "__main__":
    main()
