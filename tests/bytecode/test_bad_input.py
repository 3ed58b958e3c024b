"""Whatever the bytes, the answer is a text or a clear error, and it comes quickly."""

import os
import random
from pathlib import Path

import pytest

from mlir_lens.bytecode import BytecodeError, decode
from mlir_lens.dialects import upstream
from tests.bytecode.writing import DIVERGENT, emitted, handmade, numbers, section

HERE = Path(__file__).parent
MUTANTS = int(os.environ.get("MLIR_LENS_MUTANTS", "150"))


def array(*items):
    return numbers(0, len(items), *items)


def nested_regions(depth):
    op = numbers(0) + b"\0" + numbers(0)
    return (numbers(0) + b"\x10" + numbers(0, 1 << 1, 1, 0, 1 << 1)) * depth + op


def test_the_handmade_files_are_sound():
    assert '"toy.op"() {op = [unit, unit]}' in decode(handmade([numbers(7), array(2, 2)]), upstream()).text
    assert decode(handmade(op=nested_regions(400)), upstream()).text.count("toy.op") == 401


LONG = b"x" * 100_000
HOSTILE = {
    "newer": (b"ML\xefR" + numbers(7) + b"\0", "has version 7"),
    "long section": (b"ML\xefR\x0d\0\0" + numbers(2**60), "has room for only 0"),
    "two sections": (handmade() + section(0, b""), "repeated"),
    "huge count": (handmade([numbers(0, 2**60)]), "items have room for only"),
    "huge map": (handmade([numbers(23, 2**60)]), "stands for more than"),
    "no such attribute": (handmade([array(99)]), "there is no attribute 99"),
    "cycle": (handmade([array(3), array(2)]), "contains itself"),
    "doubling": (handmade([numbers(7), *(array(at, at) for at in range(2, 80))]), "stands for more than"),
    "repeated string": (
        handmade([*[numbers(2, 3)] * 2000, array(*range(2, 2002))], strings=[LONG]),
        "stands for more than",
    ),
    "deep attribute": (handmade([numbers(7), *(array(at) for at in range(2, 9000))]), "levels deep"),
    "deep from below": (
        handmade([numbers(7), *(array(at) for at in range(2, 9000)), array(*range(2, 9000))]),
        "levels deep",
    ),
    "deep expression": (handmade([numbers(23, 3, 0, 1, *[3] * 9000)]), "levels deep"),
    "deep regions": (handmade(op=nested_regions(9000)), "levels deep"),
    "own attribute": (handmade([numbers(0)], dialect=1), "an attribute of the dialect 'toy' is in an encoding"),
    "own properties": (
        handmade(op=numbers(1) + b"\x40" + numbers(0, 0), properties=[numbers(1)]),
        "the properties of 'toy.op' are in an encoding of the dialect 'toy'",
    ),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_the_error_says_what_is_wrong(name):
    content, words = HOSTILE[name]
    with pytest.raises(BytecodeError, match=words):
        decode(content, upstream())


def test_what_is_long_and_much_used_keeps_its_alias():
    op = numbers(0) + b"\x01" + numbers(0, 3)
    content = handmade([numbers(2, 3)], strings=[LONG], op=numbers(0) + b"\x10" + numbers(0, 2, 1, 0, 1000) + op * 500)
    assert decode(content, upstream()).text.count(LONG.decode()) == 1


def test_a_file_that_is_cut_anywhere_is_an_error():
    content = emitted(DIVERGENT)
    for size in range(4, len(content)):
        with pytest.raises(BytecodeError):
            decode(content[:size], upstream())


def mutant(content, rng):
    data = bytearray(content)
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        at = rng.randrange(4, len(data))
        new = rng.choice(
            [
                bytes([data[at] ^ 1 << rng.randrange(8)]),
                numbers(rng.randrange(40)),
                bytes([(data[at] + rng.choice([-2, 2])) % 256]),
                rng.randbytes(rng.randint(1, 4)),
                numbers(2 ** rng.randrange(64)),
                content[rng.randrange(len(content)) :][:6],
            ]
        )
        data[at : at + len(new)] = new
    return bytes(data)


@pytest.mark.parametrize(("name", "release"), [("builtin", 22), ("builtin", 23), ("dialects", 22), ("dialects", 23)])
def test_mutants_give_a_text_or_an_error(name, release):
    content, rng, refused = emitted((HERE / f"{name}.mlir").read_text(), release), random.Random(release), 0
    for _ in range(MUTANTS):
        try:
            assert len(decode(mutant(content, rng), upstream()).text.encode()) < 10_000_000
        except BytecodeError:
            refused += 1
    assert 0 < refused < MUTANTS
