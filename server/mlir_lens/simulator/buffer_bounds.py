"""What happens to an access on the edge of a buffer resource, where chips differ."""

from mlir_lens.simulator.buffer_resources import Reach
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Lanes

_ON_THE_EDGE = "chips differ on an access that is only partly in its buffer, or that only its scalar offset takes out"


def loaded(machine: Machine, reach: Reach, value: Lanes) -> Lanes:
    return value.undefined_where(reach.is_unsure, machine.cause(_ON_THE_EDGE))


def written(machine: Machine, reach: Reach) -> Array:
    """Which elements are."""
    if machine.first_active(reach.is_unsure):
        raise Unsupported(_ON_THE_EDGE)
    return reach.is_made
