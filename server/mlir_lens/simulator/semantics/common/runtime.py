"""The functions that a program may declare without a body: those of the device libraries and of MLIR's runner."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import accesses, memrefs, numbers, tensors
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import host_runtime, libm, printing
from mlir_lens.simulator.semantics.common.elementwise import ABSOLUTE
from mlir_lens.simulator.table import Meaning
from mlir_lens.simulator.values import Datum, Lanes, MemRef, for_each_lane, index

_LIBRARY_NAME = re.compile(r"__nv_(?:fast_)?(\w+)|__ocml_(\w+)_f\d\d")
_SIZES_BY_AXIS = {"local_size": "block_dim", "num_groups": "grid_dim", "local_id": "thread_id", "group_id": "block_id"}


def _each_lane(machine: Machine, operands: Sequence[Lanes]) -> Iterator[tuple[int, list[int]]]:
    columns = [for_each_lane(each.data, machine.batch.size) for each in operands]
    for lane in np.flatnonzero(machine.active).tolist():
        yield lane, [int(column[lane]) for column in columns]


def _text_at(machine: Machine, address: int, lane: int) -> str:
    return accesses.bytes_at(machine, address, lane).partition(b"\0")[0].decode("utf-8", "replace")


def printf(op: Operation, machine: Machine, format: Lanes, *operands: Lanes) -> Lanes:
    text = _text_at(machine, machine.uniform(format, "the format"), int(machine.active.argmax()))
    printing.print_values(machine, text, operands, op.operand_types[1:])
    return index(0)


def _vprintf(op: Operation, machine: Machine, *operands: Lanes) -> Lanes:
    """CUDA's, which finds the arguments in a struct."""
    for lane, (format, arguments) in _each_lane(machine, operands):
        packed = accesses.bytes_at(machine, arguments, lane) if arguments else b""
        text = _text_at(machine, format, lane)
        machine.print(printing.formatted(text, printing.unpacked(text, packed)), lane)
    return index(0)


def _append(machine: Machine, lane: int, pieces: list[bytes], is_last: int) -> None:
    machine.messages.setdefault(lane, []).extend(pieces)
    if is_last:
        format, *words = machine.messages.pop(lane)
        text = format.decode("utf-8", "replace")
        machine.print(printing.formatted(text, printing.unpacked(text, b"".join(words), slot=8)), lane)


def _append_string(op: Operation, machine: Machine, *operands: Lanes) -> Lanes:
    for lane, (_, address, length, is_last) in _each_lane(machine, operands):
        _append(machine, lane, [accesses.bytes_at(machine, address, lane)[:length].partition(b"\0")[0]], is_last)
    return index(0)


def _append_arguments(op: Operation, machine: Machine, *operands: Lanes) -> Lanes:
    for lane, (_, count, *words, is_last) in _each_lane(machine, operands):
        _append(machine, lane, [word.to_bytes(8, "little") for word in words[:count]], is_last)
    return index(0)


def _fail_assertion(op: Operation, machine: Machine, message: Lanes, *_: Lanes) -> None:
    lane, (address,) = next(_each_lane(machine, [message]))
    raise machine.fault(f"assertion failed: {_text_at(machine, address, lane)}")


def _sine_and_cosine(op: Operation, machine: Machine, angle: Lanes, *addresses: Lanes) -> None:
    for address, value in zip(addresses, libm.sine_and_cosine(op, machine, angle), strict=True):
        accesses.store(machine, op.operands[0].type, address, value)


def _size_by_axis(name: str) -> Meaning:
    return lambda op, machine, axis: index(machine.batch.ids(name, min(machine.uniform(axis, "the axis"), 2)))


def _nested(data: Array, depth: int = 1) -> str:
    if not data.ndim:
        return printing.plainly(data)
    separator = ",  " if data.ndim == 1 else ", \n" + " " * depth
    return f"[{separator.join(_nested(row, depth + 1) for row in data)}]"


def _memref_printer(lowered_element: Type) -> Meaning:
    def meaning(op: Operation, machine: Machine, *operands: Datum) -> None:
        if isinstance(operands[0], MemRef):
            _print_memref(machine, operands[0], ir.element_of(op.operands[0].type))
        elif isinstance(type := op.operands[0].type, ir.TensorType):
            machine.require_defined(operands[0], "prints a value that is undefined")
            buffer = tensors.in_new_buffer(machine, operands[0], ir.MemRefType(None, type.element), "a tensor")
            _print_memref(machine, buffer, type.element)
        else:
            _print_memref(machine, host_runtime.described_at(machine, *operands), lowered_element)

    return meaning


def _print_memref(machine: Machine, memref: MemRef, element: Type) -> None:
    data = numbers.readable(memrefs.contents(machine, memref, element).data, element)[0]
    strides = [int(stride.integers[0]) for stride in memref.strides]
    header = f"base@ = {int(memref.base.data[0]):#x} rank = {len(strides)} offset = {memref.offset.integers[0]}"
    shape = list(memrefs.shape_of(machine, memref))
    body = _nested(data if shape else data[None])
    machine.print(f"Unranked Memref {header} sizes = {shape} strides = {strides} data = \n{body}\n")


def _print_number(op: Operation, machine: Machine, value: Lanes) -> None:
    machine.print(printing.plainly(numbers.readable(value.data, op.operands[0].type)[0]))


def _printing(text: str) -> Meaning:
    return lambda op, machine: machine.print(text)


_PUNCTUATION = {"Newline": "\n", "Comma": ", ", "Open": "( ", "Close": " )"}
_MEMREF_ELEMENTS = {
    **{f"I{width}": ir.IntegerType(width) for width in (8, 16, 32, 64)},
    **{"Ind": ir.INDEX, "F16": ir.F16, "BF16": ir.BF16, "F32": ir.F32, "F64": ir.F64},
}
_FUNCTIONS: dict[str, Meaning] = {
    "printf": printf,
    "vprintf": _vprintf,
    "__assertfail": _fail_assertion,
    "__ockl_printf_begin": lambda *_: index(0),
    "__ockl_printf_append_string_n": _append_string,
    "__ockl_printf_append_args": _append_arguments,
    **{f"__ockl_get_{name}": _size_by_axis(own) for name, own in _SIZES_BY_AXIS.items()},
    **{f"printMemref{name}": _memref_printer(element) for name, element in _MEMREF_ELEMENTS.items()},
    **{f"print{type}": _print_number for type in ("I64", "F16", "BF16", "F32", "F64")},
    **{f"print{name}": _printing(text) for name, text in _PUNCTUATION.items()},
}
_LIBRARY: dict[str, Meaning] = {
    **libm.FUNCTIONS,
    "abs": ABSOLUTE,
    "finite": libm.FUNCTIONS["isfinite"],
    "sincos": _sine_and_cosine,
}


@cache
def external_function(name: str) -> Meaning | None:
    """libdevice marks a function's type with a last `f` or `d`."""
    if found := _LIBRARY_NAME.fullmatch(name):
        stem = found[1] or found[2]
        return _LIBRARY.get(stem) or (_LIBRARY.get(stem[:-1]) if stem[-1] in "fd" else None)
    return _FUNCTIONS.get(name) or host_runtime.FUNCTIONS.get(name)
