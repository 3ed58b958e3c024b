"""Seeded kernels that share memory: correct ones, and ones with a barrier dropped or moved or an index disturbed.

A kernel is first a list of statements whose indices are Python expressions in `t` and `u` (the thread in x and y), `b`
(the block) and the counters of loops. `kernel_writer.py` turns that into text.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field


@dataclass
class Access:
    buffer: str
    indices: list[str]
    stores: str = ""
    """The names of the loaded values whose sum it stores."""
    loads: str = ""


@dataclass
class Nest:
    """A loop, where it has a counter, and else an if."""

    counter: str
    condition_or_end: str
    body: list["Statement"]


class Barrier:
    pass


Statement = Access | Nest | Barrier


@dataclass
class Kernel:
    block: tuple[int, int]
    blocks: int
    shapes: dict[str, list[int]]
    """Of `in` and `out`, which are arguments, and of the workgroup's `tile`."""
    body: list[Statement]
    kind: str = field(default="", init=False)
    change: str = field(default="nothing", init=False)


def _load(name: str, buffer: str, *indices: str) -> Access:
    return Access(buffer, list(indices), loads=name)


def _store(names: str, buffer: str, *indices: str) -> Access:
    return Access(buffer, list(indices), stores=names)


def _through_a_tile(size: int, blocks: int, steps: list[Statement], tile: list[int] | None = None) -> Kernel:
    own, place = f"b * {size} + t", ["0", "t"] if tile else ["t"]
    start: list[Statement] = [_load("x", "in", own), _store("x", "tile", *place), Barrier()]
    end = [_load("r", "tile", *place), _store("r", "out", own)]
    shapes = {"in": [size * blocks], "out": [size * blocks], "tile": tile or [size]}
    return Kernel((size, 1), blocks, shapes, [*start, *steps, *end])


def _exchange(size: int, blocks: int, rng: random.Random) -> Kernel:
    other = rng.choice([f"{size - 1} - t", f"(t + {rng.randrange(1, size)}) % {size}", f"t ^ {rng.choice([1, 8])}"])
    step: list[Statement] = [_load("y", "tile", other), Barrier(), _store("x y", "tile", "t"), Barrier()]
    return _through_a_tile(size, blocks, [Nest("i", str(rng.choice([1, 3, 200])), step)])


def _tree(size: int, blocks: int, rng: random.Random) -> Kernel:
    half = f"({size // 2} >> i)"
    add: list[Statement] = [_load("y", "tile", "t"), _load("z", "tile", f"t + {half}"), _store("y z", "tile", "t")]
    return _through_a_tile(
        size, blocks, [Nest("i", str(size.bit_length() - 1), [Nest("", f"t < {half}", add), Barrier()])]
    )


def _butterfly(size: int, blocks: int, rng: random.Random) -> Kernel:
    other = "t ^ (1 << i)"
    swap: list[Statement] = [_load("y", "tile", "t"), _load("z", "tile", other)]
    swap += [_store("y z", "tile", "t"), _store("y", "tile", other)]
    return _through_a_tile(size, blocks, [Nest("i", "4", [Nest("", f"t < ({other})", swap), Barrier()])])


def _two_buffers(size: int, blocks: int, rng: random.Random) -> Kernel:
    step: list[Statement] = [
        _load("y", "tile", "i % 2", f"(t + 1) % {size}"),
        _store("x y", "tile", "(i + 1) % 2", "t"),
    ]
    return _through_a_tile(size, blocks, [Nest("i", str(rng.choice([2, 6, 100])), [*step, Barrier()])], [2, size])


def _transpose(size: int, blocks: int, rng: random.Random) -> Kernel:
    side, rows = rng.choice([(16, 4), (32, 8), (8, 8)])
    row, is_swizzled = f"(i * {rows} + u)", rng.random() < 0.5
    written, read = (f"t ^ {row}",) * 2 if is_swizzled else ("t", row)
    fill: list[Statement] = [_load("x", "in", f"b * {side} + {row}", "t"), _store("x", "tile", row, written)]
    drain: list[Statement] = [_load("y", "tile", "t", read), _store("y", "out", f"b * {side} + {row}", "t")]
    shapes = {"in": [side * blocks, side], "out": [side * blocks, side], "tile": [side, side + rng.randrange(2)]}
    rounds = str(side // rows)
    return Kernel((side, rows), blocks, shapes, [Nest("i", rounds, fill), Barrier(), Nest("i", rounds, drain)])


def _product(size: int, blocks: int, rng: random.Random) -> Kernel:
    side, tiles = rng.choice([4, 8]), rng.choice([2, 3, 12])
    own = f"b * {side} + u", "t"
    add: list[Statement] = [_load("y", "tile", "u", "k"), _load("z", "tile", "k", "t"), _load("s", "out", *own)]
    step: list[Statement] = [_load("x", "in", own[0], f"i * {side} + t"), _store("x", "tile", "u", "t"), Barrier()]
    step += [Nest("k", str(side), [*add, _store("s y z", "out", *own)]), Barrier()]
    shapes = {"in": [side * blocks, side * tiles], "out": [side * blocks, side], "tile": [side, side]}
    return Kernel((side, side), blocks, shapes, [Nest("i", str(tiles), step)])


def _strides(size: int, blocks: int, rng: random.Random) -> Kernel:
    rounds = rng.choice([1, 3, 9])
    length = size * blocks * rounds - rng.randrange(size // 2)
    own = rng.choice([f"(i * {blocks} + b) * {size} + t", f"(b * {size} + t) * {rounds} + i"])
    update: list[Statement] = [_load("x", "in", own), _load("y", "out", own), _store("x y", "out", own)]
    body: list[Statement] = [Nest("i", str(rounds), [Nest("", f"{own} < {length}", update)])]
    return Kernel((size, 1), blocks, {"in": [length], "out": [length]}, body)


def _rows(size: int, blocks: int, rng: random.Random) -> Kernel:
    row, column = f"(b * {size} + t) // 8", "t % 8"
    body: list[Statement] = [_load("x", "in", row, column), _store("x", "out", row, column), Barrier()]
    body += [_load("y", "out", row, f"7 - {column}"), Barrier(), _store("x y", "out", row, column)]
    return Kernel((size, 1), blocks, {name: [size * blocks // 8, 8] for name in ("in", "out")}, body)


_KINDS: list[Callable[[int, int, random.Random], Kernel]] = [
    *(_exchange, _tree, _butterfly, _two_buffers),
    *(_transpose, _product, _strides, _rows),
]


def _places(body: list[Statement]) -> Iterator[tuple[list[Statement], int]]:
    for at, statement in enumerate(body):
        yield body, at
        if isinstance(statement, Nest):
            yield from _places(statement.body)


def _disturb(kernel: Kernel, rng: random.Random) -> None:
    access = rng.choice([each for body, at in _places(kernel.body) if isinstance(each := body[at], Access)])
    axis = rng.randrange(len(access.indices))
    index, size = access.indices[axis], kernel.shapes[access.buffer][axis]
    ways = [f"({index}) + 1", f"({index}) // 2", f"({index}) ^ 2", f"({index}) | 1", f"({index}) * 2"]
    ways += [index.replace(old, new) for old, new in (("b", "0"), ("^", "|"), ("i", "0"), ("u", "t")) if old in index]
    access.indices[axis] = f"({rng.choice(ways)}) % {size}"


def generated(rng: random.Random) -> Kernel:
    make = rng.choice(_KINDS)
    kernel = make(rng.choice([16, 32, 64, 128]), rng.choice([1, 2, 3, 5]), rng)
    kernel.kind = make.__name__.strip("_")
    barriers = [(body, at) for body, at in _places(kernel.body) if isinstance(body[at], Barrier)]
    kernel.change = rng.choice(["nothing", "index", "index", *["dropped barrier", "moved barrier"] * bool(barriers)])
    if kernel.change == "index":
        _disturb(kernel, rng)
    elif kernel.change != "nothing":
        body, at = rng.choice(barriers)
        barrier = body.pop(at)
        if kernel.change == "moved barrier":
            body.insert(rng.randrange(len(body) + 1), barrier)
    return kernel
