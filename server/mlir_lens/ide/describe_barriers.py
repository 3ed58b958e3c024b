"""Says which accesses a barrier separates."""

from math import prod

from mlir_lens.analysis.accesses.conflicts import Conflict
from mlir_lens.analysis.accesses.events import Touch
from mlir_lens.analysis.accesses.plans import Plan
from mlir_lens.analysis.accesses.races import Search, finished
from mlir_lens.analysis.accesses.separation import Separation, separated_by
from mlir_lens.analysis.accesses.setups import subgroup_sizes_for
from mlir_lens.analysis.calls import functions_in, launches_of, run_by
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.program import Program, is_function
from mlir_lens.analysis.targets import targets_at
from mlir_lens.document import Chunk, Document
from mlir_lens.document.problems import span_of
from mlir_lens.ide.markdown import code, paragraphs
from mlir_lens.interfaces.threads import Level, group_of
from mlir_lens.ir import Operation

_MOST_LISTED = 8
_MOST_OPS = 300
"""In a module with more at its top level, the callers of a helper are not looked for."""


def _kernel_that_runs(home: Operation, program: Program) -> Operation | None:
    if not is_function(home) or is_kernel(home, program):
        return home
    kernels = (each for each in functions_in(home.raw_parent, program, _MOST_OPS) if is_kernel(each, program))
    return next((kernel for kernel in kernels if home in run_by(kernel)), None)


def _pair(conflict: Conflict, document: Document, chunk: Chunk) -> str:
    def access(touch: Touch) -> str:
        line = document.buffer.line_of(chunk.start + span_of(touch.op).start) + 1
        return f"the {'write' if touch.access.writes else 'read'} on line {line}"

    earlier, later = conflict.earlier.touch, conflict.later.touch
    assert later.buffer
    return f"- {code(later.buffer.name)}: {access(earlier)} from {access(later)}"


def _how_tried(found: Separation, kernel: Operation, home: Operation) -> str:
    block = "x".join(str(size) for size in found.setup.block if size > 1) or "1"
    parts = [f"blocks of {block} thread{'s' * (prod(found.setup.block) > 1)}"]
    parts += [f"{found.setup.guess.number} for what the arguments leave open"] * found.has_guessed
    parts += ["only some rounds of long loops"] * found.has_skipped
    place = "" if kernel is home else f" in {code(f'@{kernel.symbol_name}')}"
    return f"Tried{place} with {', and '.join(parts)}."


def describe_barrier(document: Document, chunk: Chunk, op: Operation) -> str | None:
    """As Markdown. None where nothing is established."""
    program = Program(chunk.is_valid)
    home = program.home(op.block)
    if not (home and program.is_valid(op) and program.is_valid(home)) or group_of(op) is not Level.WORKGROUP:
        return None
    if (kernel := _kernel_that_runs(home, program)) is None:
        return None
    launch = next(iter(launches_of(kernel, program)), None) if is_function(kernel) else None
    size = subgroup_sizes_for(targets_at(kernel, document.chips))[0]
    if (found := finished(separated_by(op, Search(Plan(program, kernel), size, launch)))) is None:
        return None
    tried = _how_tried(found, kernel, home)
    if not found.conflicts:
        return f"**Separates no accesses**: without it, no two threads conflict. {tried}" if found.is_all else None
    lines = list(dict.fromkeys(_pair(each, document, chunk) for each in found.conflicts))
    more = f"\n- and {len(lines) - _MOST_LISTED} more" * (len(lines) > _MOST_LISTED)
    return paragraphs("**Separates** accesses of different threads:", "\n".join(lines[:_MOST_LISTED]) + more, tried)
