"""The verifier's verdict on each op, with what it rests on, so that a change re-runs only the rules that read it."""

from collections.abc import Collection, Hashable, Iterable
from sys import getsizeof

from mlir_lens.document.acceptance import OTHER_TYPES, accepts, is_clash, resolves_clashes
from mlir_lens.document.linker import Changes
from mlir_lens.document.outlines import outline_of
from mlir_lens.ir import Operation, Value
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.syntax.tree.source import Source
from mlir_lens.text.diagnostics import Severity
from mlir_lens.verifier import Fault, verify
from mlir_lens.verifier.structure import has_plain_operands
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
        self._has_read_users = False
        self.runs = 0
        """How many times an op has been verified."""

    def note(self, changes: Changes, *, is_eager: bool = False) -> Collection[Operation]:
        """Returns the ops that it verifies for it.

        If `is_eager`, new ops are verified at once, which is quicker while they are in the processor's cache. One that
        has a fault still waits, since what it lacks may be in text that is not yet read.
        """
        affected = dict.fromkeys(changes.unverified)
        if self._readers:
            users = {(value.defined, "users") for value in set(changes.used)} if self._has_read_users else set()
            for key in self._readers.keys() & (changes.changed | users):
                readers = self._readers[key]
                affected.update(dict.fromkeys(readers if isinstance(readers, set) else (readers,)))
        for op in affected:
            if not (is_eager and op.origin in changes.unbound and self._verify(op, may_fail=False)):
                self._pending[op] = None
                if is_eager and op.origin is None:  # it is implied, and may be old
                    self.settle_sound([op])
        for op in changes.dropped_ops:
            self._forget(op)
        return affected

    def has_error(self, op: Operation) -> bool:
        """By the rules of its own definition. This may be asked before the op's turn."""
        faults = verify(op, self._context) if op in self._pending else self.faults.get(op)
        return any(fault.severity is Severity.ERROR or fault.accepted_by for fault in faults) if faults else False

    def grounds(self, ops: Iterable[Operation]) -> tuple[bool, list[Hashable]]:
        """Whether one of them has a fault or a remark as things are, and all that their verdicts rest on."""
        has_fault = False
        reads: list[Hashable] = []
        for op in ops:
            if op in self._pending:
                has_fault |= bool(verify(op, self._context, reads) or advise(op, self._context, reads))
            else:
                has_fault |= op in self.faults
                reads += self._reads.get(op, ())
        return has_fault, reads

    @property
    def pending(self) -> Collection[Operation]:
        return self._pending

    @property
    def keys_read(self) -> Collection[Hashable]:
        return self._readers

    def excuses_clashes(self, op: Operation) -> bool:
        return any(fault.code == OTHER_TYPES for fault in self.faults.get(op, ()))

    @property
    def is_settled(self) -> bool:
        return not self._pending

    def settle(self, most: int | None = None) -> None:
        pending = self._pending
        for _ in range(min(most or len(pending), len(pending))):
            self._forget(op := pending.popitem()[0])
            self._verify(op, may_fail=True)
        if getsizeof(pending) > _BYTES_WHEN_SPARSE * len(pending):  # a dict never shrinks by itself
            self._pending = dict.fromkeys(list(pending))

    def settle_sound(self, ops: Iterable[Operation]) -> None:
        """Those that have a fault go on waiting."""
        for op in ops:
            if op in self._pending:
                self._forget(op)
                if self._verify(op, may_fail=False):
                    del self._pending[op]

    def _verify(self, op: Operation, *, may_fail: bool) -> bool:
        """For one that has no verdict. Returns whether it has got one."""
        if op.block is None:
            return True
        self.runs += 1
        form = op.origin.form if type(op.origin) is OpItem else None
        shared: SharedVerdict | None = form.verdict if form else None
        if shared and shared.is_sound and is_plainly_placed(op):
            return True
        is_plain = has_plain_operands(op)  # then the form tells their types, and which are the same
        if op.is_opaque or not is_plain:
            shared = None
        elif form and shared is None:
            shared = form.verdict = shared_verdict(op, self._context)
        outline = outline_of(op) if shared and "sym_name" not in op.attributes else None
        if shared and outline and form is shared.sound_form and outline.shape == shared.sound_shape:
            self._remember(op, outline.parts)
            return True
        reads: list[Hashable] = []
        faults = verify(op, self._context, reads, shared=shared)
        clash = None if is_plain or self._context.is_named else next(filter(is_clash, op.operands), None)
        if (faults or clash) and not may_fail:
            return False
        if faults := self._excused(op, faults, clash, reads) or advise(op, self._context, reads):
            self.faults[op] = faults
        elif shared and outline and set(reads).issubset(outline.parts):
            shared.sound_form, shared.sound_shape = form, outline.shape
        self._has_read_users |= any(type(key) is tuple and key[1] == "users" for key in reads)
        self._remember(op, set(reads))
        return True

    def _remember(self, op: Operation, reads: Collection[Hashable]) -> None:
        """No key comes twice."""
        if reads:
            self._reads[op] = keys = tuple(reads)
            for key in keys:
                readers = self._readers.setdefault(key, op)
                if readers is op:
                    continue
                if isinstance(readers, set):
                    readers.add(op)
                else:
                    self._readers[key] = {readers, op}

    def _excused(self, op: Operation, faults: list[Fault], clash: Value | None, reads: list[Hashable]) -> list[Fault]:
        """With what the other releases say."""
        if clash:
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
