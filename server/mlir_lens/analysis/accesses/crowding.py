"""Where more threads store than a buffer has elements, two share one whatever the data, so any data is a witness."""

from mlir_lens.analysis.accesses.events import Touch
from mlir_lens.analysis.accesses.examination import Examination
from mlir_lens.analysis.accesses.values import Buffer
from mlir_lens.analysis.control_flow import closure
from mlir_lens.analysis.effects import accesses_of
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.interfaces.loops import CountedLoop
from mlir_lens.ir import Operation, Value


def is_crowded(touch: Touch) -> bool:
    access, buffer = touch.access, touch.buffer
    if touch.offset is not None or not touch.is_certain or buffer is None or buffer.space is MemorySpace.PRIVATE:
        return False
    is_plain_store = access.writes and not (access.is_atomic or access.span)
    return is_plain_store and 0 < (buffer.size or 0) < touch.threads.bit_count() * touch.width


def _leads_to_an_address(load: Operation) -> bool:
    def is_address(value: Value, user: Operation) -> bool:
        is_bound = CountedLoop.of(user.kind) and value in user.operands[: len(user.operands) - len(user.results)]
        return bool(is_bound) or any(value in (each.buffer, *each.indices) for each in accesses_of(user))

    values = closure(load.results, lambda value: (result for user in value.raw_users for result in user.results))
    return any(is_address(value, user) for value in values for user in value.raw_users)


def holds_indices(buffer: Buffer, examination: Examination) -> bool:
    return any(touched is buffer and _leads_to_an_address(op) for op, touched in examination.touches)


def inputs_with_indices(examination: Examination) -> frozenset[Value]:
    """The origins of the buffers that the kernel is given, takes indices from, and does not write."""
    written = {each.buffer for each in examination.touches.values() if each.access.writes}
    read = (each for each in examination.reached.keys() - written if each.space is MemorySpace.GLOBAL)
    return frozenset(
        each.origin for each in read if isinstance(each.origin, Value) and holds_indices(each, examination)
    )
