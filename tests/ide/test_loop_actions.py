"""Tiling, unrolling and interchanging loops, as code actions and as passes."""

import random
import re

import numpy as np
import pytest

from mlir_lens import api
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.ide.assists import transformations_at
from mlir_lens.text.edits import apply_edits
from tests.ide.fixtures import opened, without_cursor
from tests.simulator.programs import simulate

GRID = "memref<40x40xi32>"
CONSTANTS = "".join(f"  %c{n} = arith.constant {n} : index\n" for n in (0, 1, 2, 3, 10))
HEADERS = {
    "affine": "affine.for %{name} = {start} to {end} step {step}",
    "scf": "scf.for %{name} = %c{start} to {scf_end} step %c{step}",
    "parallel": "scf.parallel (%{name}) = (%c{start}) to ({scf_end}) step (%c{step})",
}
TILE, SWAP, UNROLL = "Tile these 2 loops by 8", "Interchange this loop with the one inside it", "Unroll this loop by 4"


def header(kind, name, start=1, end=10, step=1):
    return HEADERS[kind].format(name=name, start=start, end=end, step=step, scf_end=end if end == "%n" else f"%c{end}")


def function(body, attribute=""):
    return f"func.func @f(%a: {GRID} {attribute}, %b: {GRID}, %n: index) {{\n{CONSTANTS}{body}\n  return\n}}\n"


def element(kind, buffer, subscripts, name):
    """The lines that compute the subscripts, the dialect of the access, and its place."""
    if kind == "affine":
        return "", "affine", f"{buffer}[{', '.join(subscripts)}] : {GRID}"
    lines = "".join(
        f"      %{name}{at} = affine.apply affine_map<(i, j) -> ({each.replace('%', '')})>(%i, %j)\n"
        for at, each in enumerate(subscripts)
    )
    return lines, "memref", f"{buffer}[%{name}0, %{name}1] : {GRID}"


def nest(kind, read, written=("%i", "%j"), source="%a", outer=(), inner=(), attribute=""):
    before_load, dialect, loaded = element(kind, source, read, "from")
    before_store, _, stored = element(kind, "%a", written, "to")
    return function(
        f"""  // rows
  $0{header(kind, "i", *outer)} {{  // outer
    {header(kind, "j", *inner)} {{
{before_load}{before_store}      %old = {dialect}.load {loaded}  // read
      %row = arith.index_cast %i : index to i32
      // mix
      %new = arith.subi %row, %old : i32
      {dialect}.store %new, {stored}
    }}
  }}""",
        attribute,
    )


def offers(text):
    document, span = opened(text)
    return {each.title: each for each in transformations_at(document, span.start, ChipChoice()) if each.name != "map"}


def applied(offer):
    text = offer.site.document.text
    result = apply_edits(text, offer.edits())
    assert sorted(re.findall("//.*", result)) == sorted(re.findall("//.*", text))
    assert set(re.findall(r"%\w+ = \w+\.", text)) <= set(re.findall(r"%\w+ = \w+\.", result))
    return result


def obstacle(title, text):
    return offers(text)[title].obstacle(most_text=10_000)


def outcome(text, n):
    return simulate(text, "random:1", "random:2", n)


def assert_same(text, expected, n):
    for name, values in outcome(text, n).items():
        assert np.array_equal(values, expected[name]), text


def random_nest(rng, kind):
    def subscripts():
        forms = ("%i", "%j", "%i + 1", "%j + 1", "%j + 2", "%i + %j", "%j * 2", "12 - %j", "%i floordiv 2", "%j mod 3")
        return rng.choice(["%i", "%i + 1", rng.choice(forms)]), rng.choice(["%j", "%j + 1", rng.choice(forms)])

    outer, inner = ((rng.randrange(3), rng.choice([10, 10, "%n"]), rng.choice([1, 1, 2])) for _ in range(2))
    if kind == "parallel":
        return nest(kind, subscripts(), source="%b", outer=outer, inner=inner)
    return nest(kind, subscripts(), subscripts(), outer=outer, inner=inner)


@pytest.mark.parametrize("kind", HEADERS)
def test_actions_keep_the_results_of_random_nests(kind, count=3):
    rng, done = random.Random(kind), set()
    for _ in range(count):
        text, n = random_nest(rng, kind), rng.choice([-1, 1, 9, 11])
        expected = outcome(without_cursor(text), n)
        for title, offer in offers(text).items():
            try:
                result = applied(offer)
            except CannotRewrite as refusal:
                assert "may use the same element of %a" in str(refusal)
            else:
                assert_same(result, expected, n)
                done.add(title.split()[0])
    assert done == {"Tile", "Unroll", "Interchange"}


PASSES = (
    "--affine-loop-tile=tile-size=3",
    "--affine-loop-tile='tile-sizes=2,4 separate'",
    "--affine-loop-unroll=unroll-factor=3",
    "--affine-parallelize",
    "--loop-invariant-code-motion",
)


@pytest.mark.parametrize("flag", PASSES)
def test_passes_keep_the_results_of_random_nests(flag, count=3):
    rng, changes = random.Random(flag), 0
    for _ in range(count):
        text, n = without_cursor(random_nest(rng, "affine")), rng.choice([2, 9, 11])
        text, result = api.parse(text).to_text(), api.parse(text).run(flag).to_text()
        changes += result != text
        assert_same(result, outcome(text, n), n)
        if "affine.parallel" in result:  # backwards, where the simulator may keep the order
            backwards = re.sub(r"(affine.parallel \((%\w+)\) = \((\d)\) to \(10\) \{)", _reversed, result)
            assert_same(backwards, outcome(result, n), n)
    assert changes


def _reversed(loop):
    opening, counter, start = loop.groups()
    flipped = f"affine.apply affine_map<(d) -> ({start} + 9 - d)>({counter}_up)"
    return f"{opening.replace(counter, f'{counter}_up')} {counter} = {flipped}"


@pytest.mark.parametrize("kind", ["affine", "scf"])
@pytest.mark.parametrize("title", [TILE, SWAP])
def test_a_refusal_names_both_accesses_and_their_distance(kind, title):
    text = nest(kind, ("%i - 1", "%j + 1"))
    dialect, line = ("affine", 10) if kind == "affine" else ("memref", 14)
    assert obstacle(title, text) == (
        f"iterations of %i, %j may use the same element of %a: '{dialect}.store' on line {line + 4} writes it, "
        f"and later '{dialect}.load' on line {line} reads it, at a distance of 1 in %i and -1 in %j"
    )
    assert obstacle(UNROLL, text) is None
    assert obstacle(title, nest(kind, ("%i - 1", "%j - 1"))) is None
    assert obstacle(title, nest(kind, ("%i - 1", "%j + 1"), inner=(1, 10, 2))) is None


def test_arguments_need_proof_that_they_differ():
    assert "which may overlap" in obstacle(SWAP, nest("scf", ("%i", "%j"), source="%b"))
    assert obstacle(SWAP, nest("scf", ("%i", "%j"), source="%b", attribute="{llvm.noalias}")) is None


@pytest.mark.parametrize("kind", ["affine", "scf"])
@pytest.mark.parametrize("end", [10, "%n"])
def test_carried_values_pass_through_tiles_and_copies(kind, end):
    text = function(f"""  %one = arith.constant 1 : index
  %last:2 = $0{header(kind, "i", 0, end)} iter_args(%x = %one, %y = %c2) -> (index, index) {{
    %sum = arith.addi %x, %i : index  // swaps
    {kind}.yield %y, %sum : index, index
  }}
  %both = arith.muli %last#0, %last#1 : index
  %cast = arith.index_cast %both : index to i32
  memref.store %cast, %a[%c0, %c0] : {GRID}""")
    for offer in offers(text).values():
        assert_same(applied(offer), outcome(without_cursor(text), 11), 11)


def test_a_parallel_loop_of_two_dimensions():
    text = function(f"""  $0scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %n) step (%c1, %c2) {{  // both
    %x = memref.load %b[%j, %i] : {GRID}
    memref.store %x, %a[%i, %j] : {GRID}
  }}""")
    results = [applied(offer) for offer in offers(text).values()]
    assert "scf.parallel (%j, %i) = (%c1, %c0) to (%n, %c3) step (%c2, %c1) {  // both" in results[-1]
    for result in results:
        assert_same(result, outcome(without_cursor(text), 19), 19)


def kernel(end):
    return f"""gpu.module @kernels {{
  gpu.func @kernel(%n: index) kernel {{
{CONSTANTS}  %t = gpu.thread_id x
  $0scf.for %i = %c0 to {end} step %c1 {{
    scf.for %j = %c0 to %c10 step %c1 {{
      gpu.barrier
    }}
  }}
  gpu.return
}}}}"""


def test_barriers_keep_their_order():
    for title in (TILE, SWAP):
        assert "threads meet at 'gpu.barrier' on line 11" in obstacle(title, kernel("%n"))
    assert obstacle(UNROLL, kernel("%n")) is None
    assert "may not all run the loop equally often" in obstacle(UNROLL, kernel("%t"))


def test_a_narrow_counter_must_not_overflow():
    text = function("""  %from = arith.constant 0 : i8
  %to = arith.constant 126 : i8
  %by = arith.constant 1 : i8
  $0scf.for %i = %from to %to step %by : i8 {
    %twice = arith.addi %i, %i : i8
  }""")
    assert "%i could overflow" in obstacle("Tile this loop by 8", text)
