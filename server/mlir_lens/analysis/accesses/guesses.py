"""Whether a race is the kernel's own, and not made by the guess for its arguments."""

from mlir_lens.analysis.accesses.examination import Examination, Race
from mlir_lens.analysis.accesses.inputs import Guess
from mlir_lens.analysis.accesses.running import Pausing
from mlir_lens.analysis.accesses.tracing import Trace
from mlir_lens.analysis.memory_spaces import MemorySpace

FAR_LARGER = Guess(65537, 131101, spread=9973, is_uneven=True)
_FAR_APART = Guess(131071, 131071, spread=1 << 20)
"""All the low bits are set, for an argument that is a mask."""
_SEVERAL = 2


def _with_guess(guess: Guess, race: Race, examination: Examination) -> Pausing[Examination]:
    """It ends as soon as it meets the race."""
    again = Examination(Trace(examination.trace.plan, examination.trace.setup._replace(guess=guess)))
    for block in dict.fromkeys((race.earlier.block, race.later.block)):
        for _ in again.run(block):
            if race.ops in again.races:
                return again
            yield
    return again


def _is_as_busy(small: Examination, usual: Examination, race: Race) -> bool:
    """Whether several threads still make the two accesses, and their loops still repeat."""
    places = [(side.touch.op, side.block) for side in (race.earlier, race.later)]
    counts = (small.runs, usual.runs), (small.most_threads, usual.most_threads)
    return all(few[place] >= min(many[place], _SEVERAL) for few, many in counts for place in places)


def _holds_for_a_small_guess(race: Race, examination: Examination) -> Pausing[bool]:
    """Rows that are a constant apart limit their length, and a buffer of open size does not show that limit."""
    number = _SEVERAL
    while number < examination.trace.setup.guess.number:
        small = yield from _with_guess(Guess(number, number), race, examination)
        if race.ops in small.races or small.trace.is_over_budget or _is_as_busy(small, examination, race):
            return race.ops in small.races
        number *= 2
    return True


def holds_for_other_guesses(race: Race, examination: Examination) -> Pausing[bool]:
    if not examination.trace.inputs.has_guessed:
        return True
    for guess in (FAR_LARGER, _FAR_APART):
        if race.ops not in (yield from _with_guess(guess, race, examination)).races:
            return False
    is_open = race.buffer.space is MemorySpace.GLOBAL and race.buffer.size is None
    return not is_open or (yield from _holds_for_a_small_guess(race, examination))
