"""The regions that the custom form leaves out. The parser plans one, and binding builds it."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.linalg.named import UNARY_FUNCTIONS
from mlir_lens.ir import Attribute, Block, Operation, Type
from mlir_lens.syntax.context import context_of

_ARITHMETIC: dict[str, tuple[str | None, ...]] = {
    # On complex numbers, floats, integers and booleans.
    "add": ("complex.add", "arith.addf", "arith.addi", "arith.ori"),
    "sub": ("complex.sub", "arith.subf", "arith.subi", None),
    "mul": ("complex.mul", "arith.mulf", "arith.muli", "arith.andi"),
    "div": ("complex.div", "arith.divf", "arith.divsi", None),
    "div_unsigned": (None, None, "arith.divui", None),
    "max_signed": ("arith.maxsi", "arith.maximumf", "arith.maxsi", "arith.maxsi"),
    "min_signed": ("arith.minsi", "arith.minimumf", "arith.minsi", "arith.minsi"),
    "max_unsigned": (None, None, "arith.maxui", None),
    "min_unsigned": (None, None, "arith.minui", None),
    "powf": ("math.powf",) * 4,
}
_UNSIGNED_UNTIL_21 = {
    "max_unsigned": (None, "arith.maximumf", "arith.maxui", "arith.maxui"),
    "min_unsigned": (None, "arith.minimumf", "arith.minui", "arith.minui"),
}
_NUMBER_CLASSES = (ir.ComplexType, ir.FloatType, ir.IntegerType)
_FIXED_CASTS: dict[str, Type] = {"i32": ir.I32, "f64": ir.F64}


class Step(NamedTuple):
    """One op. Values are numbered: first the block's arguments, then the result of each step."""

    name: str
    operands: tuple[int, ...]
    type: Type
    attributes: tuple[tuple[str, Attribute], ...] = ()


class Plan(NamedTuple):
    arguments: tuple[Type, ...]
    steps: tuple[Step, ...]
    result: int


class UnsupportedTypes(Exception):
    """The formula cannot be computed on these types. The message is reported as it stands."""


def element_or_self(type: Type) -> Type:
    """What the region sees of an operand. A vector is passed whole."""
    return type.element if isinstance(type, ir.TensorType | ir.MemRefType) and type.has_rank else type


class _Planner:
    def __init__(self, arguments: Sequence[Type], release: int) -> None:
        self._arithmetic = _ARITHMETIC | _UNSIGNED_UNTIL_21 if release <= 21 else _ARITHMETIC
        self._takes_any_type = release <= 20
        """These releases build the op without looking, and take what is no float for an integer."""
        self.types = list(arguments)
        self.steps: list[Step] = []

    def add(self, name: str, operands: Sequence[int], type: Type, **attributes: Attribute) -> int:
        self.steps.append(Step(name, tuple(operands), type, tuple(attributes.items())))
        self.types.append(type)
        return len(self.types) - 1

    def constant(self, value: ir.IntegerAttr | ir.FloatAttr) -> int:
        return self.add("arith.constant", (), value.type, value=value)

    def unary(self, function: str, value: int) -> int:
        type = self.types[value]
        if not isinstance(type, ir.FloatType) and (function == "reciprocal" or not self._takes_any_type):
            raise UnsupportedTypes("unsupported non numeric type")
        if function == "reciprocal" and isinstance(type, ir.FloatType):
            return self.add("arith.divf", (self.constant(ir.FloatAttr.of(1, type)), value), type)
        if function == "square":
            return self.add("arith.mulf", (value, value), type)
        return self.add({"abs": "math.absf", "negf": "arith.negf"}.get(function, f"math.{function}"), (value,), type)

    def binary(self, function: str, left: int, right: int) -> int:
        first, second = self.types[left], self.types[right]
        is_other = first is second and type(first) not in _NUMBER_CLASSES
        if is_other and self._takes_any_type and (as_integers := self._arithmetic[function][2]):
            return self.add(as_integers, (left, right), first)
        if type(first) is not type(second) or type(first) not in _NUMBER_CLASSES:
            wanted = "expects allComplex, allFloatingPoint, or allInteger"
            raise UnsupportedTypes(f"Cannot build binary Linalg operation: {wanted}, got {first!r} and {second!r}")
        are_booleans = all(isinstance(each, ir.IntegerType) and each.width == 1 for each in (first, second))
        name = self._arithmetic[function][-1 if are_booleans else _NUMBER_CLASSES.index(type(first))]
        if name is None:
            verb, _, unsigned = function.partition("_")
            problem = f"unsigned {verb} not on uint" if unsigned else f"{verb} with bools"
            raise UnsupportedTypes(f"unsupported operation: {problem}")
        return self.add(name, (left, right), first)

    def cast(self, value: int, target: Type, *, is_unsigned: bool = False) -> int:
        """A value that has no conversion is left as it is."""
        source, sign = self.types[value], "ui" if is_unsigned else "si"
        match source, target:
            case ir.FloatType(), ir.IntegerType():
                return self.add(f"arith.fpto{sign}", (value,), target)
            case ir.IntegerType(), ir.FloatType():
                return self.add(f"arith.{sign}tofp", (value,), target)
            case ir.IndexType(), ir.IntegerType():
                return self.add("arith.index_cast", (value,), target)
            case ir.IntegerType(width=old), ir.IntegerType(width=new) if old != new:
                return self.add(f"arith.ext{sign}" if old < new else "arith.trunci", (value,), target)
            case ir.FloatType(width=old), ir.FloatType(width=new) if old != new:
                return self.add("arith.extf" if old < new else "arith.truncf", (value,), target)
            case ir.ComplexType(ir.FloatType() as old_part), ir.ComplexType(ir.FloatType() as part) if source != target:
                parts = [self.add(name, (value,), old_part) for name in ("complex.re", "complex.im")]
                return self.add("complex.create", [self.cast(each, part) for each in parts], target)
            case ir.FloatType() | ir.IntegerType(), ir.ComplexType(ir.FloatType() as part):
                real = self.cast(value, part, is_unsigned=is_unsigned)
                return self.add("complex.create", (real, self.constant(ir.FloatAttr.of(0, part))), target)
        return value


def plan_formula(formula: str, operand_types: Sequence[Type], release: int, *, is_unsigned: bool = False) -> Plan:
    arguments = tuple(map(element_or_self, operand_types))
    planner = _Planner(arguments, release)
    stack: list[int] = []
    for word in formula.split():
        if word in ("a", "b", "c", "d", "out"):
            value = len(arguments) - 1 if word == "out" else "abcd".index(word)
        elif word in ("cast", "unsigned_cast"):
            value = planner.cast(stack.pop(), arguments[-1], is_unsigned=is_unsigned or word != "cast")
        elif word in _FIXED_CASTS:
            value = planner.cast(stack.pop(), _FIXED_CASTS[word])
        elif word in UNARY_FUNCTIONS:
            value = planner.unary(word, stack.pop())
        elif word in _ARITHMETIC:
            right = stack.pop()
            value = planner.binary(word, stack.pop(), right)
        elif word == "select":
            value, stack = planner.add("arith.select", stack[-3:], planner.types[stack[-2]]), stack[:-3]
        elif word[0] == "@":
            value = planner.add("linalg.index", (), ir.INDEX, dim=ir.IntegerAttr(int(word[1:])))
        else:
            value = planner.constant(ir.IntegerAttr(int(word)) if word.isdigit() else ir.FloatAttr.of(float(word)))
        stack.append(value)
    return Plan(arguments, tuple(planner.steps), stack.pop())


def build_body(op: Operation, plan: Plan | None) -> None:
    if plan is None:
        return
    context, block = context_of(op), Block(plan.arguments)
    values = list(block.arguments)
    for step in plan.steps:
        kind = context.kind(step.name)
        operands = [values[number] for number in step.operands]
        block.insert(inner := Operation(kind, operands, [step.type], {**kind.defaults, **dict(step.attributes)}))
        values.append(inner.result)
    block.insert(Operation(context.kind("linalg.yield"), [values[plan.result]]))
    op.regions[0].set_blocks([block])
