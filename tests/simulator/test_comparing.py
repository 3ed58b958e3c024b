"""Two programs are compared as a kernel and its lowering are: rounding may differ, and nothing else."""

import pytest

from mlir_lens.simulator.comparing import Reference, outcome_of
from mlir_lens.simulator.running import Simulation
from mlir_lens.targets import chip_named
from tests.simulator.programs import EVERYWHERE, columns, differences, options, read

SUM = "%r = gpu.subgroup_reduce add %x : (f32) -> f32"


def difference(before, after, *inputs, type="f32"):
    def simulation(step, trial=0):
        function = read(columns("f32", [step], type)).function
        return Simulation(function, options([*inputs, "zeros"], block=128), chip_named("sm_90"), trial=trial)

    found = Reference(lambda trial: simulation(before, trial)).first_difference(outcome_of(simulation(after)))
    return found and found.message


def scaled(step, factor):
    return f"{step.replace('%r', '%a_')}\n%k_ = arith.constant {factor} : f32\n%r = arith.mulf %a_, %k_ : f32"


@pytest.mark.parametrize("step", ["%r = math.sin %x : f32", SUM])
@pytest.mark.parametrize("inputs", ["1e-20", "0.3", str([1e-9] * 64 + [1e9] * 64)])
def test_the_tolerance_is_relative_to_each_element(step, inputs):
    assert difference(step, scaled(step, "1.0000001"), inputs, 0) is None
    assert "128 of 128 elements differ" in difference(step, scaled(step, "1.0001"), inputs, 0)


def test_what_no_inexact_op_has_touched_must_be_equal():
    step = "%unused_ = math.sin %y : f32\n%r = arith.addf %x, %x : f32"
    assert difference(step, scaled(step, "1.0000001"), "random:1", "random:2")


def test_cancellation_after_a_function_is_no_difference():
    sine, rest = "%r = math.sin %x : f32", "\n%r = arith.subf %s_, %x : f32"
    before, after = (each.replace("%r", "%s_") + rest for each in (sine, scaled(sine, "1.0000001")))
    assert difference(before, after, "0.001", 0) is None


def test_a_sum_of_small_whole_numbers_is_exact():
    convert = "\n%r = arith.fptosi %s_ : f32 to i32"
    before, after = (each.replace("%r", "%s_") + convert for each in (SUM, scaled(SUM, "0.96875")))
    assert "is 31, and was 32" in difference(before, after, 1, 0, type="i32")


@pytest.mark.parametrize("type", ["f16", "f32"])
def test_sums_that_cancel_are_the_same_in_every_lowering(type):
    total = f"%s_ = gpu.all_reduce add %x uniform {{}} : ({type}) -> {type}\n"
    mean = f"%n_ = arith.constant 128.0 : {type}\n%m_ = arith.divf %s_, %n_ : {type}\n"
    centred = f"%d_ = arith.subf %x, %m_ : {type}\n%r = gpu.all_reduce add %d_ uniform {{}} : ({type}) -> {type}"
    printed = f'\ngpu.printf "%.12f\\n", %r : {type}' * (type == "f32")
    text = columns(type, [total + mean + centred + printed], block=128)
    for seed in range(3):
        assert not differences(text, f"random:{seed}", 0, "zeros", variants=EVERYWHERE[:2])
