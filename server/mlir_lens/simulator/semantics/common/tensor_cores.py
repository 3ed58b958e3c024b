"""PTX's `mma`, `mma.sp`, `ldmatrix` and `stmatrix`, which the nvgpu and nvvm dialects share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment, ptx
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.simulator import accesses, alignment, numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.memory import split_addresses
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import matrices
from mlir_lens.simulator.values import Datum, Lanes, derived, for_each_lane, rearranged

_TF32_BITS = np.uint32(0xFFFF_E000)
_ROW_BYTES = 16
_TF32_INDICES = (0b0100, 0b1110)


def as_tf32(matrix: Lanes) -> Lanes:
    """Tensor cores ignore the lowest 13 bits of an `f32`."""
    return Lanes((matrix.data.astype(np.float32).view(np.uint32) & _TF32_BITS).view(np.float32), matrix.undefined)


def _decompressed(machine: Machine, kept: Lanes, element: Type, indices: Lanes, *, is_ordered: bool) -> Lanes:
    """Each pair of indices picks two of four units. A unit is an element, two of four bits, or half of a `tf32`."""
    first, second = indices.data[..., ::2], indices.data[..., 1::2]
    is_invalid = first >= second if is_ordered else first == second
    places = indices.integers + np.arange(indices.data.shape[-1]) // 2 * 4
    if element is ir.F32:
        is_invalid, places = ~np.isin(first | second << np.uint64(2), _TF32_INDICES), places[..., ::2] // 2
    elif ir.bit_width(element) < ptx.sparse_unit(element):
        places = (2 * places[..., None] + np.arange(2)).reshape(kept.data.shape)

    def expand(data: Array) -> Array:
        whole = np.zeros((*data.shape[:-1], 2 * data.shape[-1]), data.dtype)
        np.put_along_axis(whole, places, data, axis=-1)
        return whole

    dense = rearranged(expand, kept)
    rows = Lanes(
        np.asarray(is_invalid.any(axis=-1)), None if indices.undefined is None else indices.undefined.max(axis=-1)
    )
    reason = machine.cause("the metadata of this op does not pick two places of each four")
    return derived(dense.data, dense, rows.undefined_where(rows.data, reason))


class Rules(NamedTuple):
    """The qualifiers of an instruction."""

    is_tf32: bool
    saturates: bool
    counts_differences: bool = False
    """Whether bits are combined by xor."""
    has_ordered_metadata: bool = False


def multiply(
    machine: Machine, operands: Sequence[tuple[Fragment, Sequence[Value]]], d: Fragment, rules: Rules
) -> Datum:
    """`operands` has the registers of A, B, C and any metadata. Gives the result of the running op."""
    a, b, c, *_ = (fragment for fragment, _ in operands)
    left, right, start, *indices = (
        matrices.gather(machine, fragment, tuple(machine.read(held)), held[0].type) for fragment, held in operands
    )
    if indices:
        left = _decompressed(machine, left, a.element, indices[0], is_ordered=rules.has_ordered_metadata)
    if rules.is_tf32:
        left, right = as_tf32(left), as_tf32(right)
    left, right = matrices.factor(left, a.element), matrices.factor(right, b.element)
    if rules.counts_differences:
        not_left, not_right = (Lanes(1 - each.data, each.undefined) for each in (left, right))
        left = rearranged(lambda *parts: np.concatenate(parts, axis=-1), left, not_left)
        right = rearranged(lambda *parts: np.concatenate(parts, axis=-2), not_right, right)
    total = matrices.multiply_add(
        machine, left, right, start, d.element, saturates=rules.saturates, start_type=c.element
    )
    return matrices.scatter(machine, d, total, machine.op.result.type)


def multiply_operands(op: Operation, machine: Machine, rules: Rules) -> Datum:
    fragments = matrices.known_fragments(op)
    operands = [(fragment, op.operand_group(name)) for name, fragment in fragments.items() if name != "res"]
    return multiply(machine, operands, fragments["res"], rules)


@contextmanager
def naming_rows(machine: Machine, tiles: Fragment) -> Iterator[None]:
    """Leaves active the lanes whose addresses are used: eight for each tile."""
    matrices.teams(machine, ptx.WARP)
    with machine.only(machine.active & (machine.batch.lane < 8 * tiles.shape[0])):
        yield


def _row_type(machine: Machine, tiles: Fragment, address: Lanes) -> Type:
    """Checks the addresses of the rows."""
    if numbers.width_of(tiles.element) < 8:
        raise Unsupported(f"each {tiles.element!r} of a memref has a byte of its own, and this op needs them packed")
    alignment.require(machine, address, _ROW_BYTES, "which a row of a tile needs")
    starts = split_addresses(for_each_lane(address.integers, machine.batch.size))[0]
    for start in np.unique(starts[machine.active]).tolist():
        if (allocation := machine.run.memory.at(start)) and allocation.space is not MemorySpace.WORKGROUP:
            machine.forbid(
                starts == start, f"this op reaches only workgroup memory, and {allocation.name} is not in it"
            )
    return ir.VectorType(tiles.shape[-1:], tiles.element)


def load_tiles(machine: Machine, tiles: Fragment, address: Lanes, type: Type) -> Datum:
    with naming_rows(machine, tiles):
        rows, named = accesses.load(machine, _row_type(machine, tiles, address), address), machine.active
    whole = rearranged(lambda data: for_each_lane(data, len(named))[named].reshape(-1, *tiles.shape), rows)
    return matrices.scatter(machine, tiles, whole, type)


def store_tiles(machine: Machine, tiles: Fragment, address: Lanes, whole: Lanes) -> None:
    with naming_rows(machine, tiles):
        rows = rearranged(lambda data: data.reshape(-1, tiles.shape[-1]), whole)
        held = matrices.spread(machine, np.flatnonzero(machine.active), rows)
        accesses.store(machine, _row_type(machine, tiles, address), address, held)
