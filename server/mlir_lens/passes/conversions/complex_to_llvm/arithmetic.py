"""The schoolbook formulas, for `a + bi` and `c + di`."""

from functools import partial

from mlir_lens.ir import ComplexType, Operation, Value
from mlir_lens.passes.conversions.arith_to_llvm.instructions import constant
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import fastmath_of
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()


class Formula:
    """The parts of an op's operands, and float arithmetic with its flags."""

    def __init__(self, op: Operation, build: LlvmConverter) -> None:
        self._build = build
        self.parts = [
            build.extract_value(operand, at, hint=hint)
            for operand in build.all_converted(op.operands)
            for at, hint in enumerate(("re", "im"))
        ]
        self._empty = build.poison(build.result_type(op)) if isinstance(op.result.type, ComplexType) else None
        self.add, self.sub, self.mul, self.div, self.abs = (
            partial(build.like, f"llvm.{name}", fastmathFlags=fastmath_of(op))
            for name in ("fadd", "fsub", "fmul", "fdiv", "intr.fabs")
        )

    def squared_magnitude(self, a: Value, b: Value) -> Value:
        return self.add(self.mul(a, a), self.mul(b, b), hint="norm")

    def result(self, real: Value, imaginary: Value) -> Value:
        assert self._empty
        return self._build.insert_value(self._build.insert_value(self._empty, real, 0), imaginary, 1)


patterns.lowers("complex.constant")(constant)


@patterns.lowers("complex.create")
def create(op: Operation, build: LlvmConverter) -> Value:
    return build.pack(build.result_type(op), build.all_converted(op.operands))


@patterns.lowers("complex.re", "complex.im")
def part(op: Operation, build: LlvmConverter) -> Value:
    return build.extract_value(build.converted(op.operands[0]), 0 if op.name == "complex.re" else 1)


@patterns.lowers("complex.abs")
def magnitude(op: Operation, build: LlvmConverter) -> Value:
    f = Formula(op, build)
    return build.like("llvm.intr.sqrt", f.squared_magnitude(*f.parts))


@patterns.lowers("complex.add", "complex.sub")
def add_or_subtract(op: Operation, build: LlvmConverter) -> Value:
    f = Formula(op, build)
    (a, b, c, d), combine = f.parts, f.add if op.name == "complex.add" else f.sub
    return f.result(combine(a, c), combine(b, d))


@patterns.lowers("complex.mul")
def multiply(op: Operation, build: LlvmConverter) -> Value:
    f = Formula(op, build)
    a, b, c, d = f.parts
    return f.result(f.sub(f.mul(c, a), f.mul(d, b)), f.add(f.mul(b, c), f.mul(a, d)))


@patterns.lowers("complex.div")
def divide(op: Operation, build: LlvmConverter) -> Value:
    f = Formula(op, build)
    norm = f.squared_magnitude(*f.parts[2:])
    a, b, c, d = f.parts
    parts = f.add(f.mul(a, c), f.mul(b, d)), f.sub(f.mul(b, c), f.mul(a, d))
    return f.result(*(f.div(part, norm) for part in parts))
