"""The physical layout of a module: words, instructions and sections."""

import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto

from mlir_lens import ir
from mlir_lens.dialects.spirv.definitions import attr_or_type_def, enum_with
from mlir_lens.ir import Attribute, Operation
from mlir_lens.passes.patterns import PassError, Refusal

Id = int
Instruction = list[int]
"""The opcode, then the operands. More operands may be appended until the module is finished."""

_MAGIC = 0x07230203
_UNREGISTERED_GENERATOR = 0
_WORD = 32
_MOST_WORDS = 0xFFFF


class Section(Enum):
    """In the order that the specification demands."""

    CAPABILITIES = auto()
    EXTENSIONS = auto()
    IMPORTS = auto()
    MEMORY_MODEL = auto()
    ENTRY_POINTS = auto()
    EXECUTION_MODES = auto()
    STRINGS = auto()
    NAMES = auto()
    DECORATIONS = auto()
    GLOBALS = auto()
    FUNCTIONS = auto()
    GRAPH_ENTRY_POINTS = auto()
    GRAPHS = auto()


@contextmanager
def blaming(op: Operation) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise PassError(op, f"cannot write '{op.name}' to a SPIR-V binary: {refusal.reason}") from None


def case_number(enum_name: str, keyword: str) -> int:
    if (number := enum_with(enum_name, keyword).number(keyword)) is None:
        raise Refusal(f"'{keyword}' is not a known {enum_name}")
    return number


def string_words(text: str) -> list[int]:
    if "\0" in text:
        raise Refusal("a string cannot hold a null character")
    data = text.encode("utf-8", "surrogateescape")
    data += bytes(4 - len(data) % 4)
    return list(struct.unpack(f"<{len(data) // 4}I", data))


def number_words(number: int, type: ir.Type) -> list[int]:
    """An integer or a float's bits. Only a signed integer is sign-extended to fill its word."""
    width = ir.bit_width(type)
    number = type.wrap(number) if isinstance(type, ir.IntegerType) and type.sign == "s" else number % 2**width
    return [(number >> shift) % 2**_WORD for shift in range(0, width, _WORD)]


def literal_words(attribute: Attribute) -> list[int]:
    match attribute:
        case ir.UnitAttr():
            return []
        case ir.IntegerAttr(value) if -(2 ** (_WORD - 1)) <= value < 2**_WORD:
            return [value % 2**_WORD]
        case ir.StringAttr(text):
            return string_words(text)
        case ir.ArrayAttr(items):
            return [word for item in items for word in literal_words(item)]
        case ir.DialectAttr() if attribute.name.startswith("spirv."):
            return _parameter_words(attribute)
    raise Refusal(f"{attribute} is not a SPIR-V literal")


def _parameter_words(attribute: ir.DialectAttr) -> list[int]:
    words = []
    for parameter, value in zip(attr_or_type_def(f"#{attribute.name}").parameters, attribute.parameters, strict=True):
        if parameter["kind"] == "enum":
            words.append(case_number(parameter["of"], value))
        elif isinstance(value, int | Attribute):
            words += literal_words(ir.IntegerAttr(value) if isinstance(value, int) else value)
        else:
            raise Refusal(f"{attribute} is not a SPIR-V literal")
    return words


def instruction(opcode: str | int, *operands: int) -> Instruction:
    """`opcode` is a number, or a name without its `Op`."""
    return _checked([case_number("Opcode", f"Op{opcode}") if isinstance(opcode, str) else opcode, *operands])


def _checked(words: Instruction) -> Instruction:
    if len(words) > _MOST_WORDS:
        raise Refusal(f"it needs an instruction of {len(words):,} words, and the limit is {_MOST_WORDS:,}")
    return words


class Binary:
    def __init__(self) -> None:
        self._sections: dict[Section, list[Instruction]] = {section: [] for section in Section}
        self._bound = 1
        self._strings: dict[tuple[Section, str], Id] = {}

    def new_id(self) -> Id:
        self._bound += 1
        return self._bound - 1

    def add(self, section: Section, opcode: str | int, *operands: int) -> None:
        self._sections[section].append(instruction(opcode, *operands))

    def extend(self, section: Section, instructions: Iterable[Instruction]) -> None:
        self._sections[section] += map(_checked, instructions)

    def name(self, target: Id, name: str) -> None:
        self.add(Section.NAMES, "Name", target, *string_words(name))

    def string(self, text: str) -> Id:
        return self._once(Section.STRINGS, "String", text)

    def instruction_set(self, name: str) -> Id:
        return self._once(Section.IMPORTS, "ExtInstImport", name)

    def _once(self, section: Section, opcode: str, text: str) -> Id:
        if (known := self._strings.get((section, text))) is None:
            known = self._strings[section, text] = self.new_id()
            self.add(section, opcode, known, *string_words(text))
        return known

    def to_bytes(self, minor_version: int) -> bytes:
        words = [_MAGIC, 1 << 16 | minor_version << 8, _UNREGISTERED_GENERATOR, self._bound, 0]
        for instructions in self._sections.values():
            for opcode, *operands in instructions:
                words += (len(operands) + 1 << 16 | opcode, *operands)
        return struct.pack(f"<{len(words)}I", *words)
