"""Puts a race into words, and into the arguments of a run that shows it."""

from collections.abc import Iterator, Sequence
from math import prod

from mlir_lens import ir
from mlir_lens.analysis.accesses.crowding import holds_indices
from mlir_lens.analysis.accesses.events import Touch
from mlir_lens.analysis.accesses.examination import Examination, Side
from mlir_lens.analysis.accesses.inputs import Inputs
from mlir_lens.analysis.accesses.races import Finding
from mlir_lens.analysis.accesses.threads import coordinates
from mlir_lens.analysis.accesses.values import Buffer, View
from mlir_lens.analysis.calls import arguments_of
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.analysis.intervals import width_of
from mlir_lens.analysis.program import is_function
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import MemRefType, Operation, Type

_SHORTEST_BEHIND_A_POINTER, _LONGEST_BEHIND_A_POINTER = 1 << 10, 1 << 22
_NAMED_ELEMENTS = (ir.I8, ir.I16, ir.I32, ir.I64, ir.F16, ir.BF16, ir.F32, ir.F64)


def _spelled(numbers: Sequence[int], sizes: Sequence[int]) -> str:
    """Without the last axes, where their size is 1."""
    count = max((axis + 1 for axis, size in enumerate(sizes) if size > 1), default=1)
    return ", ".join(map(str, numbers[:count])).join("()" if count > 1 else ("", ""))


def _thread_name(side: Side, finding: Finding) -> str:
    """A race within the first block needs no word of blocks."""
    race, setup = finding.race, finding.examination.trace.setup
    thread = f"thread {_spelled(coordinates(side.thread, setup.block), setup.block)}"
    return f"{thread} of block {_spelled(side.block, setup.grid)}" if any(race.later.block) else thread


def _element_name(buffer: Buffer, byte: int, touch: Touch, inputs: Inputs) -> str:
    """In terms of the buffer as it was declared, whichever view leads there."""
    if buffer not in inputs.wholes:
        return f"{buffer.name}[{byte // (touch.element_size or 1)}]"
    type, view = inputs.wholes[buffer]
    strides = [each for each in view.strides if isinstance(each, int) and each > 0]
    if (
        len(strides) < type.rank
        or not isinstance(view.offset, int)
        or type.element is not ir.element_of(touch.access.buffer.type)
    ):
        return f"byte {byte} of {buffer.name}"
    rest, indices = byte // DEFAULT_LAYOUT.size_of(type.element) - view.offset, [0] * type.rank
    for at in sorted(range(type.rank), key=lambda at: -strides[at]):
        indices[at], rest = divmod(rest, strides[at])
    return f"{buffer.name}[{', '.join(map(str, indices))}]"


def _verb_for(touch: Touch) -> str:
    access = touch.access
    return "atomically " * access.is_atomic + (
        "reads" if not access.writes else "updates" if access.reads else "writes"
    )


def describe_race(finding: Finding) -> str:
    (earlier, later, buffer, byte), trace = finding.race, finding.examination.trace
    verb, other_verb = _verb_for(later.touch), _verb_for(earlier.touch)
    access = f"{_thread_name(later, finding)} {verb} {_element_name(buffer, byte, later.touch, trace.inputs)}"
    other = f"{_thread_name(earlier, finding)} {'also ' * (verb == other_verb)}{other_verb}"
    if not finding.race.is_within_a_block:
        return f"{access}, which {other}, and no barrier orders two blocks"
    if earlier.touch is later.touch:
        return f"{access}, which {other} with another value"
    return f"{access}, which {other}, and no barrier for {buffer.space} memory lies between"


def describe_other_access(finding: Finding) -> str:
    return f"{_thread_name(finding.race.earlier, finding)} {_verb_for(finding.race.earlier.touch)} it here"


def _source(buffer: Buffer, seed: int, examination: Examination) -> str:
    """Random numbers would be no indices."""
    return "zeros" if holds_indices(buffer, examination) else f"random:{seed}"


def _element_behind(touch: Touch | None) -> Type:
    if touch is None:
        return ir.F32
    moved = touch.access.stored or (touch.op.operands[-1] if touch.access.writes else touch.op.results[0])
    element = ir.element_of(moved.type)
    return element if element in _NAMED_ELEMENTS else ir.IntegerType(8 * min(touch.element_size or 1, 8))


def _pointer_shape(buffer: Buffer, examination: Examination) -> str:
    touch, end = examination.reached.get(buffer, (None, 0))
    element = _element_behind(touch)
    length = end // DEFAULT_LAYOUT.size_of(element) + 1
    for_all_blocks = min(length * prod(examination.trace.setup.grid), _LONGEST_BEHIND_A_POINTER)
    shape = examination.trace.inputs.guessed_shapes.get(buffer) or [
        max(length, for_all_blocks, _SHORTEST_BEHIND_A_POINTER)
    ]
    return "x".join(map(str, [*shape, element]))


def _arguments(function: Operation, examination: Examination) -> Iterator[str]:
    inputs = examination.trace.inputs
    parameters = function.regions[0].entry.raw_arguments[: len(signature_of(function).inputs)]
    for seed, parameter in enumerate(parameters, 1):
        descriptor, found, type = inputs.descriptor(parameter, function), inputs[parameter], parameter.type
        if descriptor and parameter is not descriptor.pointer:
            continue
        view = found if isinstance(found, View) else None
        source = _source(view.buffer, seed, examination) if view else f"random:{seed}"
        if width_of(type):
            yield str(found if isinstance(found, int) else 1)
        elif view and not isinstance(type, MemRefType):
            yield f"{source}@{_pointer_shape(view.buffer, examination)}"
        elif isinstance(type, MemRefType) and type.has_rank and not type.has_static_shape:
            sizes = zip(view.sizes if view and view.sizes else type.shape, inputs.guess.shape(type.shape), strict=True)
            shape = (size if isinstance(size, int) and size >= 0 else usual for size, usual in sizes)
            yield f"{source}@{'x'.join(map(str, shape))}"
        else:
            yield source


def _passes_a_buffer_twice(launch: Operation, inputs: Inputs) -> bool:
    buffers = [view.buffer for each in arguments_of(launch) if isinstance(view := inputs[each], View)]
    return len(set(buffers)) < len(buffers)


def run_for(finding: Finding) -> tuple[Operation, str] | None:
    """The kernel or the host function to run, and the flags for `mlir-lens run`. None for a launch in no function."""
    race, examination = finding
    trace, flags = examination.trace, []
    setup, start = trace.setup, trace.plan.kernel
    if setup.launch and _passes_a_buffer_twice(setup.launch, trace.inputs):
        start = setup.launch
    if (function := next(filter(is_function, (start, *start.ancestors())), None)) is None:
        return None
    if function is trace.plan.kernel:
        for name, sizes in (("grid", setup.grid), ("block", setup.block)):
            flags.append(f"--{name} {_spelled(sizes, sizes).strip('()').replace(' ', '')}")
        if (sized := trace.inputs.sized_by_launch) in examination.reached and sized:
            flags.append(f"--shared-memory {examination.reached[sized][1]}")
    flags += (f"--arg {each}" for each in _arguments(function, examination))
    if race is not examination.first or examination.reads_blank_memory:  # another fault comes before it
        flags.append("--keep-going")
    return function, " ".join(flags)
