"""The log explorer's benchmark: a log of 200 MB, of 40 functions on which passes run in turn."""

import os
import random
import resource
import subprocess
import tempfile
from pathlib import Path

from tools.lsp_session import Session
from tools.timing import Times

SIZE = 200_000_000
FUNCTIONS, OPS, PASSES_ON_EACH = 40, 200, 12
TYPE = "tensor<128x64xf32, #layout>"
LAYOUT = "#ttg.blocked<{order = [1, 0]}>"


def _function(name, ops, indent="", layout=LAYOUT):
    """Its values are numbered in order, so that one new op renumbers all that follow."""
    names = {None: "%arg0"} | {key: f"%{at}" for at, (key, *_) in enumerate(ops)}
    lines = [f"func.func @{name}(%arg0: {TYPE}) {{"]
    lines += (f"  {names[key]} = arith.{op} {names[a]}, {names[b]} : {TYPE}" for key, op, a, b in ops)
    return "".join(f"{indent}{line}\n" for line in (*lines, "  return", "}")).replace("#layout", layout)


def write_log(path):
    """One pass in four changes something, as in IREE's logs."""
    rng, functions = random.Random(0), {f"f{at}": [] for at in range(FUNCTIONS)}

    def grow(ops):
        at = rng.randint(0, len(ops))
        operands = rng.choices([None, *(key for key, *_ in ops[:at])][-8:], k=2)
        ops.insert(at, (len(ops), rng.choice(["addf", "mulf", "subf"]), *operands))

    for ops in functions.values():
        for _ in range(OPS):
            grow(ops)
    with path.open("w") as file:
        while file.tell() < SIZE:
            for _ in range(4):
                grow(functions["f0"])
                body = "".join(_function(*each, "  ", "#layout") for each in functions.items())
                file.write(f"// -----// IR Dump After Outer (outer) //----- //\n#layout = {LAYOUT}\n")
                file.write(f"module {{\n{body}}}\n\n")
            for name, ops in functions.items():
                for at in range(PASSES_ON_EACH):
                    if rng.random() < 0.25:
                        grow(ops)
                    file.write(f"// -----// IR Dump After Inner (inner-{at}) //----- //\n{_function(name, ops)}\n")


def _cpu_milliseconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return 1000 * (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def log_times():
    """In CPU time, and with the server's peak memory in MB."""
    times = Times()
    with tempfile.TemporaryDirectory() as folder:
        write_log(path := Path(folder, "passes.log"))
        for _ in range(3):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run(["grep", "-c", "IR Dump", path], check=True, capture_output=True)
            times["grep -c"].append(1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before))
        with Session() as session:
            times["start-up"].append(_cpu_milliseconds(session.process))

            def ask(figure, name, **params):
                before = _cpu_milliseconds(session.process)
                answer = session._request(f"mlirLens/log{name}", {"uri": path.as_uri(), **params})
                times[figure].append(_cpu_milliseconds(session.process) - before)
                assert "problem" not in answer, answer
                return answer

            dumps = ask("list of passes", "Passes")["dumps"]
            for op in ("func.func", "builtin.module"):
                for each in random.Random(0).sample([each for each in dumps[1:] if each["op"] == op], 15):
                    ask(f"diff of a {op}, before any mark", "Diff", number=each["number"])
            done = 0
            while done < len(dumps):
                done = ask("one batch of marks", "Changes", done=done)["done"]
            times[f"marks of all {len(dumps)} dumps"].append(sum(times["one batch of marks"]))
            return times, session.megabytes()
