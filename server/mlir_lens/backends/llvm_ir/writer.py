"""What the rules that export ops write to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.backends.llvm_ir import constants
from mlir_lens.backends.llvm_ir.metadata import Metadata
from mlir_lens.backends.llvm_ir.spelling import Types, commas, identifier, keywords, words
from mlir_lens.dialects.llvm import types
from mlir_lens.ir import Block, Operation, Type, Value
from mlir_lens.ir.hooks import Hook, in_package


class Line(NamedTuple):
    text: str
    op: Operation | None = None
    """The op that it comes from."""


class ModuleState:
    """What the functions of one module share."""

    def __init__(self, triple: str) -> None:
        self.triple = triple
        self.type = Types()
        self.constants = constants.Constants(self.type)
        self.metadata = Metadata()
        self.declarations: dict[str, str] = {}
        """The library functions that rules have called, by name. Intrinsics need no declaration."""


@dataclass
class Writer:
    """Writes the body of one function. An *operand* is a value's text with its type before it: `i32 %x`."""

    shared: ModuleState
    op: Operation
    """The one being exported."""
    debug_location: Callable[[Operation], str]
    lines: list[Line] = field(default_factory=list)
    edges: dict[tuple[Operation, int], Block] = field(default_factory=dict)
    """The blocks that stand between a terminator and its successor of that number."""
    wide_forms: dict[Value, str] = field(default_factory=dict)
    """For a value that was cut from an `i64` without loss, that operand."""
    _names: dict[Value | Block, str] = field(default_factory=dict)
    _counts: dict[str, int] = field(default_factory=dict)

    def type(self, type: Type) -> str:
        return self.shared.type(type)

    def _fresh(self, wanted: str) -> str:
        name = wanted
        while name in self._counts:
            self._counts[wanted] += 1
            name = f"{wanted}.{self._counts[wanted]}"
        self._counts[name] = 0
        return f"%{identifier(name)}"

    def name(self, node: Value | Block) -> str:
        """After that in the source. A constant is spelled out."""
        node = node.defined if isinstance(node, Value) else node
        if node not in self._names:
            op = node.defining_op if isinstance(node, Value) else None
            if op and op.name in constants.LEAVES:
                self._names[node] = self.shared.constants.of_leaf(op)
            else:
                wanted = node.name.lstrip("%^_").replace("#", ".")
                prefix = "v" if isinstance(node, Value) else "bb"
                self._names[node] = self._fresh(wanted if wanted[:1].isalpha() else prefix + wanted)
        return self._names[node]

    def operand(self, value: Value) -> str:
        return f"{self.type(value.type)} {self.name(value)}"

    def operands(self, *groups: str) -> list[str]:
        """The op's, of these groups or else of all."""
        values = [value for group in groups for value in self.op.operand_group(group)] if groups else self.op.operands
        return list(map(self.operand, values))

    def immediate(self, attribute: str) -> str:
        """A number or flag among the op's attributes, as an operand."""
        value = self.op.attributes.get(attribute) or self.op.kind.defaults.get(attribute)
        if isinstance(value, ir.IntegerAttr | ir.FloatAttr):
            return f"{self.type(value.type)} {self.shared.constants.of_attribute(value, value.type)}"
        return boolean(value is not None)

    def label(self, successor: int) -> str:
        return f"label {self.name(self.edges.get((self.op, successor), self.op.successors[successor]))}"

    @property
    def result_type(self) -> str:
        return self.type(self.op.result.type) if self.op.results else "void"

    def write(self, instruction: str, *attachments: str) -> None:
        self.lines.append(Line(f"  {commas([instruction, *attachments, self.debug_location(self.op)])}", self.op))

    def step(self, type: str, instruction: str) -> str:
        """Write an instruction on the way to the op's result. Gives its value as an operand."""
        name = self._fresh("t")
        self.write(f"{name} = {instruction}")
        return f"{type} {name}"

    def finish(self, *parts: object) -> None:
        """Write the instruction that gives the op's result, if it has one, and that takes its metadata."""
        target = self.result_type != "void" and f"{self.name(self.op.result)} ="
        self.write(words(target, *parts), *self.shared.metadata.attachments(self.op))

    @property
    def fast_math(self) -> str:
        """The op's flags, where LLVM allows them."""
        subject = self.op.operands if self.op.name == "llvm.fcmp" else self.op.results
        if "fastmathFlags" not in self.op.attributes or not subject or not _holds_floats(subject[0].type):
            return ""
        return words(*keywords(self.op, "fastmathFlags"))

    def call_step(self, type: str, intrinsic: str, arguments: Iterable[str]) -> str:
        return self.step(type, f"call {type} @llvm.{intrinsic}({commas(arguments)})")

    def call(self, intrinsic: str, arguments: Iterable[str] = (), returns: str = "", after: str = "") -> None:
        """Finish by calling `llvm.<intrinsic>`. LLVM adds the suffix for the types, and the declaration.

        `returns` is the type with its attributes, where that is not just the type of the op's result.
        """
        callee = f"@llvm.{intrinsic}({commas(arguments)})"
        self.finish("call", self.fast_math, returns or self.result_type, callee, after)


def boolean(value: object) -> str:
    return "i1 true" if value else "i1 false"


def _holds_floats(type: Type) -> bool:
    if types.is_array(type):
        return _holds_floats(types.element_of(type))
    if types.is_struct(type) and type["name"] is None and len(set(type["body"])) == 1:
        type = type["body"][0]
    return types.is_float(ir.element_of(type))


Rule = Callable[[Operation, Writer], None]
Export: Hook[Rule] = Hook(in_package(str(__package__)))
"""A rule for a name goes before one for a pattern, and an earlier pattern before a later one."""


def under(prefix: str, names: str) -> Sequence[str]:
    """`under("llvm", "add sub")` gives `llvm.add` and `llvm.sub`."""
    return [f"{prefix}.{name}" for name in names.split()]
