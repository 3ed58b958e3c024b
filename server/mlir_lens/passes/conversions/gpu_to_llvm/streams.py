"""Waiting. Within a thread of the host a token is a stream; an event carries it to another stream or thread."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.gpu_common.runtime import call_runtime, new_handle
from mlir_lens.passes.conversions.gpu_common.structure import with_converted_types
from mlir_lens.passes.conversions.gpu_to_llvm.converter import ASYNC_STRUCTURE, HostConverter
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[HostConverter]()


def _is_stream(handle: Value) -> bool:
    call = made_by(handle, "llvm.call")
    return call is not None and call.attributes.get("callee") is ir.symbol("mgpuStreamCreate")


def _record_event(build: HostConverter, stream: Value) -> Value:
    event = new_handle(build, "EventCreate")
    call_runtime(build, "EventRecord", event, stream)
    return event


def _event_for(build: HostConverter, token: Value) -> Value:
    """It is recorded where the token is made, since the stream may have been given more work since."""
    handle, source = build.converted(token), token.defining_op
    if not _is_stream(handle):
        return handle
    with build.excursion():
        if source:
            build.move_after(source)
        return _record_event(build, handle)


@patterns.lowers("gpu.wait")
def wait(op: Operation, build: HostConverter) -> Value | None:
    if not op.results:
        for handle in build.all_converted(op.operands):
            kind = "Stream" if _is_stream(handle) else "Event"
            call_runtime(build, f"{kind}Synchronize", handle)
            call_runtime(build, f"{kind}Destroy", handle)
        return None
    events = [_event_for(build, token) for token in op.operands]
    stream = new_handle(build, "StreamCreate")
    for event in events:
        call_runtime(build, "StreamWaitEvent", stream, event)
    for event in events:
        call_runtime(build, "EventDestroy", event)
    return stream


@patterns.lowers("async.yield")
def hand_over(op: Operation, build: HostConverter) -> Operation:
    if op.parent and not build.is_legal(op.parent):
        raise Refusal(f"the results of its '{op.parent.name}' have no llvm types")
    values, streams = build.all_converted(op.operands), []
    for at, type in enumerate(op.operand_types):
        if ir.is_dialect_type(type, "gpu.async.token"):
            streams.append(values[at])
            values[at] = _record_event(build, values[at])
    for stream in dict.fromkeys(streams):
        call_runtime(build, "StreamDestroy", stream)
    return build.op(op.name, values, attributes=op.attributes)


patterns.lowers(*ASYNC_STRUCTURE)(with_converted_types)


@patterns.lowers("gpu.set_default_device")
def choose_device(op: Operation, build: HostConverter) -> Operation:
    return call_runtime(build, "SetDefaultDevice", build.operand(op, "devIndex"))
