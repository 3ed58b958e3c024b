"""What stops a run."""

from collections.abc import Sequence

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
