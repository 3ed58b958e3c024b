"""`wgmma`: four warps multiply matrices that stay in workgroup memory, and may use the sums only after a wait."""

from typing import NamedTuple

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment
from mlir_lens.analysis.fragments.warpgroups import ROWS, WARPGROUP
from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import accesses, layout, numbers
from mlir_lens.simulator.clock import SyncObject
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.member_masks import WARP_SIZE
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import matrices
from mlir_lens.simulator.semantics.common.tensor_cores import as_tf32
from mlir_lens.simulator.semantics.hopper.lanes import mask_of, numbers_in
from mlir_lens.simulator.semantics.hopper.tensor_maps import UNIT, swizzled
from mlir_lens.simulator.transfers import Transfer
from mlir_lens.simulator.values import Datum, Lanes, index, rearranged
from mlir_lens.simulator.window import Window

_KIND = "wgmma"
_FIELD = 0x3FFF
_START, _LEADING, _STRIDE, _BASE_OFFSET, _MODE = 0, 16, 32, 49, 62
"""The lowest bit of each field of a matrix descriptor."""
_ROW_BYTES = (UNIT, 128, 64, 32)
"""By the mode of a descriptor."""
_CORE_ROWS = 8
_ONLY_MOVE = ("llvm.insertvalue", "llvm.inline_asm", "llvm.call", "func.call", "nvgpu.warpgroup.mma")
_FACTORS = {
    **{"f16": ir.F16, "bf16": ir.BF16, "tf32": ir.F32, "s8": ir.I8, "u8": ir.IntegerType(8, "u")},
    **{"e4m3": ir.FloatType("f8E4M3FN"), "e5m2": ir.FloatType("f8E5M2")},
}
"""By PTX's name."""


class Factor(NamedTuple):
    descriptor: Lanes
    element: Type
    is_transposed: bool
    """Whether M or N runs along a row of memory, rather than K."""
    sign: int = 1


class _Unfinished(Lanes):
    """Registers that a product is still writing, until the wait for its transfer."""

    __slots__ = ("transfer",)
    transfer: Transfer


def factor_named(name: str | None) -> Type:
    if name not in _FACTORS:
        raise Unsupported(f"it cannot multiply factors of type {name}")
    return _FACTORS[name]


def descriptor(machine: Machine, start: Lanes, row_bytes: int, rows: int) -> Lanes:
    """For tiles of that many rows, as the tensor memory accelerator writes them, one after the other."""
    fields = _ROW_BYTES.index(row_bytes) << _MODE | _CORE_ROWS * row_bytes // UNIT << _STRIDE
    fields |= rows * row_bytes // UNIT << _LEADING
    address = machine.unit(Window).to_integer(start)
    return Lanes(address.data // np.uint64(UNIT) & np.uint64(_FIELD) | np.uint64(fields), address.undefined)


def _addresses(bits: Array, size: int, extent: int, depth: int, *, is_transposed: bool) -> Array:
    """By the team, then M or N, then K. Eight rows of memory make a block, and two offsets lead to the next."""
    start, leading, stride = ((bits >> field & _FIELD) * UNIT for field in (_START, _LEADING, _STRIDE))
    row_bytes = np.array(_ROW_BYTES)[bits >> _MODE & 3]
    outer, inner = np.arange(extent)[:, None], np.arange(depth)
    row, byte = (inner, outer * size) if is_transposed else (outer, inner * size)
    if is_transposed:
        is_plain = row_bytes == UNIT
        leading, stride = np.where(is_plain, stride, leading), np.where(is_plain, leading, stride)
    within = row % _CORE_ROWS * row_bytes + byte % row_bytes
    return swizzled(start + row // _CORE_ROWS * stride + byte // row_bytes * leading + within, row_bytes)


def _read(machine: Machine, teams: Array, factor: Factor, extent: int, depth: int) -> Lanes:
    """M or N by K. The first lane of each warp reads a quarter, which for A is the rows of that warp."""
    held, window = numbers_in(machine, factor.descriptor, "a matrix descriptor"), machine.unit(Window)
    machine.forbid(
        mask_of(machine, teams[held[teams] != held[teams[:, :1]]]),
        "a matrix descriptor must be the same in the whole warpgroup",
    )
    bits = held[teams[:, 0], None, None]
    if (bits >> _BASE_OFFSET & 7).any():
        raise Unsupported("its descriptor has a base offset")
    if window.end > (_FIELD + 1) * UNIT:
        raise Unsupported("the workgroup memory is beyond the reach of a descriptor")
    addresses = _addresses(bits, layout.size_of(factor.element), extent, depth, is_transposed=factor.is_transposed)
    rows, readers = np.argsort(np.arange(extent) % ROWS, kind="stable"), teams[:, ::WARP_SIZE].ravel()
    pointers = window.to_pointer(index(addresses[:, rows].reshape(len(readers), -1)))
    loaded = accesses.load(machine, factor.element, pointers, by=readers)
    matrix = rearranged(lambda data: data.reshape(addresses.shape)[:, np.argsort(rows)], loaded)
    wide = matrices.factor(as_tf32(matrix) if factor.element is ir.F32 else matrix, factor.element)
    return Lanes(-wide.data, wide.undefined) if factor.sign < 0 else wide


def _marked(value: Datum, transfer: Transfer) -> Datum:
    if isinstance(value, tuple):
        return tuple(_marked(part, transfer) for part in value)
    marked = _Unfinished(value.data, value.undefined)
    marked.transfer = transfer
    return marked


def _forbid_reading(machine: Machine, op: Operation) -> None:
    if op.name in _ONLY_MOVE or op.regions or op.has_trait("IsTerminator"):
        return
    for value in map(machine.frame.values.get, op.operands):
        if isinstance(value, _Unfinished) and (early := value.transfer.pending & machine.active).any():
            message = "reads an accumulator that an asynchronous product may still be writing: no wait covers it"
            note = value.transfer.op, "the product was started here"
            machine.run.findings.report(machine.fault(message, int(early.argmax()), [note]))


def meet(machine: Machine) -> Array:
    """Gives the teams. Every op of a warpgroup starts with this."""
    machine.strands.gather(WARPGROUP)
    return matrices.teams(machine, WARPGROUP)


def multiply(
    machine: Machine,
    factors: tuple[Factor, Factor],
    depth: int,
    fragment: Fragment,
    sums: Datum | None,
    type: Type,
    *,
    saturates: bool = False,
) -> Datum:
    """`sums` are the registers to add to, if any. They and the result have that type."""
    teams, (rows, columns) = meet(machine), fragment.shape
    with machine.clock.asynchronously(machine.op, machine.active, _KIND) as transfer:
        left = _read(machine, teams, factors[0], rows, depth)
        right = rearranged(lambda data: data.swapaxes(1, 2), _read(machine, teams, factors[1], columns, depth))
    if sums is None:
        start = Lanes(np.zeros((len(teams), rows, columns), numbers.dtype_of(fragment.element)))
    else:
        start = matrices.gather(machine, fragment, sums, type)
    total = matrices.multiply_add(machine, left, right, start, fragment.element, saturates=saturates)
    machine.guards[_KIND] = lambda op: _forbid_reading(machine, op)
    return _marked(matrices.scatter(machine, fragment, total, type), transfer)


def fence(machine: Machine) -> None:
    """Values never share registers here, so there is nothing to order."""
    meet(machine)


def commit(machine: Machine) -> None:
    meet(machine)
    machine.clock.groups[_KIND].commit(machine.active)


def wait(machine: Machine, newest_left: int) -> None:
    """A product ends for its whole warpgroup, so afterwards any one thread may hand the factors' memory on."""
    teams, clock = meet(machine), machine.clock
    clock.wait_for_groups(machine.op, machine.active, _KIND, newest_left)
    for team in teams:
        clock.release(finished := SyncObject(), mask_of(machine, team[::WARP_SIZE]))
        clock.acquire(finished, mask_of(machine, team))
    if not clock.groups[_KIND].unfinished:
        machine.guards.pop(_KIND, None)
