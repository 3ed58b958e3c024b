"""Checks `llvm.data_layout` strings as LLVM 19 does, which ignores whatever follows the parts that it needs."""

import re

from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.llvm.data_layout import layout_faults, require
from mlir_lens.ir import Attribute, Operation

dialect = Dialect("llvm", until=19)

_BELOW_ABI = "Preferred alignment cannot be less than the ABI alignment"


def _number(text: str) -> int:
    is_valid = re.fullmatch(r"[0-9]{1,20}", text) and int(text) < 2**32
    require(is_valid, "not a number, or does not fit in an unsigned int")
    return int(text)


def _bytes(text: str) -> int:
    require(_number(text) % 8 == 0, "number of bits must be a byte width multiple")
    return int(text) // 8


def _address_space(text: str) -> None:
    require(_number(text) < 2**24, "Invalid address space, must be a 24-bit integer")


def _pointer(space: str, parts: list[str]) -> None:
    _address_space(space or "0")
    require(parts, "Missing size specification for pointer in datalayout string")
    require(size := _number(parts[0]), "Invalid pointer size of 0 bytes")
    require(parts[1:], "Missing alignment specification for pointer in datalayout string")
    for text, what in zip(parts[1:], ("ABI", "preferred"), strict=False):
        require(_bytes(text).bit_count() == 1, f"Pointer {what} alignment must be a power of 2")
        require(int(text) >= int(parts[1]), _BELOW_ABI)
    for text in parts[3:4]:
        require(_number(text), "Invalid index size of 0 bytes")
        require(int(text) <= size, "Index width cannot be larger than pointer width")


def _primitive(letter: str, width: int, parts: list[str]) -> None:
    require(letter != "a" or not width, "Sized aggregate specification in datalayout string")
    require(parts, "Missing alignment specification in datalayout string")
    abi = _bytes(parts[0])
    require(abi or letter == "a", "ABI alignment specification must be >0 for non-aggregate types")
    for text, what in zip(parts, ("ABI", "preferred"), strict=False):
        require(_bytes(text) < 2**16, f"Invalid {what} alignment, must be a 16bit integer")
        require(_bytes(text).bit_count() <= 1, f"Invalid {what} alignment, must be a power of 2")
        require((letter, width) != ("i", 8) or abi == 1, "Invalid ABI alignment, i8 must be naturally aligned")
        require(max(_bytes(text), 1) >= abi, _BELOW_ABI)
    require(width < 2**24, "Invalid bit width, must be a 24-bit integer")


def _mangling(rest: str, parts: list[str]) -> None:
    require(not rest, "Unexpected trailing characters after mangling specifier in datalayout string")
    require(parts, "Expected mangling specifier in datalayout string")
    require(len(":".join(parts)) == 1, "Unknown mangling specifier in datalayout string")
    require(parts[0] in "elomxwa", "Unknown mangling in datalayout string")


def _check(specification: str) -> None:
    head, *parts = specification.split(":")
    require(parts[-1] if parts else head, "Trailing separator in datalayout string")
    require(head, "Expected token before separator in datalayout string")
    letter, rest = head[0], head[1:]
    match letter:
        case "n" if rest == "i":
            for space in parts or [""]:
                require(_number(space), "Address space 0 can never be non-integral")
        case "n":
            for width in (rest, *parts):
                require(_number(width), "Zero width native integer type in datalayout string")
        case "p":
            _pointer(rest, parts)
        case "i" | "v" | "f" | "a":
            _primitive(letter, _number(rest or "0"), parts)
        case "S" | "F":
            is_typed = letter == "S" or rest.startswith(("i", "n"))
            require(is_typed, "Unknown function pointer alignment type in datalayout string")
            require(_bytes(rest[letter == "F" :]).bit_count() <= 1, "Alignment is neither 0 nor a power of 2")
        case "P" | "A" | "G":
            _address_space(rest)
        case "m":
            _mangling(rest, parts)
        case _:
            require(letter in "seE", "Unknown specifier in datalayout string")


@dialect.verifies_attribute("llvm.data_layout")
def is_a_valid_layout(op: Operation, layout: Attribute) -> Faults:
    return layout_faults(layout, _check)
