"""missing-wait: a buffer is read while an asynchronous op that writes it may still be running.

The lowering puts an op on the stream of the token that it takes, so two ops that take one token count as ordered.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.aliasing import base_of, is_buffer
from mlir_lens.analysis.buffer_uses import Use
from mlir_lens.analysis.effects import accesses_of, own_effects
from mlir_lens.analysis.program import Program
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.interfaces.kernels import Launch
from mlir_lens.interfaces.loops import Condition, CountedLoop, RunsRegions
from mlir_lens.interfaces.memory import READ, WRITE
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.ir.hooks import Answers

answers = Answers()
CODE = "missing-wait"

_WAIT = "gpu.wait"
_PRINTS_A_BUFFER = re.compile(r"printMemref\w+")
"""The functions of MLIR's runner, by which most programs show their results."""
_MOST_STREAMS = 64


@dataclass(eq=False)
class _Stream:
    """The host is one too."""

    seen: dict["_Stream", int] = field(default_factory=dict)
    """How many writes of each stream are over before its next op starts."""

    def wait_for(self, other: "_Stream") -> None:
        for stream, count in other.seen.items():
            self.seen[stream] = max(count, self.seen.get(stream, 0))


class _Write(NamedTuple):
    op: Operation
    buffer: Value
    stream: _Stream
    number: int


def _tokens(values: tuple[Value, ...]) -> list[Value]:
    return [value.defined for value in values if ir.is_dialect_type(value.type, "gpu.async.token")]


def _is_whole(buffer: Value) -> bool:
    """Whether it has all the elements of the memory that it views."""
    while (maker := buffer.defining_op) and maker.has_trait("CastOpInterface") and maker.operands:
        buffer = maker.operands[0]
    return buffer.defined is base_of(buffer)


def _overlap(write: _Write, reader: Operation, buffer: Value, program: Program) -> bool:
    """Two kernels may well keep to parts of their own, and so may the users of two views."""
    if Launch.of(write.op.kind) and Launch.of(reader.kind):
        from mlir_lens.analysis.accesses.sharing import reads_what_it_writes  # most files never need the analysis

        return reads_what_it_writes(reader, write.op, base_of(buffer), program)
    is_all_written = _is_whole(write.buffer) and (_is_whole(buffer) or not Launch.of(write.op.kind))
    is_all_read = _is_whole(buffer) and not Launch.of(reader.kind) and not accesses_of(reader)
    return buffer.defined is write.buffer.defined or is_all_written or is_all_read


class _Walk:
    """Through a host function, in the order of its text. Whatever is not understood may wait for everything."""

    def __init__(self, analyses: Analyses) -> None:
        self._analyses, self._program = analyses, analyses.program
        self._host = _Stream()
        self._streams: dict[Value, _Stream] = {}
        """By token."""
        self._writes: dict[Value, _Write] = {}
        """The last to each buffer."""

    def through(self, block: Block) -> Hazards:
        for op in block.raw_ops():
            if not self._program.is_valid(op):
                self._writes.clear()
            elif op.has_trait("AsyncOpInterface") and op.kind.dialect == "gpu":
                yield from self._gpu_op(op)
            elif op.regions:
                yield from self._regions(op)
            else:
                yield from self._early_reads(op, self._host, self._read_by_host(op))
                if own_effects(op) is None:
                    self._writes.clear()
        # The next block to run may be any.
        self._writes = {base: write for base, write in self._writes.items() if write.op.block is not block}

    def _regions(self, op: Operation) -> Hazards:
        runs_in_place = any(hook.of(op.kind) for hook in (RunsRegions, CountedLoop, Condition))
        for region in op.regions:
            for block in region.blocks:
                if not runs_in_place or len(region.blocks) > 1:
                    self._writes.clear()
                yield from self.through(block)

    def _read_by_host(self, op: Operation) -> Iterator[Use]:
        if not self._writes:
            return
        if (callee := self._program.called(op)) is None:
            yield from self._analyses.buffer_uses.by(op)
        elif _PRINTS_A_BUFFER.fullmatch(callee.symbol_name or "") and not callee.regions[0].blocks:
            yield from (Use(buffer, READ, op) for buffer in filter(is_buffer, op.operands))

    def _gpu_op(self, op: Operation) -> Hazards:
        taken, given = _tokens(op.operands), _tokens(op.results)
        awaited = [self._streams[token] for token in taken if token in self._streams]
        is_understood = len(awaited) == len(taken) and len(self._host.seen) < _MOST_STREAMS
        if not is_understood or (not given and not taken and op.name != "gpu.memcpy"):
            self._writes.clear()
            self._host.seen.clear()
            return
        stream = self._host if not given else awaited[0] if awaited and op.name != _WAIT else _Stream()
        for other in (*awaited, self._host):
            stream.wait_for(other)
        if len(stream.seen) > _MOST_STREAMS:
            self._writes.clear()
            return
        self._streams.update(dict.fromkeys(given, stream))
        uses = list(self._analyses.buffer_uses.by(op))
        if given or taken or any(Launch.of(write.op.kind) for write in self._written(uses)):
            yield from self._early_reads(op, stream, iter(uses))
        for use in uses if given else ():
            if use.kind == WRITE:
                stream.seen[stream] = number = stream.seen.get(stream, 0) + 1
                self._writes[base_of(use.buffer)] = _Write(op, use.buffer, stream, number)

    def _written(self, uses: list[Use]) -> Iterator[_Write]:
        return filter(None, (self._writes.get(base_of(use.buffer)) for use in uses))

    def _early_reads(self, op: Operation, stream: _Stream, uses: Iterator[Use]) -> Hazards:
        for use in {(each.buffer, each.kind): each for each in uses}.values():
            write = self._writes.get(base := base_of(use.buffer)) if use.kind == READ else None
            is_early = write and stream.seen.get(write.stream, 0) < write.number
            if write and is_early and _overlap(write, op, use.buffer, self._program):
                del self._writes[base]
                token = _tokens(write.op.results)[0].name
                remedy = (
                    f"'{_WAIT} [{token}]' must come first" if stream is self._host else f"it must depend on '{token}'"
                )
                message = f"this reads '{use.buffer.name}' without waiting for the op that writes it; {remedy}"
                yield Hazard(CODE, op, message, ((write.op, f"'{write.buffer.name}' is written asynchronously here"),))


@answers.implements(Warns, "gpu.launch", "gpu.launch_func", "gpu.memcpy", "gpu.memset")
def results_are_waited_for(op: Operation, analyses: Analyses) -> Hazards:
    """The first asynchronous op of a function has the whole of it looked at."""
    host = analyses.program.home(op.block)
    if host and op.results and (CODE, host) not in analyses.reported:
        analyses.reported.add((CODE, host))
        for block in host.regions[0].blocks:
            yield from _Walk(analyses).through(block)
