"""Stops a run at the fault of a plug-in."""

from collections.abc import Iterator
from contextlib import contextmanager

from mlir_lens.interfaces.running import Function
from mlir_lens.ir import Unknowable
from mlir_lens.ir.plugins import OnlyLooking, cause_of
from mlir_lens.passes.patterns import Refusal
from mlir_lens.simulator.faults import Fault, Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.memory import MemoryLimit

OUR_OWN = (Fault, Unsupported, MemoryLimit, MemoryError)
"""What an access raises about the program or the machine."""


@contextmanager
def blaming(function: Function, machine: Machine) -> Iterator[None]:
    try:
        with OnlyLooking(machine.op):
            yield
    except OUR_OWN:
        raise
    except Refusal as refusal:
        raise Fault(machine.op, str(refusal) or f"'{machine.op.name}' refuses its operands") from None
    except Unknowable as reason:
        raise Unsupported(str(reason) or "a part of it could not be read") from None
    except (Exception, SystemExit) as error:
        raise Unsupported(f"the plug-in '{function.plugin}' failed: {cause_of(error, function.call)}") from None
