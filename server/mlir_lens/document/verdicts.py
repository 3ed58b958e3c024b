"""The verifier's verdict on each op, with what it rests on, so that a change re-runs only the rules that read it."""

from collections.abc import Collection, Hashable
from sys import getsizeof

from mlir_lens.document.acceptance import OTHER_TYPES, accepts, is_clash, resolves_clashes
from mlir_lens.document.linker import Changes
from mlir_lens.document.outlines import outline_of
from mlir_lens.ir import Operation
from mlir_lens.syntax.tree.items import OpForm, OpItem
from mlir_lens.syntax.tree.source import Source
from mlir_lens.text.diagnostics import Severity
from mlir_lens.verifier import Fault, verify
from mlir_lens.verifier.verdict_cache import SharedVerdict, shared_verdict
from mlir_lens.verifier.verify import advise, is_plainly_placed

_BYTES_WHEN_SPARSE = 120


class Verdicts:
    def __init__(self, source: Source) -> None:
        self._source, self._context = source, source.context
        self.faults: dict[Operation, list[Fault]] = {}
        self._reads: dict[Operation, tuple[Hashable, ...]] = {}
        self._readers: dict[Hashable, Operation | set[Operation]] = {}
        """Most things have one reader, and a set is large."""
        self._pending: dict[Operation, None] = {}
        self.runs = 0
        """How many times an op has been verified."""

    def note(self, changes: Changes) -> Collection[Operation]:
        """Returns the ops that it will verify for it."""
        affected = dict.fromkeys(changes.unverified)
        if self._readers:
            users = {(value.defined, "users") for value in set(changes.used)}
            for key in self._readers.keys() & (changes.changed | users):
                readers = self._readers[key]
                affected.update(dict.fromkeys(readers if isinstance(readers, set) else (readers,)))
        self._pending.update(affected)
        for op in changes.dropped_ops:
            self._forget(op)
        return affected

    def has_error(self, op: Operation) -> bool:
        """By the rules of its own definition. This may be asked before the op's turn."""
        faults = verify(op, self._context) if op in self._pending else self.faults.get(op)
        return any(fault.severity is Severity.ERROR or fault.accepted_by for fault in faults) if faults else False

    def excuses_clashes(self, op: Operation) -> bool:
        return any(fault.code == OTHER_TYPES for fault in self.faults.get(op, ()))

    @property
    def is_settled(self) -> bool:
        return not self._pending

    def settle(self, most: int | None = None) -> None:
        pending, reads, faults = self._pending, self._reads, self.faults
        for _ in range(min(most or len(pending), len(pending))):
            op = pending.popitem()[0]
            if op in reads or op in faults:
                self._forget(op)
            if op.block is not None:
                self.runs += 1
                form = op.origin.form if type(op.origin) is OpItem else None
                if not (form and form.verdict and form.verdict.is_sound and is_plainly_placed(op)):
                    self._verify(op, form)
        if getsizeof(pending) > _BYTES_WHEN_SPARSE * len(pending):  # a dict never shrinks by itself
            self._pending = dict.fromkeys(list(pending))

    def _verify(self, op: Operation, form: OpForm | None) -> None:
        if form and form.verdict is None and not op.is_opaque:
            form.verdict = shared_verdict(op, self._context)
        shared: SharedVerdict | None = form.verdict if form else None
        outline = outline_of(op) if shared and "sym_name" not in op.attributes else None
        reads: list[Hashable] = []
        if shared and outline and (form, outline.shape) == shared.sound_outline:
            reads = outline.parts
        elif faults := self._faults(op, reads) or advise(op, self._context, reads):
            self.faults[op] = faults
        elif shared and outline and set(reads).issubset(outline.parts):
            shared.sound_outline = form, outline.shape
        if reads:
            self._reads[op] = keys = tuple(set(reads))
            for key in keys:
                readers = self._readers.setdefault(key, op)
                if isinstance(readers, set):
                    readers.add(op)
                elif readers is not op:
                    self._readers[key] = {readers, op}

    def _faults(self, op: Operation, reads: list[Hashable]) -> list[Fault]:
        faults = verify(op, self._context, reads)
        if not self._context.is_named and (clash := next(filter(is_clash, op.operands), None)):
            for other in self._context.alternatives():
                if resolves_clashes(other, self._source, op, reads):
                    message = f"'{clash.name}' is {clash.defined.type!r}, and is used as {clash.type!r}"
                    return [Fault(message, severity=Severity.WARNING, code=OTHER_TYPES, accepted_by=other.number)]
            return faults
        for other in self._context.alternatives() if faults and op.kind.is_registered else ():
            if other.number != op.kind.release and accepts(other, self._source, op, reads):
                return [faults[0]._replace(severity=Severity.WARNING, accepted_by=other.number)]
        return faults

    def _forget(self, op: Operation) -> None:
        self.faults.pop(op, None)
        for key in self._reads.pop(op, ()):
            readers = self._readers[key]
            if isinstance(readers, set) and len(readers) > 1:
                readers.remove(op)
            else:
                del self._readers[key]
