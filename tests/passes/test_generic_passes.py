"""The passes for any dialect keep the meaning of seeded programs, and stop where they should."""

import random
import re

import pytest

from tests.simulator.programs import simulate
from tests.support import our_opt


def after(text, flags, *arguments):
    """The text that the passes give, which must compute what `text` does."""
    changed = our_opt(*flags, stdin=text).checked()
    before, later = (simulate(each, *arguments, name="main") for each in (text, changed))
    assert [each.tolist() for each in before.values()] == [each.tolist() for each in later.values()], text
    return changed


def random_transfers(rng):
    """A masked read, which may permute, skip and broadcast dimensions and reach past the end; then a write."""
    shape, base = rng.choices([2, 3], k=rng.randint(1, 3)), "memref<3x4x3xi32>"
    vector = f"vector<{'x'.join(map(str, shape))}xi32>"

    def transfer(name, along):
        sizes = [size for dimension, size in sorted(zip(along, shape, strict=True)) if dimension != "0"]
        type, results = f"vector<{'x'.join(map(str, sizes))}xi1>", ", ".join(along)
        bounds = ", ".join(str(rng.randint(max(size - 1, 1), size)) for size in sizes)
        indices = ", ".join(rng.choices(["%c0", "%c1", "%c2"], k=3))
        return (
            f"%{name} = vector.constant_mask [{bounds}] : {type}",
            f"[{indices}]",
            f"%{name} {{permutation_map = affine_map<(a, b, c) -> ({results})>}}",
        )

    along = rng.sample("abc", len(shape))
    if len(shape) > 1 and rng.random() < 0.4:
        along[rng.randrange(len(shape))] = "0"
    read, write = transfer("read", along), transfer("written", rng.sample("abc", len(shape)))
    return f"""func.func @main(%from: {base}, %to: {base}, %c0: index, %c1: index, %c2: index) {{
      %pad = arith.constant -7 : i32
      {read[0]}
      {write[0]}
      %v = vector.transfer_read %from{read[1]}, %pad, {read[2]} : {base}, {vector}
      vector.transfer_write %v, %to{write[1]}, {write[2]} : {vector}, {base}
      return
    }}"""


@pytest.mark.parametrize("options", ["", "full-unroll", "full-unroll lower-rows"])
def test_transfers_by_rows(options):
    for seed in range(8):
        text = random_transfers(random.Random(seed))
        changed = after(text, [f"--convert-vector-to-scf={options}"], "random:1", "zeros", 0, 1, 2)
        assert not re.search(r"transfer_.*vector<\d+x\d+x", changed)


def random_branches(rng, count=6):
    """Blocks that change two slots through calls. A counter in a third ends the loops."""
    lines = ["%a = memref.alloca() : memref<i32>", "%b = memref.alloca() : memref<i32>"]
    lines += ["%fuel = memref.alloca() : memref<i32>", "%one = arith.constant 1 : i32"]
    lines += [
        f"memref.store %{value}, %{slot}[] : memref<i32>" for value, slot in (("x", "a"), ("one", "b"), ("x", "fuel"))
    ]
    lines.append("cf.br ^b0")
    for at in range(count):
        lines.append(f"""^b{at}:
          %old{at} = memref.load %{rng.choice("ab")}[] : memref<i32>
          %left{at} = memref.load %fuel[] : memref<i32>
          %new{at} = call @{rng.choice(["mix", "mix_twice"])}(%old{at}, %left{at}) : (i32, i32) -> i32
          memref.store %new{at}, %{rng.choice("ab")}[] : memref<i32>
          %less{at} = arith.subi %left{at}, %one : i32
          memref.store %less{at}, %fuel[] : memref<i32>
          %goes_on{at} = arith.cmpi sgt, %less{at}, %one : i32
          cf.cond_br %goes_on{at}, ^b{rng.randrange(count)}, ^b{rng.randint(at + 1, count)}""")
    body = "\n".join(lines)
    return f"""func.func private @mix(%x: i32, %y: i32) -> i32 {{
      %is_less = arith.cmpi slt, %x, %y : i32
      cf.cond_br %is_less, ^sum, ^quotient
    ^sum:
      %sum = arith.addi %x, %y : i32
      return %sum : i32
    ^quotient:
      %divisor = arith.constant -3 : i32
      %quotient = arith.floordivsi %x, %divisor : i32
      return %quotient : i32
    }}
    func.func private @mix_twice(%x: i32, %y: i32) -> i32 {{
      %once = call @mix(%x, %y) : (i32, i32) -> i32
      %twice = call @mix(%y, %once) : (i32, i32) -> i32
      %most = arith.maxsi %once, %twice : i32
      return %most : i32
    }}
    func.func @main(%x: i32) -> (i32, i32) {{
      {body}
    ^b{count}:
      %first = memref.load %a[] : memref<i32>
      %second = memref.load %b[] : memref<i32>
      return %first, %second : i32, i32
    }}"""


@pytest.mark.parametrize("seed", range(6))
def test_calls_and_slots_among_branches(seed):
    changed = after(random_branches(random.Random(seed)), ["--inline", "--mem2reg", "--arith-expand"], 11)
    assert not [word for word in ("call", "memref", "floordiv") if word in changed]


@pytest.mark.parametrize("seed", range(4))
def test_accesses_through_views(seed):
    rng = random.Random(seed)
    row, step = rng.randrange(3), rng.randint(1, 2)
    view = f"memref<2x2xi32, strided<[{4 * step}, 2], offset: {4 * row + 1}>>"
    text = f"""func.func @main(%m: memref<2x12xi32>, %i: index, %j: index) -> i32 {{
      %flat = memref.collapse_shape %m [[0, 1]] : memref<2x12xi32> into memref<24xi32>
      %rows = memref.expand_shape %flat [[0, 1]] output_shape [6, 4] : memref<24xi32> into memref<6x4xi32>
      %view = memref.subview %rows[{row}, 1] [2, 2] [{step}, 2] : memref<6x4xi32> to {view}
      %x = memref.load %view[%i, %j] : {view}
      memref.store %x, %view[%j, %i] : {view}
      return %x : i32
    }}"""
    assert "_shape" not in after(text, ["--fold-memref-alias-ops"], "random:1", 1, 0)


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--inline=default-pipeline=no-such-pass", "'no-such-pass' is not a pass"),
        ("--inline=default-pipeline=gpu-module-to-binary", "runs other programs"),
        ("--convert-to-llvm=filter-dialects=scf", "does not implement ConvertToLLVMPatternInterface: scf"),
    ],
)
def test_a_bad_option_is_an_error(flag, message):
    status, _, errors = our_opt(flag, stdin="func.func @f() {\n  return\n}")
    assert (status, message in errors) == (1, True)
