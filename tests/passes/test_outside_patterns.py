"""A dialect from outside adds patterns to our passes, in its own contexts alone."""

import gc
import weakref

import pytest

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.dialects import upstream
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.document import Chunk, Document
from mlir_lens.ide.lowerings import lowerings_at
from mlir_lens.passes.conversions import gpu_to_llvm, gpu_to_nvvm, gpu_to_rocdl, to_spirv
from mlir_lens.passes.conversions.to_llvm import core_patterns
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.pipeline import steps_from_flags
from mlir_lens.passes.transforms import canonicalize
from mlir_lens.syntax.printing.whole_printer import print_program
from mlir_lens.text.edits import Span, apply_edits
from tests.support import mlir_opt
from tests.toy_dialects import context_with, toy_dialect

FUNCTION = """
  func.func @f(%x: i32, %y: i32) -> i32 {
    %sum = "toy.add"(%x, %y) : (i32, i32) -> i32  // the sum
    return %sum : i32
  }
"""
MODULE = f"gpu.module @kernels {{{FUNCTION}}}\n"


def toy_context(patterns=None, twin=None):
    toy = toy_dialect(add={"operands": ["left", "right"], "results": ["sum"]})
    if patterns:
        toy.implements(patterns, "toy.add")(lambda op, build: build.like(twin, *op.operands))
    return context_with(toy)


def after(flag, text, context):
    program = Chunk(text, context).program
    for step in steps_from_flags([flag]):
        step.run(program)
    return mlir_opt(stdin=print_program(program)).checked()


@pytest.mark.parametrize(
    ("patterns", "flag", "text"),
    [
        (canonicalize.patterns, "--canonicalize", FUNCTION),
        (gpu_to_llvm.patterns, "--gpu-to-llvm", FUNCTION),
        (core_patterns.patterns, "--gpu-to-llvm", FUNCTION),
        (core_patterns.patterns, "--convert-gpu-to-nvvm", MODULE),
        (core_patterns.patterns, "--convert-gpu-to-rocdl=allowed-dialects=func,toy", MODULE),
        (gpu_to_nvvm.patterns, "--convert-gpu-to-nvvm", MODULE),
        (gpu_to_rocdl.patterns, "--convert-gpu-to-rocdl", MODULE),
    ],
)
def test_each_context_has_its_own_patterns(patterns, flag, text):
    adding, multiplying, plain = toy_context(patterns, "llvm.add"), toy_context(patterns, "llvm.mul"), toy_context()
    for _ in range(2):
        for context, wanted in ((adding, "llvm.add"), (multiplying, "llvm.mul"), (plain, "toy.add")):
            result = after(flag, text, context)
            assert [name for name in ("llvm.add", "llvm.mul", "toy.add") if name in result] == [wanted]


def test_a_dialect_that_is_not_allowed_stays():
    context = toy_context(core_patterns.patterns, "llvm.add")
    assert "toy.add" in after("--convert-gpu-to-nvvm=allowed-dialects=func", MODULE, context)


def test_what_a_pattern_makes_is_lowered_in_turn():
    assert "spirv.IAdd" in after("--convert-gpu-to-spirv", MODULE, toy_context(to_spirv.patterns, "arith.addi"))


@pytest.mark.parametrize(
    ("patterns", "wanted"),
    [
        (core_patterns.patterns, {"nvvm": "llvm.add", "rocdl": "llvm.add"}),
        (gpu_to_rocdl.patterns, {"rocdl": "llvm.add"}),
        (to_spirv.patterns, {"spirv": "spirv.IAdd"}),
        (None, {}),
    ],
)
def test_the_editor_offers_them_for_their_targets(patterns, wanted):
    document, at = Document(MODULE, toy_context(patterns, "arith.addi")), MODULE.index("toy.add")
    offers = [each for each in lowerings_at(document, Span(at, at), ChipChoice()) if each.job.scope == "op"]
    assert [offer.job.target for offer in offers] == list(wanted)
    for offer in offers:
        assert f"%sum = {wanted[offer.job.target]} %x, %y : i32  // the sum" in apply_edits(MODULE, offer.edits())


def test_a_pattern_for_an_upstream_op_comes_first_and_may_leave_it_to_ours():
    house_style = Dialect("arith")

    @house_style.implements(core_patterns.patterns, "arith.addi")
    def doubling(op, build):
        if op.operands[0] is not op.operands[1]:
            raise Refusal
        return build.like("llvm.shl", build.converted(op.operands[0]), build.i32(1))

    text = """func.func @f(%x: i32) -> i32 {
      %twice = arith.addi %x, %x : i32
      %thrice = arith.addi %twice, %x : i32
      return %thrice : i32
    }"""
    for context, counts in ((context_with(house_style), (1, 1)), (upstream(), (0, 2))):
        result = after("--gpu-to-llvm", text, context)
        assert (result.count("llvm.shl"), result.count("llvm.add")) == counts


def test_our_patterns_keep_no_context_alive():
    context = toy_context(core_patterns.patterns, "llvm.add")
    after("--convert-gpu-to-nvvm", MODULE, context)
    watched = weakref.ref(context)
    del context
    gc.collect()
    assert watched() is None
