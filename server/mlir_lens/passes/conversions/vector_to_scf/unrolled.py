"""Transfers as one transfer for each row."""

from collections.abc import Sequence
from functools import partial

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.conversions.vector_to_llvm.building import broadcast, extract, insert
from mlir_lens.passes.conversions.vector_to_scf.control import conditional
from mlir_lens.passes.conversions.vector_to_scf.rows import Transfer


def by_rows(op: Operation, build: Builder, target_rank: int) -> Sequence[Value]:
    """The state that goes from row to row is the vector read so far, the tensor written so far, or nothing."""

    def move_row(whole: Transfer, index: Value, position: tuple[int, ...], state: Sequence[Value]) -> Sequence[Value]:
        row = whole.row(build, index)
        is_last = not row.is_split_further(target_rank)
        part = extract(build, op.operands[0], *position) if is_last and not row.padding else None
        if whole.mask and whole.has_mask_rows:
            row = row._replace(mask=extract(build, whole.mask, position[-1]))
        if not is_last:
            return move_rows(row, position, state)
        if part:
            return row.onto(state).write(build, part if row.type.rank else broadcast(build, part, row.type))
        part = row.read(build)
        return [insert(build, part if row.type.rank else extract(build, part), state[0], *position)]

    def move_rows(whole: Transfer, position: tuple[int, ...], state: Sequence[Value]) -> Sequence[Value]:
        for at in range(whole.type.shape[0]):
            index = index_constant(build, at)
            move = partial(move_row, whole, index, (*position, at), state)
            state = conditional(build, whole.is_row_moved(build, index), op.result_types, move, partial(list, state))
        return state

    transfer = Transfer.of(op)
    padding = transfer.padding
    return move_rows(transfer, (), [broadcast(build, padding, transfer.type)] if padding else transfer.tensors)
