"""The cases of the `.mlir` files under tests/passes. Each of these lines in a file is one:

    // RUN: mlir-lens opt FLAGS %s | FileCheck %s ...   the output is valid, and matches the file's CHECK lines
    // SAME-AS-MLIR-OPT: FLAGS                          it is mlir-opt's IR, once both are canonicalized
    // EXACTLY-AS-MLIR-OPT: FLAGS                       it is mlir-opt's IR, up to the places of constants
    // TEXT-OF-MLIR-OPT: FLAGS                          it is mlir-opt's text, up to repeated spaces

The output of the Nth case of `NAME.mlir` is committed as `expected/NAME.N.out`, so that a machine without MLIR can
test the passes. `make expected` writes those files anew, each only if it does what its line says.
"""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from tests.support import file_check, mlir_opt, our_opt
from tools.oracle import CANONICAL, GENERIC, dataflow_of

FOLDER = Path(__file__).parent / "passes"
SPLIT = "--split-input-file"
CONSTANT = re.compile(r'(%\w+) = ("(?:arith|llvm\.mlir)\.constant".*)')


def dataflow(text):
    """Canonical IR, up to the names of values and the order of the ops that only compute one."""
    return dataflow_of(mlir_opt(SPLIT, *CANONICAL, stdin=text).checked())


def with_constants_inline(text):
    """The lines of the IR, up to the names of values and the places of constants, which are counted."""
    lines = []
    for function in mlir_opt(SPLIT, *GENERIC, stdin=text).checked().split('"func.func"'):
        constants = CONSTANT.findall(function)
        names = dict(constants)
        body = re.sub(
            r"%\w+", lambda use, names=names: names.setdefault(use[0], f"%{len(names)}"), CONSTANT.sub("", function)
        )
        lines += [*filter(None, map(str.strip, body.splitlines())), *sorted(value for _, value in constants)]
    return lines


def spaced_alike(text):
    """Its lines, as FileCheck reads them."""
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def words_of(command):
    return [word for word in shlex.split(command) if word != "%s"]


class PassCase(NamedTuple):
    path: Path
    number: int
    marker: str
    line: str

    @property
    def name(self):
        return f"{self.path.relative_to(FOLDER).as_posix()}:{self.number}"

    @property
    def expected(self):
        return self.path.parent / "expected" / f"{self.path.stem}.{self.number}.out"

    @property
    def flags(self):
        if self.marker == "RUN":
            return words_of(self.line.partition(" | FileCheck ")[0].removeprefix("mlir-lens opt"))
        return [SPLIT, *shlex.split(self.line)]

    def output(self):
        """What `mlir-lens opt` prints now."""
        return our_opt(*self.flags, self.path).checked()

    def judge(self, output):
        """Assert, with MLIR's tools, what the case's line says of an output."""
        if self.marker == "RUN":
            mlir_opt(SPLIT, stdin=output).checked()
            if check := self.line.partition(" | FileCheck ")[2]:
                file_check(self.path, output, *words_of(check))
            assert check or "--verify-diagnostics" in self.flags
            return
        theirs = mlir_opt(*self.flags, self.path).checked()
        if self.marker == "TEXT-OF-MLIR-OPT":
            assert spaced_alike(output) == spaced_alike(theirs)
        elif self.marker == "SAME-AS-MLIR-OPT":
            assert dataflow(output) == dataflow(theirs)
        else:
            ours = with_constants_inline(output)
            assert ours == with_constants_inline(theirs)
            assert ours != with_constants_inline(self.path.read_text("utf-8"))


CASES = [
    PassCase(path, number, *marked)
    for path in sorted(FOLDER.rglob("*.mlir"))
    for number, marked in enumerate(
        re.findall(r"^// (RUN|[A-Z-]+-MLIR-OPT): (.*)", path.read_text("utf-8"), re.MULTILINE), 1
    )
]
