"""An alignment is a promise: where it is false, a GPU traps or drops the low bits of the address."""

import numpy as np

from mlir_lens import ir
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import layout
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.memory import split_addresses
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Lanes, for_each_lane, padded


def require(machine: Machine, address: Lanes, alignment: int, why: str, mask: Array | None = None) -> None:
    """Every allocation starts at an address that is aligned to anything."""
    if alignment.bit_count() == 1 and not int(np.bitwise_or.reduce(address.integers, axis=None)) % alignment:
        return
    strays = (address.integers % max(alignment, 1) != 0) & (address.causes == 0)
    if mask is not None:
        strays = padded(strays, mask.ndim) & padded(mask, strays.ndim)
    if place := machine.first_active(strays):
        addresses = np.broadcast_to(padded(address.integers, strays.ndim), (len(address.data), *strays.shape[1:]))
        start, offset = split_addresses(for_each_lane(addresses, machine.batch.size)[place])
        if allocation := machine.run.memory.at(int(start)):
            message = f"misaligned: byte {offset} of {allocation.name} is not at a multiple of {alignment}, {why}"
            raise machine.fault(message, place[0])


def checked(machine: Machine, address: Lanes, type: Type, mask: Array | None = None) -> Lanes:
    """For an access by the running op. One that states no alignment promises that of `type`."""
    stated = machine.op.optional_attr("alignment", ir.IntegerAttr)
    if stated and stated.value:
        require(machine, address, stated.value, "which this op states", mask)
    else:
        require(machine, address, layout.alignment_of(type), f"which {type} needs", mask)
    return address


def check_argument(machine: Machine, owner: Operation, position: int, address: Lanes) -> None:
    """`owner` is a function, a call or an intrinsic."""
    stated = attributes_at(owner, "arg_attrs", position).get("llvm.align")
    if isinstance(stated, ir.IntegerAttr) and isinstance(address, Lanes):
        require(machine, address, stated.value, f"which llvm.align states for argument {position}")
