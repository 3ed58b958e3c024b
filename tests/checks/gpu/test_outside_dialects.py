"""A dialect from outside the package takes part in the analyses and the warnings, in its own context alone."""

import pytest

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.checks.gpu.analyses import Warns
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.document import Document
from mlir_lens.ide.describe_uniformity import Inquiry
from mlir_lens.interfaces.loops import CountedLoop, Counting
from mlir_lens.interfaces.threads import Barrier, Id, Level, Register, ThreadId
from tests.checks.gpu.marked import kernel
from tests.toy_dialects import context_with, toy_dialect

TOY = toy_dialect(
    thread={"results": ["id"]},
    wait={},
    repeat={"operands": ["first", "end"], "regions": ["body"], "traits": ["NoTerminator", "SingleBlock"]},
)
MEANING = Dialect("toy")
MEANING.implements(ThreadId, "toy.thread")(Register(Id.THREAD))
MEANING.implements(Barrier, "toy.wait")(lambda op: Level.WORKGROUP)
MEANING.implements(CountedLoop, "toy.repeat")(lambda op: Counting(*op.operands, step=1))

TAUGHT, UNTAUGHT = context_with(TOY, MEANING), context_with(TOY)

THREAD = '%t = "toy.thread"() : () -> index'
ZERO = "%zero = arith.constant 0 : index"
WAIT = '"toy.wait"() : () -> ()'


def repeating(first, end, *ops):
    return f'"toy.repeat"({first}, {end}) ({{', "^body(%i: index):", *ops, "}) : (index, index) -> ()"


def if_first_thread(op):
    return "%is_first = arith.cmpi eq, %t, %zero : index", "scf.if %is_first {", op, "}"


def read(context, *ops):
    return Document(kernel(ZERO, *ops, arguments="%n: index"), context)


def codes(context, *ops):
    return [each.code or each.message for each in read(context, *ops).diagnostics() if each.severity != "hint"]


def level_of(name, context, *ops):
    (chunk,) = read(context, *ops).chunks
    (value,) = {each for op in chunk.module.walk() for each in op.operands if each.name == name}
    return Inquiry(chunk, ChipChoice()).divergence(value).level


@pytest.mark.parametrize(
    ("name", "first", "level"), [("%t", "%zero", Level.LANE), ("%i", "%t", Level.LANE), ("%i", "%n", Level.WORKGROUP)]
)
def test_uniformity_follows_its_thread_id_and_its_loop(name, first, level):
    ops = THREAD, *repeating(first, "%n", "%sum = arith.addi %i, %t : index")
    for _ in range(2):
        assert level_of(name, TAUGHT, *ops) is level
        assert level_of(name, UNTAUGHT, *ops) is None


@pytest.mark.parametrize(
    "ops",
    [
        pytest.param((THREAD, *if_first_thread("gpu.barrier")), id="thread id"),
        pytest.param(("%t = gpu.thread_id x", *if_first_thread(WAIT)), id="barrier"),
        pytest.param(("%t = gpu.thread_id x", *repeating("%zero", "%t", "gpu.barrier")), id="loop"),
        pytest.param((THREAD, *repeating("%zero", "%t", WAIT)), id="all three"),
    ],
)
def test_a_divergent_barrier_is_found(ops):
    for _ in range(2):
        assert codes(TAUGHT, *ops) == ["divergent-barrier"]
        assert codes(UNTAUGHT, *ops) == []


def test_a_barrier_that_all_threads_reach_is_not_warned_about():
    assert codes(TAUGHT, THREAD, *repeating("%zero", "%n", WAIT)) == []


@pytest.mark.parametrize(("name", "op"), [("toy.wait", WAIT), ("gpu.barrier", "gpu.barrier")])
def test_it_brings_its_own_warning(name, op):
    frugal = Dialect(name.partition(".")[0])

    @frugal.implements(Warns, name)
    def is_needed(op, analyses):
        yield Hazard("slow-wait", op, "waiting is slow", ())

    strict = context_with(TOY, MEANING, frugal)
    for _ in range(2):
        assert codes(strict, op) == ["slow-wait"]
        assert codes(TAUGHT, op) == []
