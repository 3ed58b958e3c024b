"""Smith's division of `a + bi` by `c + di`, which avoids overflow, with C's results for zeros and infinities."""

import math
from collections.abc import Sequence
from functools import partial

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.complex_to_llvm.arithmetic import Formula
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()


def _choose(build: LlvmConverter, condition: Value, first: Sequence[Value], second: Sequence[Value]) -> list[Value]:
    return [build.select(condition, *pair) for pair in zip(first, second, strict=True)]


def _scaled(f: Formula, build: LlvmConverter) -> list[Value]:
    """Both numbers are first divided by the divisor's larger part."""
    a, b, c, d = f.parts
    ratio = f.div(c, d)
    scale = f.add(d, f.mul(ratio, c))
    by_imaginary = f.div(f.add(f.mul(a, ratio), b), scale), f.div(f.sub(f.mul(b, ratio), a), scale)
    ratio = f.div(d, c)
    scale = f.add(c, f.mul(ratio, d))
    by_real = f.div(f.add(a, f.mul(b, ratio)), scale), f.div(f.sub(b, f.mul(a, ratio)), scale)
    return _choose(build, build.compare("olt", f.abs(c), f.abs(d)), by_imaginary, by_real)


@patterns.lowers("complex.div")
def divide(op: Operation, build: LlvmConverter) -> Value:
    f = Formula(op, build)
    a, b, c, d = f.parts
    zero, one, infinity = (build.constant(a.type, number) for number in (0.0, 1.0, math.inf))
    both, either, copy_sign = (partial(build.like, f"llvm.{name}") for name in ("and", "or", "intr.copysign"))

    def tested(predicate: str, bound: Value, *parts: Value) -> list[Value]:
        return [build.compare(predicate, part, bound) for part in parts]

    def direction(*parts: Value) -> tuple[Value, list[Value]]:
        """Whether a number is infinite, and its parts as signed ones where they are infinite, else signed zeros."""
        are_infinite = tested("oeq", infinity, *map(f.abs, parts))
        units = [copy_sign(build.select(test, one, zero), part) for test, part in zip(are_infinite, parts, strict=True)]
        return either(*are_infinite), units

    def is_finite(*parts: Value) -> Value:
        return both(*tested("one", infinity, *map(f.abs, parts)))

    plain = _scaled(f, build)

    is_infinite, units = direction(c, d)
    vanishing = [f.mul(zero, part) for part in f.times_conjugate(a, b, *units)]
    special = _choose(build, both(is_finite(a, b), is_infinite), vanishing, plain)

    is_infinite, (unit_a, unit_b) = direction(a, b)
    unbounded = [f.mul(infinity, part) for part in f.times_conjugate(unit_a, unit_b, c, d)]
    special = _choose(build, both(is_infinite, is_finite(c, d)), unbounded, special)

    divides_by_zero = both(either(*tested("ord", zero, a, b)), both(*tested("oeq", zero, f.abs(c), f.abs(d))))
    pole = copy_sign(infinity, c)
    special = _choose(build, divides_by_zero, [f.mul(pole, a), f.mul(pole, b)], special)

    return f.result(*_choose(build, both(*tested("uno", zero, *plain)), special, plain))
