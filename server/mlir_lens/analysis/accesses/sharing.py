"""Whether one launch reads bytes that another writes, going by the first block of each."""

from itertools import islice, product

from mlir_lens.analysis.accesses.conflicts import Placed, placed, share_a_byte
from mlir_lens.analysis.accesses.events import Touch
from mlir_lens.analysis.accesses.guesses import FAR_LARGER
from mlir_lens.analysis.accesses.inputs import Guess, Setup
from mlir_lens.analysis.accesses.plans import Plan
from mlir_lens.analysis.accesses.running import Budget
from mlir_lens.analysis.accesses.setups import completed, sizes_given
from mlir_lens.analysis.accesses.tracing import Trace
from mlir_lens.analysis.program import Program
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.ir import Operation, Value
from mlir_lens.targets import MOST_THREADS

_WORK = 2000
_MOST_TOUCHES = 32
_SUBGROUP_SIZE = 32
_TRIALS = ((1, Guess(64, 64), Guess(64, 64)), (_SUBGROUP_SIZE, FAR_LARGER, FAR_LARGER._replace(number=98317)))
"""The threads and blocks along x where that is open, and a guess for each launch. In one trial these differ, since
two launches may be given different offsets."""


def _touches(launch: Operation, buffer: Value, program: Program, width: int, guess: Guess) -> list[Placed]:
    kernel, by_name = (launch, None) if launches_its_body(launch) else (program.callee(launch), launch)
    if kernel is None:
        return []
    plan = Plan(program, kernel)
    block, grid = (completed(sizes_given(plan, level, by_name), (width, 1, 1)) for level in ("block", "grid"))
    setup = Setup(block, grid, _SUBGROUP_SIZE, guess, by_name)
    if min(*block, *grid) < 1 or setup.thread_count > MOST_THREADS:
        return []
    touches = (each for each in Trace(plan, setup, Budget(_WORK)).events() if isinstance(each, Touch))
    certain = (each for each in touches if each.is_certain and each.buffer and each.buffer.origin is buffer)
    return list(islice(filter(None, (placed(each, (0, 0, 0)) for each in certain)), _MOST_TOUCHES))


def _reads(reader: Placed, writer: Placed) -> bool:
    read, write = reader.touch.access, writer.touch.access
    return read.reads and write.writes and not (read.is_atomic and write.is_atomic) and share_a_byte(reader, writer)


def reads_what_it_writes(reader: Operation, writer: Operation, buffer: Value, program: Program) -> bool:
    """`buffer` is no view. False where that is not established."""
    for width, one, other in _TRIALS:
        read, written = _touches(reader, buffer, program, width, one), _touches(writer, buffer, program, width, other)
        if not any(_reads(*pair) for pair in product(read, written)):
            return False
    return True
