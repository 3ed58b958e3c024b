"""out-of-bounds: an index is outside for every thread, or for one thread and iteration that can be named."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from mlir_lens import ir
from mlir_lens.analysis.effects import accesses_of
from mlir_lens.analysis.intervals import Interval
from mlir_lens.analysis.ranges import Guard, Ranges, Source, guards_of
from mlir_lens.analysis.uniformity.graph import Choice
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard, Remark
from mlir_lens.checks.gpu.windows import Window, windows_in_memref
from mlir_lens.interfaces.memory import Access, MemoryAccess, Tile
from mlir_lens.interfaces.threads import Id, Level, Register
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Answers

answers = Answers()
CODE = "out-of-bounds"

_MOST_TRIES = 48
_MOST_ACCESSES_A_LAUNCH = 100


def _windows(access: Access, analyses: Analyses) -> Iterator[Window]:
    if access.inside == "none":
        return
    if isinstance(access.buffer.type, ir.MemRefType):
        yield from windows_in_memref(access, analyses.ranges)
    elif isinstance(access.span, Tile):
        from mlir_lens.checks.gpu.pointer_windows import windows_through_pointer  # it loads two large dialects

        yield from windows_through_pointer(access.buffer, access.span, analyses)


def _outside(window: Window, ranges: Ranges) -> Interval | None:
    """The first or the last index of the window, if that is certain to be outside."""
    if (first := window.first(ranges)) is None:
        return None
    if first.low >= window.size or first.high < 0:
        return first
    last = Interval(first.low + window.length - 1, first.high + window.length - 1)
    return last if last.low >= window.size else None


def _tries(ranges: Ranges, size: int) -> Iterator[dict[Source, int]]:
    """Faults lie at the ends of a range, or next to a constant that the code compares with."""
    near = [number + step for number in (size, *ranges.constants) for step in (0, -1, 1)]
    choices = [
        [number for number in dict.fromkeys((count - 1, 0, *near)) if 0 <= number < count]
        for _, count in ranges.sources.values()
    ]
    corners = product(*(numbers[:2] for numbers in choices))
    for numbers in (*islice(corners, _MOST_TRIES), *islice(product(*choices), _MOST_TRIES)):
        yield dict(zip(ranges.sources, numbers, strict=True))


def _is_indifferent(guard: Guard, sources: Mapping[Source, object], analyses: Analyses) -> bool:
    """Whether it cannot tell one value of these sources from another."""
    for source in sources:
        is_inside = source.id is Id.THREAD if isinstance(source, Register) else guard.op in source.ancestors()
        if not is_inside:
            return False
    return guard.way is not None and analyses.uniformity.of(Choice(guard.op)).level is Level.WORKGROUP


def _witness(window: Window, guards: list[Guard], analyses: Analyses) -> tuple[Interval, list[Remark]] | None:
    """The index that some thread reaches the op with, and which thread that is."""
    survey = analyses.ranges.pinning({})
    window.first(survey)
    varied = dict(survey.sources)
    for guard in guards:
        survey.passes(guard)
    for pinned in _tries(survey, window.size) if varied else ():
        thread = analyses.ranges.pinning(pinned)
        if (found := _outside(window, thread)) is None:
            continue
        verdicts = ((guard, thread.passes(guard)) for guard in guards)
        if all(_is_indifferent(guard, varied, analyses) if passes is None else passes for guard, passes in verdicts):
            notes = [(place, _when(source, pinned[source])) for source, (place, count) in varied.items() if count > 1]
            return found, notes or [(place, _when(source, 0)) for source, (place, _) in islice(varied.items(), 1)]
    return None


def _when(source: Source, number: int) -> str:
    if isinstance(source, Register):
        return f"when the {source.id.name.lower()} id in {'xyz'[source.axis]} is {number}"
    return f"in iteration {number} of this loop, counting from 0"


def indices_are_inside(op: Operation, analyses: Analyses) -> Hazards:
    """For any op that implements `MemoryAccess`."""
    windows = ((access, window) for access in accesses_of(op) for window in _windows(access, analyses))
    for access, window in windows:
        buffer, type, axis, size, start, length = window
        # A size of 0 is how workgroup memory is declared whose size the launch gives.
        first = None if size in (0, ir.DYNAMIC) else window.first(analyses.ranges)
        if first is None or 0 <= first.low <= first.high <= size - length:
            continue
        guards = list(guards_of(analyses.program, op))
        if any(analyses.ranges.passes(guard) is False for guard in guards):
            return
        notes: list[Remark] = []
        if index := _outside(window, analyses.ranges):
            notes += [(start, f"'{start.name}' is {_spelled(first)}")] if isinstance(start, ir.Value) else []
        elif access.is_by_each_lane and (found := _witness(window, guards, analyses)):
            index, notes = found
        else:
            continue
        message = f"index {_spelled(index)} is outside dimension {axis} of {type!r}, whose size is {size}"
        message += f"; the op spans {length} indices of it" * (length > 1)
        yield Hazard(CODE, op, message, (*notes, (buffer, f"'{buffer.name}' is defined here")))
        return


def _is_access(op: Operation) -> bool:
    return MemoryAccess.of(op.kind) is not None


@answers.implements(Warns, "gpu.launch_func")
def kernel_stays_inside(op: Operation, analyses: Analyses) -> Hazards:
    """What is wrong with the kernel however it is launched is reported there."""
    program = analyses.program
    if (kernel := program.called(op)) is None:
        return
    alone, launched = (Analyses(kernel, program, analyses.choice, analyses.vendors, launch) for launch in (None, op))
    for access in program.ops_that(kernel, _is_access)[:_MOST_ACCESSES_A_LAUNCH]:
        if (found := next(indices_are_inside(access, launched), None)) and not any(indices_are_inside(access, alone)):
            notes = (access, "the kernel makes the access here"), *found.notes
            yield Hazard(CODE, op, f"with the sizes of this launch, {found.message}", notes)
            return


def _spelled(index: Interval) -> str:
    return str(index.low) if index.only is not None else f"{index.low} to {index.high}"
