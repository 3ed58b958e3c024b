"""What stops a run, and what it can go on after."""

from collections.abc import Iterator, Sequence

from mlir_lens.ir import Operation

Remark = tuple[Operation, str]


class Fault(Exception):
    """The program went wrong at `op`, or reached a limit there."""

    def __init__(self, op: Operation, message: str, notes: Sequence[Remark] = ()) -> None:
        super().__init__(message)
        self.op = op
        self.notes = notes


class CannotRun(Fault):
    """The program may be right, but the simulator has no meaning for `op`."""


class Unsupported(Exception):
    """The reason for a `CannotRun`, from code that does not know the op."""


class UsageError(Exception):
    """The run was asked for in a way that does not suit the program."""


class Doubt(Fault):
    """A warning. The run goes on after it, and does not count as failed."""


class Findings:
    """What the run has gone on after, once for each op."""

    def __init__(self, *, keeps_going: bool = False) -> None:
        self._keeps_going = keeps_going
        self._by_op: dict[tuple[Operation, type[Fault]], Fault] = {}

    def __iter__(self) -> Iterator[Fault]:
        return iter(self._by_op.values())

    @property
    def has_faults(self) -> bool:
        return not all(isinstance(each, Doubt) for each in self)

    def report(self, fault: Fault) -> None:
        """For a race or an undefined value, which a GPU would not notice. Raises it, unless the run keeps going."""
        if not self._keeps_going:
            raise fault
        self._by_op.setdefault((fault.op, Fault), fault)

    def warn(self, fault: Fault) -> None:
        self._by_op.setdefault((fault.op, Doubt), Doubt(fault.op, str(fault), fault.notes))
