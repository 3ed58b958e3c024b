"""Lowerings fold the ops on constants, so each fold must give what the op gives."""

import re
from collections import Counter

import pytest

from mlir_lens import ir
from mlir_lens.passes.folding import fold
from mlir_lens.passes.folds.constants import numbers_of
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.syntax.context import context_of
from tests.numerics.cases import FORMATS, INTEGERS
from tests.numerics.test_edge_values import is_right, table_of
from tests.simulator.programs import read
from tests.support import EXPECTED, assert_recorded, one_a_line


def spelled(number, type):
    if type == "i1":
        return "true" if number else "false"
    return hex(ir.FloatType(type).format.encode(number)) if type in FORMATS else str(number)


def function_for(at, case, rows):
    """It takes all the rows at once, as vectors."""
    lines = [
        f"%{name} = arith.constant dense<[{', '.join(spelled(row[place], type) for row, _ in rows)}]> : <{type}>"
        for place, (name, type) in enumerate(zip("xyz", case.operands, strict=False))
    ]
    result = f" <{case.result}>"
    text = "\n".join([f"func.func @f{at}() ->{result} {{", *lines, case.text, f"return %r :{result}", "}"])
    return re.sub(r" <(\w+\d|index)>", rf" vector<{len(rows)}x\1>", text)


def batches(type):
    """One operand outside a function's domain keeps a whole vector from folding, so those come one by one."""
    for case, rows in table_of(type, 64).items():
        if case.name.startswith("math") and type in FORMATS:
            yield from ((case, [row]) for row in rows[:: 1 if len(rows) < 100 else 15])
        elif case.name.startswith(("arith", "math")):
            yield case, rows[:: 1 if len(rows) < 200 else 3]


@pytest.mark.expected
@pytest.mark.parametrize("type", [*INTEGERS, "f32"])
def test_folds_at_the_edges(type):
    table = list(batches(type))
    text = "\n".join(function_for(at, *each) for at, each in enumerate(table))
    functions, wrong, unfolded = read(text, "f0").function.block.ops, [], Counter()
    for function, (case, rows) in zip(functions, table, strict=True):
        *_, op, end = function.regions[0].entry.ops
        if fold(op, Rewriter(context_of(op))) and (numbers := numbers_of(end.operands[0])):
            found = [*map(ir.FloatType(case.result).format.decode, numbers)] if case.result in FORMATS else numbers
            outcomes = zip(rows, found * (len(rows) // len(found)), strict=True)
            wrong += [(case.name, *row, each) for row, each in outcomes if not is_right(case, each, row[1])][:1]
        else:
            unfolded[case.name] += 1
    assert wrong == []
    listing = [f"{len(table)} ops tried. Not folded:", *(f"  {name}: {count}" for name, count in unfolded.items())]
    assert_recorded(EXPECTED / f"folds/{type}.txt", one_a_line(listing))
