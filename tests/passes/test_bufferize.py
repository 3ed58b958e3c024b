"""one-shot-bufferize keeps the results of random programs, and serves a dialect from outside."""

import pytest

from mlir_lens.document import Chunk
from mlir_lens.passes.pipeline import steps_from_flags
from mlir_lens.passes.transforms.bufferize.model import Bufferizable, DestinationStyle
from mlir_lens.syntax.printing.whole_printer import print_program
from tests.support import our_opt, program
from tests.toy_dialects import context_with, toy_dialect
from tools.bufferize_trial import RUNNER, wrong_seeds
from tools.oracle import MLIR_OPT


@pytest.mark.parametrize(("seeds", "options"), [(range(10), ""), (range(10, 15), "analysis-heuristic=top-down")])
def test_random_programs_print_the_same_on_buffers(seeds, options):
    program(MLIR_OPT)
    program(RUNNER)
    assert wrong_seeds(seeds, options) == []


def test_a_dialect_from_outside_is_bufferized_by_its_own_model():
    class Negate(DestinationStyle):
        def destinations(self, op):
            return [0]

    toy = toy_dialect(negate={"operands": ["numbers"], "results": ["negated"]})
    toy.implements(Bufferizable, "toy.negate")(Negate())
    text = """
      func.func @f(%t: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
        %once = "toy.negate"(%t) : (tensor<4xf32>) -> tensor<4xf32>
        %twice = "toy.negate"(%once) : (tensor<4xf32>) -> tensor<4xf32>
        return %once, %twice : tensor<4xf32>, tensor<4xf32>
      }"""
    module = Chunk(text, context_with(toy)).program
    for step in steps_from_flags(["--one-shot-bufferize=bufferize-function-boundaries"]):
        step.run(module)
    printed = print_program(module)
    assert "tensor" not in printed
    assert printed.index('"toy.negate"(%arg0)') < printed.index("memref.copy") < printed.index('"toy.negate"(%alloc)')


@pytest.mark.parametrize("option", ["dump-alias-sets", "print-conflicts", "analysis-heuristic=fuzzer"])
def test_the_options_that_we_lack_are_refused_by_name(option):
    status, _, errors = our_opt(f"--one-shot-bufferize={option}", stdin="module {}")
    assert status != 0
    assert option.partition("=")[0] in errors
