"""Every arith, math and index op, and the vector ops that compute, with what each must give.

The references use Python's integers and NumPy's float64, and nothing of ours. They give None where an op is undefined.
"""

import itertools
import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

INTEGERS = ("i1", "i8", "i16", "i32", "i64", "index")
FORMATS = {"f16": (11, 15), "bf16": (8, 127), "f32": (24, 127), "f64": (53, 1023)}
"""The digits and the greatest exponent."""


class Case(NamedTuple):
    name: str
    text: str
    """Makes `%r` from `%x`, `%y` and `%z`. Its own names end in `_`, and `<T>` is T or a vector of T."""
    operands: tuple[str, ...]
    result: str
    reference: Callable
    ulps: int = 0


def rounded(number, type):
    """To the nearest even number of a float type."""
    if number == 0 or (isinstance(number, float) and not math.isfinite(number)):
        return float(number)
    digits, most = FORMATS[type]
    size = abs(Fraction(number))
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    unit = Fraction(2) ** (max(exponent - (size < Fraction(2) ** exponent), 1 - most) - digits + 1)
    size = round(size / unit) * unit
    return (math.inf if size >= 2 ** (most + 1) else float(size)) * (1 if number > 0 else -1)


def signed(number, width):
    return (number + (1 << width - 1)) % (1 << width) - (1 << width - 1)


def unsigned(number, width):
    return number % (1 << width)


def edges_of(type, widths):
    if type not in FORMATS:
        width = widths[type]
        top = 1 << width - 1
        numbers = (0, 1, -1, 2, 3, 7, -7, width - 1, -top, 1 - top, top - 1, top // 2 + 1)
        return sorted({signed(number, width) for number in numbers})
    digits, most = FORMATS[type]
    greatest, epsilon = (2 - 2.0 ** (1 - digits)) * 2.0**most, 2.0**-digits
    sizes = [0, 2.0 ** (2 - most - digits), 2.0 ** (1 - most), epsilon / 3, 0.24, 0.26, 0.5, 1 - epsilon, 1, 2.5, 3]
    sizes += [2.0**digits - 1, greatest, math.inf]
    return [math.nan, *(sign * rounded(size, type) for size in sizes for sign in (1, -1))]


def inputs_of(case, widths):
    """Of three operands, the last two take only some edges."""
    lists = [edges_of(type, widths) for type in case.operands]
    if len(lists) == 3:
        lists[1:] = [each[::6] if len(each) > 12 else each[::2] for each in lists[1:]]
    return list(itertools.product(*lists))


def _toward_zero(x, y):
    return math.trunc(Fraction(x, y))


def _dividing(divide, read, width):
    def reference(x, y):
        overflows = read is signed and (x, y) == (-(1 << width - 1), -1)
        return None if y == 0 or overflows else divide(read(x, width), read(y, width))

    return reference


def _binary_integer_ops(width):
    """The names in arith and in index, and the reference."""

    def as_unsigned(compute):
        return lambda x, y: compute(unsigned(x, width), unsigned(y, width))

    def shifting(compute):
        return lambda x, y: compute(x, unsigned(y, width)) if unsigned(y, width) < width else None

    for name, compute in {"add": operator.add, "sub": operator.sub, "mul": operator.mul}.items():
        yield f"{name}i", name, compute
    for name, compute in {"and": operator.and_, "or": operator.or_, "xor": operator.xor}.items():
        yield f"{name}i", name, compute
    for pick in (min, max):
        yield f"{pick.__name__}si", f"{pick.__name__}s", pick
        yield f"{pick.__name__}ui", f"{pick.__name__}u", as_unsigned(pick)
    for sign, read in (("s", signed), ("u", unsigned)):
        yield f"div{sign}i", f"div{sign}", _dividing(_toward_zero, read, width)
        yield f"rem{sign}i", f"rem{sign}", _dividing(lambda x, y: x - y * _toward_zero(x, y), read, width)
        yield f"ceildiv{sign}i", f"ceildiv{sign}", _dividing(lambda x, y: -(-x // y), read, width)
    yield "floordivsi", "floordivs", _dividing(operator.floordiv, signed, width)
    yield "shli", "shl", shifting(operator.lshift)
    yield "shrsi", "shrs", shifting(operator.rshift)
    yield "shrui", "shru", shifting(lambda x, y: unsigned(x, width) >> y)


def _reductions(kind, type, reference):
    """Each vector op that takes a kind, as that function of `%x` and `%y`."""
    one, two, pair = f"vector<1x{type}>", f"vector<2x{type}>", (type, type)
    text = f"%v_ = vector.from_elements %x, %y : {two}\n%r = vector.reduction <{kind}>, %v_ : {two} into {type}"
    yield Case(f"vector.reduction {kind}", text, pair, type, reference)
    start = f"%v_ = vector.broadcast %x : {type} to {one}\n"
    text = f"%r = vector.reduction <{kind}>, %v_, %y : {one} into {type}"
    yield Case(f"vector.reduction {kind} acc", start + text, pair, type, reference)
    text = f"%r = vector.multi_reduction <{kind}>, %v_, %y [0] : {one} to {type}"
    yield Case(f"vector.multi_reduction {kind}", start + text, pair, type, reference)
    text = f"""%one_ = arith.constant {1.0 if type in FORMATS else 1} : {type}
        %acc_ = vector.broadcast %y : {type} to {one}
        %w_ = vector.outerproduct %v_, %one_, %acc_ {{kind = #vector.kind<{kind}>}} : {one}, {type}
        %r = vector.extract %w_[0] : {type} from {one}"""
    yield Case(f"vector.outerproduct {kind}", start + text, pair, type, reference)


def _integer_cases(type, widths):
    width, pair = widths[type], (type, type)
    for name, index_name, reference in _binary_integer_ops(width):
        yield Case(f"arith.{name}", f"%r = arith.{name} %x, %y : <{type}>", pair, type, reference)
        if type == "index":
            yield Case(f"index.{index_name}", f"%r = index.{index_name} %x, %y", pair, type, reference)
        if name[:3] in ("add", "mul", "and", "ori", "xor", "min", "max"):
            yield from _reductions(name if name[:3] in ("min", "max") else index_name, type, reference)
    for predicate in ("eq", "ne", *(sign + order for sign in "su" for order in ("lt", "le", "gt", "ge"))):
        read, holds = unsigned if predicate[0] == "u" else signed, getattr(operator, predicate[-2:])

        def compare(x, y, read=read, holds=holds):
            return holds(read(x, width), read(y, width))

        yield Case(f"arith.cmpi {predicate}", f"%r = arith.cmpi {predicate}, %x, %y : <{type}>", pair, "i1", compare)
        if type == "index":
            yield Case(f"index.cmp {predicate}", f"%r = index.cmp {predicate}(%x, %y)", pair, "i1", compare)
    for name, reference in {
        "absi": abs,
        "ctpop": lambda x: unsigned(x, width).bit_count(),
        "ctlz": lambda x: width - unsigned(x, width).bit_length(),
        "cttz": lambda x: (x & -x).bit_length() - 1 if x else width,
    }.items():
        yield Case(f"math.{name}", f"%r = math.{name} %x : <{type}>", (type,), type, reference)
    for name, read in (("mulsi_extended", signed), ("mului_extended", unsigned)):
        text = f"%low_, %r = arith.{name} %x, %y : <{type}>"
        yield Case(f"arith.{name}", text, pair, type, lambda x, y, read=read: read(x, width) * read(y, width) >> width)
    text = f"%sum_, %r = arith.addui_extended %x, %y : <{type}>, <i1>"
    yield Case("arith.addui_extended", text, pair, "i1", lambda x, y: unsigned(x, width) + unsigned(y, width) >> width)
    if type == "index":
        for at in (0, 3):
            text = f"%m_ = vector.create_mask %x : vector<4xi1>\n%r = vector.extract %m_[{at}] : i1 from vector<4xi1>"
            yield Case(f"vector.create_mask {at}", text, (type,), "i1", lambda x, at=at: at < x)


def _extreme(pick, *, skips_nan):
    def reference(x, y):
        if math.isnan(x) or math.isnan(y):
            return (y if math.isnan(x) else x) if skips_nan else math.nan
        return None if skips_nan and x == y == 0 else pick(x, y, key=lambda each: (each, math.copysign(1, each)))

    return reference


_LEAST, _GREATEST = _extreme(min, skips_nan=False), _extreme(max, skips_nan=False)
_FLOAT_OPERATORS = {
    **{"addf": np.add, "subf": np.subtract, "mulf": np.multiply, "divf": np.divide, "remf": np.fmod},
    **{"minimumf": _LEAST, "maximumf": _GREATEST},
    **{"minnumf": _extreme(min, skips_nan=True), "maxnumf": _extreme(max, skips_nan=True)},
}
_EXACT_FUNCTIONS = {
    **{"absf": abs, "ceil": np.ceil, "floor": np.floor, "trunc": np.trunc, "roundeven": np.rint, "sqrt": np.sqrt},
    "round": lambda x: math.copysign(math.floor(abs(Fraction(x)) + Fraction(1, 2)), x) if math.isfinite(x) else x,
}
_FUNCTIONS = {
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "cbrt")},
    **{name: getattr(np, name) for name in ("exp", "exp2", "expm1", "log", "log2", "log10", "log1p")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{"erf": math.erf, "erfc": math.erfc, "rsqrt": lambda x: 1 / np.sqrt(x)},
}


def _integer_power(x, n):
    return math.copysign(np.float_power(abs(x), float(n)), x if n % 2 else 1)


def _fused(x, y, z):
    exact = Fraction(x) * Fraction(y) + Fraction(z) if all(map(math.isfinite, (x, y, z))) else None
    return exact or (z if math.isfinite(x) and math.isfinite(y) and math.isinf(z) else x * y + z)


def _float_cases(type):
    one, pair = (type,), (type, type)

    def case(name, operands, reference, ulps=0, result=type):
        names = ", ".join(("%x", "%y", "%z")[: len(operands)])
        return Case(name, f"%r = {name} {names} : <{type}>", operands, result, reference, ulps)

    for name, reference in _FLOAT_OPERATORS.items():
        yield case(f"arith.{name}", pair, reference)
        if name[:3] in ("mul", "min", "max"):
            yield from _reductions("mul" if name == "mulf" else name, type, reference)
    yield from _reductions("add", type, lambda x, y: x + y or None)
    yield case("arith.negf", one, operator.neg)
    yield from (case(f"math.{name}", one, reference) for name, reference in _EXACT_FUNCTIONS.items())
    yield from (case(f"math.{name}", one, reference, 4) for name, reference in _FUNCTIONS.items())
    yield case("math.copysign", pair, lambda x, y: None if math.isnan(y) else math.copysign(x, y))
    yield case("math.atan2", pair, np.arctan2, 4)
    yield case("math.powf", pair, np.float_power, 4)
    yield case("math.fma", (type,) * 3, _fused, 1)
    text = f"""%u_ = vector.broadcast %x : {type} to vector<2x{type}>
        %v_ = vector.broadcast %y : {type} to vector<2x{type}>
        %w_ = vector.broadcast %z : {type} to vector<2x{type}>
        %sum_ = vector.fma %u_, %v_, %w_ : vector<2x{type}>
        %r = vector.extract %sum_[1] : {type} from vector<2x{type}>"""
    yield Case("vector.fma", text, (type,) * 3, type, _fused, 1)
    yield Case("math.sincos", f"%sine_, %r = math.sincos %x : <{type}>", one, type, np.cos, 4)
    for exponent in ("i8", "i32"):
        text = f"%r = math.fpowi %x, %y : <{type}>, <{exponent}>"
        yield Case(f"math.fpowi {exponent}", text, (type, exponent), type, _integer_power, 4)
    text = f"%r = math.clampf %x to [%y, %z] : <{type}>"
    yield Case("math.clampf", text, (type,) * 3, type, lambda x, y, z: None if y > z else _GREATEST(_LEAST(x, z), y))
    for name in ("isnan", "isinf", "isfinite"):
        yield case(f"math.{name}", one, getattr(math, name), result="i1")
    yield case("math.isnormal", one, lambda x: 2.0 ** (1 - FORMATS[type][1]) <= abs(x) < math.inf, result="i1")
    relations = {"rd": lambda *_: True, "no": lambda *_: False}
    relations |= {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
    for predicate in {order + name for order in "ou" for name in relations} - {"urd", "ono"}:

        def compare(x, y, predicate=predicate):
            return predicate[0] == "u" if math.isnan(x) or math.isnan(y) else relations[predicate[1:]](x, y)

        yield Case(f"arith.cmpf {predicate}", f"%r = arith.cmpf {predicate}, %x, %y : <{type}>", pair, "i1", compare)


def _whole(read, width):
    return lambda x: math.trunc(x) if math.isfinite(x) and read(math.trunc(x), width) == math.trunc(x) else None


def _casts(source, target, widths):
    def as_unsigned(x):
        return unsigned(x, widths[source])

    if "index" in (source, target):
        if source != target and source not in FORMATS and target not in FORMATS:
            yield from (("arith.index_cast", int), ("arith.index_castui", as_unsigned))
            yield from (("index.casts", int), ("index.castu", as_unsigned))
    elif source in FORMATS and target in FORMATS:
        if widths[source] != widths[target]:
            yield "arith.extf" if widths[source] < widths[target] else "arith.truncf", float
    elif source in FORMATS:
        yield from (
            ("arith.fptosi", _whole(signed, widths[target])),
            ("arith.fptoui", _whole(unsigned, widths[target])),
        )
    elif target in FORMATS:
        yield from (("arith.sitofp", int), ("arith.uitofp", as_unsigned))
    elif widths[source] < widths[target]:
        yield from (("arith.extsi", int), ("arith.extui", as_unsigned))
    elif source != target:
        yield "arith.trunci", int


def widths_with(index):
    return {type: index if type == "index" else int(type.lstrip("bfi")) for type in (*INTEGERS, *FORMATS)}


def cases_on(type, widths):
    """Those whose first operand has that type."""
    cases = [*(_float_cases(type) if type in FORMATS else _integer_cases(type, widths))]
    text = f"%r = arith.select %z, %x, %y : <i1>, <{type}>"
    cases.append(Case("arith.select", text, (type, type, "i1"), type, lambda x, y, z: x if z else y))
    for target in widths:
        for name, reference in _casts(type, target, widths):
            types = f"{type} to {target}" if name.startswith("index") else f"<{type}> to <{target}>"
            cases.append(Case(f"{name} {target}", f"%r = {name} %x : {types}", (type,), target, reference))
    return sorted(cases, key=operator.attrgetter("name"))
