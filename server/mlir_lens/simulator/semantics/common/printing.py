"""C's `printf`."""

import re
import struct
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from mlir_lens.ir import Type
from mlir_lens.simulator import numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Lanes, for_each_lane

_CONVERSION = re.compile(
    r"%(?P<style>[-+ #0]*\d{0,4}(?:\.\d{0,4})?)(?P<length>hh|h|ll|l|z|j|t)?(?P<kind>.?)", re.DOTALL
)
_FLOATS, _INTEGERS = frozenset("aAeEfFgG"), frozenset("cdiopuxX")
_WIDTHS = {None: 32, "h": 16, "hh": 8}


def _width(conversion: re.Match[str]) -> int:
    return 64 if conversion["kind"] in _FLOATS or conversion["kind"] == "p" else _WIDTHS.get(conversion["length"], 64)


def formatted(format: str, arguments: Iterable[int | float]) -> str:
    remaining = iter(arguments)

    def convert(conversion: re.Match[str]) -> str:
        style, kind = conversion["style"], conversion["kind"]
        if kind == "%":
            return kind
        if kind not in _FLOATS | _INTEGERS:
            raise Unsupported(f"it cannot print with '{conversion[0]}'")
        if (value := next(remaining, None)) is None:
            raise Unsupported(f"there is no argument for '{conversion[0]}'")
        if (kind in _FLOATS) != isinstance(value, float):
            raise Unsupported(f"the argument for '{conversion[0]}' is {'not ' * (kind in _FLOATS)}a float")
        if isinstance(value, float):
            return value.hex() if kind in "aA" else f"%{style}{kind}" % value
        width = 8 if kind == "c" else _width(conversion)
        number = value & (1 << width) - 1
        if kind in "di":
            number -= number >> width - 1 << width
        return f"{number:#x}" if kind == "p" else f"%{style}{kind}" % number

    return _CONVERSION.sub(convert, format)


def unpacked(format: str, packed: bytes, slot: int = 4) -> Iterator[int | float]:
    """The arguments, each aligned to its size, which is at least `slot` bytes."""
    at = 0
    for conversion in _CONVERSION.finditer(format):
        if conversion["kind"] != "%":
            size = max(_width(conversion) // 8, slot)
            at += -at % size + size
            piece = packed[at - size : at].ljust(size, b"\0")
            yield struct.unpack("<d", piece)[0] if conversion["kind"] in _FLOATS else int.from_bytes(piece, "little")


def doubt_undefined(machine: Machine, operands: Sequence[Lanes]) -> None:
    """A comparison stops here, since it could not tell which part of the text may differ."""
    for each in operands:
        if fault := machine.if_undefined(each, "prints a value that is undefined"):
            if machine.run.keeps_undefined:
                raise fault
            machine.run.findings.warn(fault)


def print_values(machine: Machine, format: str, operands: Sequence[Lanes], types: Sequence[Type]) -> None:
    if any(map(numbers.shape_of, types)):
        raise Unsupported("it cannot print a vector")
    doubt_undefined(machine, operands)
    columns = [for_each_lane(each.data, machine.batch.size)[machine.active].tolist() for each in operands]
    for lane, *arguments in zip(np.flatnonzero(machine.active).tolist(), *columns, strict=True):
        machine.print(formatted(format, arguments), lane)


def plainly(number: Array) -> str:
    """As MLIR's runner prints it."""
    return f"{float(number):g}" if number.dtype.kind == "f" else str(int(number))
