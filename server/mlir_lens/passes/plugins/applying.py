"""Applies a pattern whole or not at all, and verifies what it has touched."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from mlir_lens.analysis.effects import must_run
from mlir_lens.ir import Operation, Unknowable
from mlir_lens.ir.plugins import Complaint, OnlyLooking
from mlir_lens.passes.patterns import PassError, Refusal
from mlir_lens.passes.plugins.builder import Builder, Pattern, Scope
from mlir_lens.passes.plugins.journal import Journal
from mlir_lens.passes.rewriter import RESTS_ON_THE_UNKNOWN
from mlir_lens.passes.sealing import Sealed
from mlir_lens.text.diagnostics import Severity
from mlir_lens.verifier import verify

MOST_REWRITES = 1_000
"""Of one op of the text, and of all that comes of it."""


class InvalidResultError(Complaint):
    def __init__(self, message: str, op: Operation | None = None) -> None:
        super().__init__(message)
        self.op = op


def name_of(function: Callable[..., object]) -> str:
    return getattr(function, "__name__", type(function).__name__)


class Applier:
    def __init__(self, scope: Scope, vet: Callable[[Journal], None] = lambda journal: None) -> None:
        """`vet` may raise `Refusal` for a change that has been made."""
        self.scope, self._vet = scope, vet
        self.excused: set[Operation] = set()
        """They were not valid before, so a pattern that only passes them by is not to blame."""
        self._rewrites: Counter[object] = Counter()
        self._growth: Counter[object] = Counter()
        self._latest: dict[object, Pattern] = {}

    def apply(self, pattern: Pattern, op: Operation) -> Journal | None:
        """None where it does not apply. Where it raises, as a `Refusal` or anything else, nothing has changed."""

        def change(journal: Journal) -> None:
            build = Builder(self.scope, journal, op)
            with OnlyLooking(op):
                result = pattern(op, build)
            own = self.scope.counterpart(result)
            stays = own is op or (op.results and own in (op.result, op.results, list(op.results)))
            if result is not None and not stays:
                build.replace(op, result)

        if journal := self._attempt(change):
            self._rewrites[op.origin] += 1
            self._latest[op.origin] = pattern
            self._growth.update(each.origin for each in journal.made)
            self._growth.subtract(each.origin for each in journal.erased)
        return journal

    def run(self, function: Callable[[Operation, Builder], object], root: Operation) -> None:
        """The same for a whole pass."""

        def change(journal: Journal) -> None:
            with OnlyLooking(root):
                function(root, Builder(self.scope, journal, root, is_inside=True))

        self._attempt(change)

    def require_an_end(self, op: Operation) -> None:
        """Raises `PassError` once the op's text has been rewritten too often."""
        count = self._rewrites[op.origin]
        if count > MOST_REWRITES and count > MOST_REWRITES + 10 * self._sizes[op.origin]:
            again = f"'{op.name}', or what came of it, has been rewritten {MOST_REWRITES:,} times"
            raise PassError(op, f"the pattern '{name_of(self._latest[op.origin])}' never stops matching: {again}")

    @cached_property
    def _sizes(self) -> Counter[object]:
        """Earlier passes may have made many ops of one."""
        return Counter(op.origin for op in self.scope.root.walk()) - self._growth

    def _attempt(self, change: Callable[[Journal], object]) -> Journal | None:
        journal = Journal()
        try:
            change(journal)
            if _is_idle(journal):
                return None
            self._vet(journal)
            self._check(journal)
        except BaseException as error:
            journal.undo()
            blamed = error.op if isinstance(error, InvalidResultError) else None
            if blamed and blamed not in self.excused and blamed.block and self._fault_of(blamed):
                self.excused.add(blamed)
                return self._attempt(change)
            if isinstance(error, Unknowable):
                raise Refusal(RESTS_ON_THE_UNKNOWN) from None
            raise
        finally:
            journal.is_closed = True
        return journal

    def _check(self, journal: Journal) -> None:
        journal.refresh_dominance()
        if any(region.blocks for region in journal.regions):
            raise InvalidResultError("a region was built, and given to no op")
        for op in journal.erased:
            arguments = (each for region in op.regions for block in region.blocks for each in block.arguments)
            if user := next((user for value in (*op.results, *arguments) for user in value.raw_users), None):
                raise InvalidResultError(f"'{op.name}' was erased, and '{user.name}' still uses it")
        for op in dict.fromkeys(_affected(journal)):
            is_bystander = op not in journal.changed
            if op not in journal.erased and not (is_bystander and op in self.excused) and (fault := self._fault_of(op)):
                raise InvalidResultError(f"the result would not be valid: {fault}", op if is_bystander else None)

    def _fault_of(self, op: Operation) -> str | None:
        faults = () if isinstance(op.kind, Sealed) or not op.raw_parent else verify(op, self.scope.context)
        return next((fault.message for fault in faults if fault.severity is Severity.ERROR), None)


def _is_idle(journal: Journal) -> bool:
    """A pattern may build a constant and then find that it does not apply. If so, all is taken back."""
    made = set(journal.made)

    def is_needless(op: Operation) -> bool:
        users = (user for result in op.results for user in result.raw_users)
        return bool(op.results) and made.issuperset(users) and not must_run(op)

    if journal.only_adds and all(map(is_needless, made)):
        journal.undo()
    return not journal


def _affected(journal: Journal) -> Iterator[Operation]:
    """The ops around them may have rules too, which wait for the check of the whole result."""
    yield from journal.survivors()
    for op in journal.made:
        ends = (block.raw_last for region in op.regions for block in region.blocks)
        yield from filter(None, (*ends, op.raw_next is None and op.raw_previous))
    for block in journal.blocks:
        if (region := block.region) and (owner := region.raw_parent):
            yield from filter(None, (block.raw_last, len(region.blocks) == 1 and owner))


def rewrite_each(ops: Iterable[Operation], rewrite: Callable[[Operation], Journal | None], *, repeats: bool) -> None:
    """In their order. With `repeats`, also the ops that come of them, and each again when it is touched."""
    wanted = dict.fromkeys(ops)
    pending = dict.fromkeys(reversed(wanted))
    while pending:
        op, _ = pending.popitem()
        if op in wanted and (journal := rewrite(op)):
            wanted.update(dict.fromkeys(journal.made if repeats else ()))
            for erased in journal.erased:
                wanted.pop(erased, None)
            pending.update(dict.fromkeys(reversed([*journal.survivors(), op]) if repeats else ()))
