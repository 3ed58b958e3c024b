"""The table of named ops agrees with what mlir-opt makes of each op."""

import re

import pytest

from mlir_lens import api, dialects
from mlir_lens.dialects.linalg.named import NAMED
from mlir_lens.interfaces.structured import structure_of
from tests.support import mlir_lens, mlir_opt, our_opt
from tools.oracle import GENERIC

WITH_LAYOUTS = [
    name
    for name, named in NAMED.items()
    if named.layouts and name != "linalg.fill_rng_2d" and dialects.upstream(22).definition(name)
]
SIZES = dict(zip("bcdfghkmnwDHKMNW", range(2, 18), strict=True))
"""Each dimension has a size of its own, so that a wrong layout is rejected."""


def function_with(name):
    named = NAMED[name]
    types = []
    for at, layout in enumerate(named.layouts.split(",")):
        window = "" if at else named.window
        sizes = [SIZES[letter] + (SIZES[letter.upper()] - 1 if letter in window else 0) for letter in layout]
        is_output = at == named.input_count
        shape = "".join(f"{size}x" for size in sizes)
        types.append(f"memref<{shape}i32>" if is_output else f"memref<{shape}i8>" if layout else "i8")
    arguments = ", ".join(f"%arg{at}: {type}" for at, type in enumerate(types))
    inputs = ", ".join(f"%arg{at}" for at in range(named.input_count))
    op = f"{name} ins({inputs} : {', '.join(types[:-1])}) outs(%arg{named.input_count} : {types[-1]})"
    return f"func.func @{name}({arguments}) {{\n  {op}\n  return\n}}\n"


def test_layouts_and_bodies_are_those_of_mlir_opt():
    text = "".join(map(function_with, WITH_LAYOUTS))
    ours = mlir_opt(*GENERIC, stdin=our_opt(*GENERIC, stdin=text).checked()).checked()
    assert ours == mlir_opt(*GENERIC, stdin=text).checked()


def test_maps_and_loops_are_those_of_the_generic_op_that_mlir_opt_makes():
    text = "".join(map(function_with, WITH_LAYOUTS))
    generalized = mlir_opt("--linalg-generalize-named-ops", stdin=text).checked()
    named, generic = (
        {op.parent.symbol_name: (it.maps, it.iterators) for op in api.parse(each).walk() if (it := structure_of(op))}
        for each in (text, generalized)
    )
    assert list(named) == WITH_LAYOUTS
    assert {name: structure for name, structure in generic.items() if structure != named[name]} == {}


@pytest.mark.parametrize("part", ["parser", "printer"])
def test_every_op_has_its_custom_form(part):
    context = dialects.upstream()
    assert [name for name in context.op_names("linalg") if getattr(context.definition(name), part) is None] == []


def test_a_fault_in_an_implied_body_is_shown_on_its_op(recorded_mlir_opt):
    """mlir-opt gives these errors no place."""
    text = """func.func @f(%half: memref<4xf16>, %single: memref<4xf32>) {
      linalg.exp ins(%half : memref<4xf16>) outs(%single : memref<4xf32>)
      linalg.add ins(%half, %single : memref<4xf16>, memref<4xf32>) outs(%half : memref<4xf16>)
      return
    }"""
    first, second = re.findall(r":(\d+):\d+: error: (.*)", mlir_lens("check", "-", stdin=text).output)
    assert first[0] == "2"
    assert first[1] in recorded_mlir_opt(stdin=text).errors
    assert second == ("3", "'arith.addf' op requires the same type for all operands and results")
