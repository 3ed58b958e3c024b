"""Checks `llvm.data_layout` strings as LLVM does."""

import re
from collections.abc import Callable
from functools import partial

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.ir import Attribute, Operation

dialect = Dialect("llvm")


class Invalid(Exception):
    pass


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Invalid(complaint)


def _require_form(condition: object, form: str) -> None:
    require(condition, f'malformed specification, must be of the form "{form}"')


def _number(text: str, what: str, bits: int, least: int = 0) -> int:
    require(text, f"{what} component cannot be empty")
    is_valid = re.fullmatch(r"[0-9]{1,20}", text) and least <= int(text) < 2**bits
    require(is_valid, f"{what} must be a {'non-zero ' * least}{bits}-bit integer")
    return int(text)


def _size(text: str, what: str = "size") -> int:
    return _number(text, what, 24, least=1)


def _address_space(text: str) -> int:
    return _number(text, "address space", 24)


def _alignment(text: str, what: str, *, may_be_zero: bool = False) -> int:
    bits = _number(text, f"{what} alignment", 16)
    require(bits or may_be_zero, f"{what} alignment must be non-zero")
    require(bits % 8 == 0 and bits.bit_count() <= 1, f"{what} alignment must be a power of two times the byte width")
    return bits


def _preferred(texts: list[str], abi: int) -> None:
    for text in texts:
        require(_alignment(text, "preferred") >= abi, "preferred alignment cannot be less than the ABI alignment")


def _primitive(letter: str, rest: str) -> None:
    parts = rest.split(":")
    _require_form(len(parts) in (2, 3), f"{letter}<size>:<abi>[:<pref>]")
    size, abi = _size(parts[0]), _alignment(parts[1], "ABI")
    require((letter, size) != ("i", 8) or abi == 8, "i8 must be 8-bit aligned")
    _preferred(parts[2:], abi)


def _aggregate(letter: str, rest: str) -> None:
    parts = rest.split(":")
    _require_form(len(parts) in (2, 3), "a:<abi>[:<pref>]")
    require(not parts[0].strip("0"), "size must be zero")
    _preferred(parts[2:], _alignment(parts[1], "ABI", may_be_zero=True))


def _flagged_space(text: str, flags: str) -> None:
    named = text.lstrip(flags)
    given = set(text.removesuffix(named))
    require(not named[:1].isalpha(), f"'{named[:1]}' is not a valid pointer specification flag")
    number, bracket, name = named.partition("(")
    require(not bracket or name.endswith(")"), "Expected `( address space name )`")
    space = _address_space(number) if number else 0
    require(space or given.isdisjoint("ue"), "address space 0 cannot be unstable or have external state")
    require(not given.issuperset("zo"), "only one of 'z' or 'o' may be specified")


def _pointer(letter: str, rest: str, flags: str = "ue") -> None:
    """Without `flags`, the address space is a plain number."""
    parts = rest.split(":")
    _require_form(3 <= len(parts) <= 5, "p[<n>]:<size>:<abi>[:<pref>[:<idx>]]")
    if flags:
        _flagged_space(parts[0], flags)
    elif parts[0]:
        _address_space(parts[0])
    size = _size(parts[1], "pointer size")
    _preferred(parts[3:4], _alignment(parts[2], "ABI"))
    for index in parts[4:]:
        require(_size(index, "index size") <= size, "index size cannot be larger than the pointer size")


def _native_widths(letter: str, rest: str) -> None:
    if not rest.startswith("i"):
        for width in rest.split(":"):
            _size(width)
        return
    _require_form(rest.startswith("i:"), "ni:<address space>[:<address space>]...")
    for space in rest.split(":")[1:]:
        require(_address_space(space), "address space 0 cannot be non-integral")


def _endianness(letter: str, rest: str) -> None:
    require(not rest, "malformed specification, must be just 'e' or 'E'")


def _stack(letter: str, rest: str) -> None:
    _require_form(rest, "S<size>")
    _alignment(rest, "stack natural")


def _function_pointer(letter: str, rest: str) -> None:
    _require_form(rest, "F<type><abi>")
    require(rest[0] in "in", f"unknown function pointer alignment type '{rest[0]}'")
    _alignment(rest[1:], "ABI")


def _default_space(letter: str, rest: str) -> None:
    _require_form(rest, f"{letter}<address space>")
    _address_space(rest)


def _mangling(letter: str, rest: str) -> None:
    _require_form(rest.startswith(":") and rest[1:], "m:<mangling>")
    require(len(rest) == 2 and rest[1] in "elomxwa", "unknown mangling mode")


_CHECKS: dict[str, Callable[[str, str], None]] = {
    **dict.fromkeys("ifv", _primitive),
    **dict.fromkeys("eE", _endianness),
    **dict.fromkeys("PAG", _default_space),
    "a": _aggregate,
    "p": _pointer,
    "n": _native_widths,
    "S": _stack,
    "F": _function_pointer,
    "m": _mangling,
    "s": lambda letter, rest: None,  # retired, and ignored
}


def _vector(letter: str, rest: str) -> None:
    if rest != "e":
        _primitive(letter, rest)


def layout_faults(layout: Attribute, check: Callable[[str], None]) -> Faults:
    """`check` takes each specification, and raises `Invalid`."""
    if not isinstance(layout, ir.StringAttr):
        yield "expected 'llvm.data_layout' to be a string attributes"
        return
    try:
        for specification in layout.value.split("-") if layout.value else ():
            check(specification)
    except Invalid as invalid:
        yield f"invalid data layout descriptor: {invalid}"


def _rule(checks: dict[str, Callable[[str, str], None]]) -> Callable[[Operation, Attribute], Faults]:
    def check(specification: str) -> None:
        require(specification, "empty specification is not allowed")
        letter = specification[0]
        require(letter in checks, f"unknown specifier '{letter}'")
        checks[letter](letter, specification[1:])

    return lambda op, layout: layout_faults(layout, check)


dialect.verifies_attribute("llvm.data_layout", since=20, until=21)(_rule(_CHECKS | {"p": partial(_pointer, flags="")}))
dialect.verifies_attribute("llvm.data_layout", since=22, until=22)(_rule(_CHECKS))
dialect.verifies_attribute("llvm.data_layout", since=23)(
    _rule(_CHECKS | {"p": partial(_pointer, flags="uezo"), "v": _vector})
)
