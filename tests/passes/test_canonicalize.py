"""canonicalize keeps what a program computes."""

from random import Random

import pytest

from tests.passes.random_programs import INPUTS, random_program
from tests.simulator.programs import simulate
from tests.support import our_opt


def outputs(text, numbers):
    return list(simulate(text, numbers, "zeros").values())[-1].tolist()


@pytest.mark.parametrize("seed", range(30))
def test_a_random_program_keeps_its_results(seed):
    random = Random(seed)
    text = random_program(random)
    simplified = our_opt("--canonicalize=test-convergence", stdin=text).checked()
    numbers = [random.randint(-3, 9) for _ in range(INPUTS)]
    assert outputs(simplified, numbers) == outputs(text, numbers)
