"""printf-format"""

import re
from collections.abc import Iterator
from functools import partial

from mlir_lens import ir
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard, Remark, Repair
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.ir.hooks import Answers
from mlir_lens.targets import Vendor

answers = Answers()
CODE = "printf-format"

_CONVERSION = re.compile(r"%(?P<style>[-+ #0]*[0-9*]*(?:\.[0-9*]*)?)(?P<length>hh|ll|[hlzjtL])?(?P<kind>.?)", re.DOTALL)
_FLOATS, _INTEGERS, _POINTERS = frozenset("aAeEfFgG"), frozenset("cdiouxX"), frozenset("ps")
_EXTENSIONS = frozenset("v$'bBCSnmIqw")
"""Some runtime has a conversion that goes on with one of these, such as OpenCL's for vectors."""
_LONG = ("ll", "z", "j", "t")
"""A plain `l` has 32 bits on Windows, and 64 elsewhere."""
_MOST_ON_NVIDIA = 32


def _conversions(format: str) -> list[re.Match[str]]:
    return [each for each in _CONVERSION.finditer(format) if each["kind"] != "%"]


def _mismatch(conversion: re.Match[str], type: Type) -> tuple[str, str] | None:
    """What it takes, and the length and kind that would suit the type. The width of an index is up to a pass."""
    kind, length = conversion["kind"], conversion["length"]
    if isinstance(type, ir.FloatType):
        return None if kind in _FLOATS else ("a pointer" if kind in _POINTERS else "an integer", "f")
    if not isinstance(type, ir.IntegerType) and type is not ir.INDEX:
        return None
    is_long = not isinstance(type, ir.IntegerType) or type.width > ir.I32.width
    suited = "ll" * is_long + (kind if kind in _INTEGERS - {"c"} else "d")
    if kind in _FLOATS:
        return "a float", suited
    if kind in _POINTERS:
        return None if is_long else ("a pointer", suited)
    if type is ir.INDEX or length == "l" or is_long == (length in _LONG):
        return None
    return "32 bits" if is_long else "64 bits", suited


def _respelled(format: str, number: int, spelling: str, text: str) -> str | None:
    """An escape in the text may hide a conversion, and then nothing is changed."""
    literal = re.search(r'"(?:[^"\\]|\\.)*%(?:[^"\\]|\\.)*"', text)
    written = _conversions(literal[0]) if literal else []
    if not literal or [each[0] for each in written] != [each[0] for each in _conversions(format)]:
        return None
    start, end = (literal.start() + offset for offset in written[number].span())
    return text[:start] + spelling + text[end:]


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _is(value: Value) -> Remark:
    return value, f"'{value.name}' has the type {value.type!r}"


def _faults(op: Operation, format: str) -> Iterator[Hazard]:
    conversions, values = _conversions(format), list(op.operands)
    if any(each["kind"] in _EXTENSIONS for each in conversions):
        return
    if unknown := next((each for each in conversions if each["kind"] not in _FLOATS | _INTEGERS | _POINTERS), None):
        yield Hazard(CODE, op, f"{unknown[0]!r} is no conversion", ((op, "a percent sign is written '%%'"),))
    elif (wanted := sum(1 + each["style"].count("*") for each in conversions)) != len(values):
        message = f"the format takes {_count(wanted, 'value')}, but is given {len(values)}"
        if wanted < len(values):
            note: Remark = values[wanted], f"'{values[wanted].name}' is never printed"
        else:
            note = op, f"there is none for '{conversions[-1][0]}'"
        yield Hazard(CODE, op, message, (note,))
    else:
        at = -1
        for number, conversion in enumerate(conversions):
            at += 1 + conversion["style"].count("*")
            if mismatch := _mismatch(conversion, values[at].type):
                taken, spelling = mismatch[0], f"%{conversion['style']}{mismatch[1]}"
                message = f"'{conversion[0]}' takes {taken}, but is given an {values[at].type!r}; write '{spelling}'"
                repair = Repair(f"Change to '{spelling}'", op, partial(_respelled, format, number, spelling))
                yield Hazard(CODE, op, message, (_is(values[at]),), (repair,))


@answers.implements(Warns, "gpu.printf")
def format_fits(op: Operation, analyses: Analyses) -> Hazards:
    if not op.operands and (following := op.next) and not analyses.program.is_valid(following):
        return  # that may be the rest of this op, such as values with no comma before them
    yield from _faults(op, op.string("format").partition("\0")[0])
    if len(op.operands) > _MOST_ON_NVIDIA and analyses.targets.failing(lambda chip: chip.vendor is Vendor.NVIDIA):
        message = f"NVIDIA's printf takes at most {_MOST_ON_NVIDIA} values, but this has {len(op.operands)}"
        yield Hazard(CODE, op, message, (analyses.targets.note(op),))
