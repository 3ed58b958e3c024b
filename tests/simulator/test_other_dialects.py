"""A dialect from outside gives its ops a meaning, in its own context only."""

import pytest

from mlir_lens.dialects import upstream
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.document import Document
from mlir_lens.ide.running.programs import program_named
from mlir_lens.simulator.faults import CannotRun
from mlir_lens.simulator.options import Options
from mlir_lens.simulator.running import Simulation
from mlir_lens.simulator.semantics.common.elementwise import combining, elementwise
from mlir_lens.simulator.table import Semantics
from mlir_lens.targets import chip_named
from tests.simulator.programs import kernel
from tests.toy_dialects import context_with, toy_dialect

TWICE = {"operands": ["value"], "results": ["result"]}


def stored(op, context):
    body = f"%r = {op}\nmemref.store %r, %out[%t] : memref<4xindex>"
    function = program_named(Document(kernel("%out: memref<4xindex>", body, block=4), context), None).function
    (result,) = Simulation(function, Options(), chip_named("sm_90")).results()
    return result.values.tolist()


def test_a_new_op_runs_where_its_dialect_gives_it_a_meaning():
    toy, op = toy_dialect(twice=TWICE), '"toy.twice"(%t) : (index) -> index'
    toy.implements(Semantics, "toy.twice")(elementwise(lambda value: 2 * value))
    with_meaning, without = context_with(toy), context_with(toy_dialect(twice=TWICE))
    for _ in range(2):
        assert stored(op, with_meaning) == [0, 2, 4, 6]
        with pytest.raises(CannotRun, match=r"cannot run 'toy\.twice'"):
            stored(op, without)


def test_another_meaning_of_an_upstream_op_stays_in_its_context():
    contrary, op = Dialect("arith"), "arith.addi %t, %c1 : index"
    contrary.implements(Semantics, "arith.addi")(combining("sub"))
    assert stored(op, context_with(contrary)) == [-1, 0, 1, 2]
    assert stored(op, upstream()) == [1, 2, 3, 4]
