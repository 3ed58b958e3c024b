"""Smith's division of `a + bi` by `c + di`, which avoids overflow, with C's results for zeros and infinities."""

import math
from collections.abc import Sequence
from functools import cache, partial

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.complex_to_llvm.arithmetic import Formula
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()


def _choose(build: LlvmConverter, condition: Value, first: Sequence[Value], second: Sequence[Value]) -> list[Value]:
    return [build.select(condition, *pair) for pair in zip(first, second, strict=True)]


def _scaled(f: Formula) -> tuple[Sequence[Value], Sequence[Value]]:
    """The quotient where both numbers are first divided by `d`, and where by `c`."""
    a, b, c, d = f.parts
    ratio = f.div(c, d)
    scale = f.add(d, f.mul(ratio, c))
    by_imaginary = f.div(f.add(f.mul(a, ratio), b), scale), f.div(f.sub(f.mul(b, ratio), a), scale)
    ratio = f.div(d, c)
    scale = f.add(c, f.mul(ratio, d))
    by_real = f.div(f.add(a, f.mul(b, ratio)), scale), f.div(f.sub(b, f.mul(a, ratio)), scale)
    return by_imaginary, by_real


@patterns.lowers("complex.div")
def divide(op: Operation, build: LlvmConverter) -> Value:
    f = Formula(op, build)
    a, b, c, d = f.parts
    both, either, copy_sign = (partial(build.like, f"llvm.{name}") for name in ("and", "or", "intr.copysign"))
    size, number = cache(f.abs), cache(partial(build.constant, a.type))

    def sizes_are(predicate: str, bound: float, *parts: Value) -> list[Value]:
        return [build.compare(predicate, size(part), number(bound)) for part in parts]

    def units(are_infinite: Sequence[Value], *parts: Value) -> list[Value]:
        """Signed ones for the parts that are infinite, and signed zeros for the others."""
        pairs = zip(are_infinite, parts, strict=True)
        return [copy_sign(build.select(test, number(1.0), number(0.0)), part) for test, part in pairs]

    by_imaginary, by_real = _scaled(f)
    zero = number(0.0)
    are_zero = sizes_are("oeq", 0.0, c, d)
    divides_by_zero = both(either(*(build.compare("ord", part, zero) for part in (a, b))), both(*are_zero))
    infinity = number(math.inf)
    pole = copy_sign(infinity, c)
    poles = f.mul(pole, a), f.mul(pole, b)

    is_finite, are_infinite = both(*sizes_are("one", math.inf, c, d)), sizes_are("oeq", math.inf, a, b)
    is_unbounded, (unit_a, unit_b) = both(either(*are_infinite), is_finite), units(are_infinite, a, b)
    real = f.mul(infinity, f.add(f.mul(unit_a, c), f.mul(unit_b, d)))
    crossed = f.mul(unit_a, d)
    unbounded = real, f.mul(infinity, f.sub(f.mul(unit_b, c), crossed))

    is_finite, are_infinite = both(*sizes_are("one", math.inf, a, b)), sizes_are("oeq", math.inf, c, d)
    vanishes, (unit_c, unit_d) = both(is_finite, either(*are_infinite)), units(are_infinite, c, d)
    real = f.mul(zero, f.add(f.mul(a, unit_c), f.mul(b, unit_d)))
    vanishing = real, f.mul(zero, f.sub(f.mul(b, unit_c), f.mul(a, unit_d)))

    special = plain = _choose(build, build.compare("olt", size(c), size(d)), by_imaginary, by_real)
    for condition, parts in ((vanishes, vanishing), (is_unbounded, unbounded), (divides_by_zero, poles)):
        special = _choose(build, condition, parts, special)
    return f.result(*_choose(build, both(*(build.compare("uno", part, zero) for part in plain)), special, plain))
