"""Errors that are told before a long text is all read are those of a fresh analysis."""

import os
import random

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.document.vouching import Vouching, pieces_to_read_first

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
FUNCTIONS = 30
HEAD = '#map = affine_map<(i) -> (i)>\n#here = loc("a.py":1:1)\n"other.first"() : () -> ()\n'
STATEMENTS = (
    "%b = arith.addf %a, %a : f16",
    "%a = arith.negf %a : f32",
    "%b = arith.negf %outer : f32",
    "%outer = arith.negf %a : f32",
    "%b = func.call @fN(%a) : (f32) -> f32",
    "%b = func.call @f0(%a) : (f32) -> f32",
    "func.call @fN() : () -> ()",
    "func.call @fNx() : () -> ()",
    "%b = memref.get_global @g : memref<f32>",
    "%b = arith.negf %a {map = #map} : f32 loc(#here)",
    "%b = arith.negf %a {map = #late} : f32",
    "%b = arith.negf %a : f32 loc(#late)",
    '"other.op"() : () -> ()',
    '"another.op"() : () -> ()',
    '"spv.Return"() : () -> ()',
    "%b = vector.splat %a : vector<2xf32>",
    "%b = gpu.thread_id x upper_bound 4",
    '"other.op"() {text = "}"} : () -> ()',
    "arith.",
)
NEIGHBOURS = (
    "func.func private @fN()",
    "memref.global @g : memref<f32>",
    "%outer = arith.constant 1.0 : f32",
    "#late = 1",
    "^block:",
    "module @inner {\nfunc.func private @fN()\nfunc.func private @fN()\n}",
    "}",
)


def function(name, statement=""):
    return f"func.func @{name}(%a: f32) -> f32 {{\n  {statement}\n  return %a : f32\n}}"


def program(rng):
    parts = [function(f"f{number}") for number in range(FUNCTIONS)]
    for at in rng.sample(range(FUNCTIONS), rng.randint(0, 4)):
        is_inside = rng.random() < 0.7
        oddity = rng.choice(STATEMENTS if is_inside else NEIGHBOURS).replace("N", str(rng.randrange(FUNCTIONS)))
        parts[at] = function(f"f{at}", oddity) if is_inside else f"{parts[at]}\n{oddity}"
    text = "\n".join(parts)
    if rng.random() < 0.5:
        text = "module {\n  " + text.replace("\n", "\n  ") + "\n}"
    return f"{HEAD}{text}\n".replace("\n", rng.choice(["\n", "\r\n", " // note\n"]))


def vouching_in(document):
    (chunk,) = document.chunks
    while pieces := pieces_to_read_first(chunk):
        chunk.read(pieces[0])
    return Vouching(chunk) if chunk.source.unread else None


def errors_of(document):
    return document.diagnostics(waits_for_warnings=False, wants_fixes=False)


def told_early(text, copies):
    """With how many pieces were still unread. None where all had to be read."""
    document, *others = (Document(text, dialects.upstream(), piece_size=100) for _ in range(copies + 1))
    if (vouching := vouching_in(document)) is None:
        return None
    for share, other in enumerate(others):
        for report in vouching_in(other).examine(range(len(vouching.pieces) - 1 - share, 2, -copies)):
            vouching.accept(*report)
    if not any(vouching.conclude()):
        return None
    with vouching.relied_on():
        found = errors_of(document)
    unread = len(vouching.chunk.source.unread)
    assert errors_of(document) == found
    return found, unread


@pytest.mark.parametrize("round", range(ROUNDS))
def test_what_is_told_early_is_what_a_fresh_analysis_gives(round):
    count = 0
    for seed in range(60 * round, 60 * (round + 1)):
        text = program(rng := random.Random(seed))
        if told := told_early(text, copies=rng.randint(1, 2)):
            assert told[0] == errors_of(Document(text, dialects.upstream())), f"seed {seed}"
            count += 1
    assert count > 15


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_pieces_that_bear_on_an_error_are_read(newline):
    statements = {20: "%b = arith.addf %a, %a : f16", 1: "func.call @f15() : () -> ()"}
    text = "\n".join(function(f"f{number}", statements.get(number, "")) for number in range(FUNCTIONS))
    found, unread = told_early(text.replace("\n", newline), copies=1)
    assert [each.message[:30] for each in found] == [
        "'func.call' op incorrect numbe",
        *["use of value '%a' expects diff"] * 2,
    ]
    assert unread >= 6


@pytest.mark.parametrize(
    ("near", "middle", "far"),
    [
        ("func.func private @f29()", "", "%b = func.call @f29(%a) : (f32) -> f32"),
        ("%b = arith.constant 1.0 : f32", "", "%b = arith.negf %a : f32"),
        (" !real = f16", "!real = f32", "%b = arith.negf %a : !real"),
        (function("near", "func.call @f20x(%a) : (f32) -> f32"), "", ""),
        (
            function("near", "%b = vector.splat %a : vector<2xf32>"),
            "",
            "%b = gpu.subgroup_broadcast %a, first_active_lane : f32",
        ),
    ],
    ids=["symbol", "value", "alias", "suggestion", "release"],
)
def test_text_that_no_copy_has_read_can_undo_a_vouch(near, middle, far):
    parts = [function(f"f{number}", far * (number == 20)) for number in range(FUNCTIONS)]
    parts[7] += f"\n{near}"
    parts[14] += f"\n{middle}"
    text = "\n".join(parts)
    told, fresh = told_early(text, copies=1), errors_of(Document(text, dialects.upstream()))
    assert fresh
    assert told is None or told[0] == fresh
