"""Writes random layout attributes and types of Triton, as text."""

import random
import re
from collections.abc import Callable

from mlir_lens.api import Layout

Sizes = list[int]


def attribute(name: str, **parameters: object) -> str:
    entries = [f"{key} = {value}" for key, value in parameters.items() if value is not None]
    return f"#ttg.{name}<{{{', '.join(entries)}}}>".replace("True", "true").replace("False", "false")


def tensor(shape: Sizes, element: str, layout: str) -> str:
    return f"tensor<{'x'.join(map(str, shape))}x{element}, {layout}>"


def module(body: str, lanes: int, warps: int, blocks: int = 1, target: str = "") -> str:
    counts = {"threads-per-warp": lanes, "num-warps": warps, "num-ctas": blocks}
    attributes = [f'"ttg.{key}" = {count} : i32' for key, count in counts.items()]
    attributes += [f'ttg.target = "{target}"'] if target else []
    return f"module attributes {{{', '.join(attributes)}}} {{\n{body}\n}}\n"


class Generator:
    """Layouts for one module, which has these numbers of lanes, warps and workgroups."""

    def __init__(self, source: random.Random, lanes: int, warps: int, blocks: int = 1) -> None:
        self.random, self.pick = source, source.choice
        self.lanes, self.warps, self.blocks = lanes, warps, blocks

    def spread(self, count: int, rank: int) -> Sizes:
        factors = [1] * rank
        for _ in range(count.bit_length() - 1):
            factors[self.random.randrange(rank)] *= 2
        return factors

    def shape(self, rank: int, most_bits: int = 16) -> Sizes:
        return self.spread(1 << self.random.randint(min(3 * rank, most_bits) - 2, most_bits), rank)

    def _order(self, rank: int) -> Sizes:
        return self.random.sample(range(rank), rank)

    def _steps(self, shape: Sizes) -> list[Sizes]:
        axes = range(len(shape))
        steps = [
            [(other == axis) << bit for other in axes] for axis in axes for bit in range(shape[axis].bit_length() - 1)
        ]
        return self.random.sample(steps, len(steps))

    def _with_repeats(self, count: int, rank: int) -> list[Sizes]:
        repeats = self.random.randint(0, count.bit_length() - 1) * self.pick([0, 0, 1])
        steps = self._steps(self.spread(count >> repeats, rank)) + [[0] * rank] * repeats
        return self.random.sample(steps, len(steps))

    def _cluster(self, rank: int) -> list[Sizes] | None:
        return self._with_repeats(self.blocks, rank) or None

    def blocked(self, rank: int) -> str:
        return attribute(
            "blocked",
            sizePerThread=self.spread(self.pick([1, 2, 4, 8, 16]), rank),
            threadsPerWarp=self.spread(self.lanes, rank),
            warpsPerCTA=self.spread(self.warps, rank),
            order=self._order(rank),
            CGALayout=self._cluster(rank),
        )

    def mma(self, rank: int) -> str:
        instruction = [1, self.pick([16, 16, 16, 8]), self.pick([8, 8, 8, 16])][-rank:]
        version = self.pick([2, 3]) if rank == 2 else 2
        return attribute(
            "nvidia_mma",
            versionMajor=version,
            versionMinor=0,
            warpsPerCTA=self.spread(self.warps, rank),
            CGALayout=self._cluster(rank),
            instrShape=instruction if version == 2 else [16, self.pick([8, 16, 64, 256]), self.pick([8, 16, 32])],
        )

    def mfma(self, rank: int) -> str:
        instruction = self.pick([[16, 16, 16], [32, 32, 8]] * 2 + [[16, 16, 4], [4, 64, 16], [64, 4, 16]])
        return attribute(
            "amd_mfma",
            version=self.pick([1, 2, 3, 4]),
            warpsPerCTA=self.spread(self.warps, rank),
            instrShape=instruction,
            isTransposed=instruction[0] == 64 or self.pick([False, True]),
            CGALayout=self._cluster(rank),
            tilesPerWarp=self.pick([None, [1, *self.spread(self.pick([2, 4]), 2)][-rank:]]),
            elementBitWidth=64 if instruction[2] == 4 else None,
        )

    def wmma(self, rank: int) -> str:
        version, in_registers = self.pick([1, 2, 3]), self.pick([0, 0, 1, 2])
        steps = self._steps(self.spread(self.warps << in_registers, rank))
        shapes = {1: [None], 2: [None, [16, 16, 32]], 3: [[16, 16, 4], [16, 16, 32], [16, 16, 128], [32, 16, 128]]}
        return attribute(
            "amd_wmma",
            version=version,
            isTranspose=self.pick([None, False, True]),
            rank=rank if rank != 2 else None,
            ctaLayout=f"{{register = {steps[:in_registers]}, warp = {steps[in_registers:]}}}",
            CGALayout=self._cluster(rank),
            instrShape=self.pick(shapes[version]),  # type: ignore[arg-type]
        )

    def linear(self, rank: int) -> str:
        threads = self.lanes * self.warps * self.blocks
        return self.linear_for(self.spread(threads << self.pick([0, 1, 2, 4]) >> self.pick([0, 0, 2]), rank))

    def linear_for(self, shape: Sizes) -> str:
        lanes, warps, blocks = (count.bit_length() - 1 for count in (self.lanes, self.warps, self.blocks))
        steps = self._steps(shape)
        registers = min(len(steps), max(0, len(steps) - lanes - warps - blocks) + self.pick([0, 0, 0, 1]))
        threads = steps[registers:] + [[0] * len(shape)] * (lanes + warps + blocks + registers - len(steps))
        self.random.shuffle(threads)
        register = steps[:registers] + [[0] * len(shape)] * self.pick([0, 0, 0, 0, 1])
        lane, warp, block = threads[:lanes], threads[lanes : lanes + warps], threads[lanes + warps :]
        return attribute("linear", register=register, lane=lane, warp=warp, block=block)

    def accumulator(self, rank: int) -> str:
        makers = [self.mfma] if self.lanes == 64 else [self.mma, self.wmma]
        return self.pick([self.blocked, *makers, *makers])(rank)

    def operand(self, rank: int) -> str:
        parent = self.accumulator(rank)
        return self.operand_of(parent, 0 if "versionMajor = 3" in parent else self.pick([0, 1]))

    def operand_of(self, parent: str, index: int) -> str:
        widths = [8, 16] if "wmma<{version = 1" in parent else [4, 8, 16] if "wmma" in parent else [1, 2, 4, 8, 16]
        return attribute(
            "dot_op", opIdx=index, parent=parent, kWidth=None if "blocked" in parent else self.pick(widths)
        )

    def slice(self, rank: int) -> str:
        return attribute("slice", dim=self.random.randint(0, rank), parent=self.distributed(rank + 1))

    def distributed(self, rank: int) -> str:
        makers: list[Callable[[int], str]] = [self.blocked, self.linear]
        makers += [self.slice] * (rank < 4) + [self.accumulator, self.operand] * 2 * (rank in (2, 3))
        return self.pick(makers)(rank)

    def swizzled(self, rank: int) -> str:
        vector, rows, phases = (self.pick([1, 2, 4, 8, 16]) for _ in range(3))
        name, order = self.pick(["swizzled_shared", "amd_rotating_shared"]), self._order(rank)
        return attribute(name, vec=vector, perPhase=rows, maxPhase=phases, order=order, CGALayout=self._cluster(rank))

    def mma_shared(self, rank: int, bits: int) -> str:
        swizzle = self.pick([0, 32, 64, 128])
        return attribute(
            "nvmma_shared",
            swizzlingByteWidth=swizzle,
            transposed=rank == 2 and self.pick([False, True]),
            elementBitWidth=bits,
            fp4Padded=self.pick([None, True]) if (swizzle, bits) == (128, 8) else None,
            rank=rank if rank != 2 else None,
            CGALayout=self._cluster(rank),
        )

    def shared_linear(self, shape: Sizes) -> str:
        steps = self._steps(shape)
        for index in range(1, len(steps), 2):
            steps[index] = [a ^ b for a, b in zip(steps[index], self.pick(steps[:index]), strict=True)]
        block = [[0] * len(shape)] * (self.blocks.bit_length() - 1)
        return attribute("shared_linear", offset=steps, block=block)[:-1] + ", alignment = 16>"

    def near(self, layout: Layout) -> str:
        """A linear layout in which a few bases have moved, as in most conversions that stay within a warp."""
        places = {key: [list(basis) for basis in getattr(layout, key)] for key in ("register", "lane", "warp", "block")}
        movable = self.pick([["register"], ["lane"], ["register", "lane"], ["register", "lane"], list(places)])
        slots = [(places[key], index) for key in movable for index in range(len(places[key]))]
        for _ in range(self.pick([0, 1, 1, 2, 3, 4]) if slots else 0):
            (first, at), (second, other_at) = self.pick(slots), self.pick(slots)
            first[at], second[other_at] = second[other_at], first[at]
        for _ in range(self.pick([0, 0, 1, 2]) if slots else 0):
            bases, at = self.pick(slots)
            moved, bases[at] = bases[at], [0] * len(layout.shape)
            places["register"].append(moved)
        if self.pick([False, True, True]):
            places["register"] = list(filter(any, places["register"]))
        return attribute("linear", **places)

    def any_type(self) -> str:
        rank = self.pick([1, 2, 2, 2, 3, 3, 4])
        if self.random.random() < 0.75:
            return tensor(self.shape(rank), "f16", self.distributed(rank))
        shape, bits = self.shape(rank, 20), self.pick([8, 16, 32, 64])
        layouts = [self.swizzled(rank), self.mma_shared(rank, bits)] * 2 + [self.shared_linear(shape)]
        return f"!ttg.memdesc<{'x'.join(map(str, shape))}xi{bits}, {self.pick(layouts)}, #ttg.shared_memory>"


def any_generator(source: random.Random) -> Generator:
    return Generator(
        source, source.choice([32, 32, 64]), source.choice([1, 2, 4, 4, 8]), source.choice([1, 1, 1, 2, 4, 8])
    )


def mutated(text: str, source: random.Random) -> str:
    """With one change to a layout, to the use of one, to an operand, or to a count of threads."""
    aliases = re.findall(r"^(#\w+) *= *#ttg\.\w+<", text, re.MULTILINE)
    counts = r'(?<=num-warps" = )\d+|(?<=per-warp" = )\d+|(?<=num-ctas" = )\d+|(?<=num_warps\()\d+|(?<=axis = )\d+'
    layouts = [found.span() for found in re.finditer(r"#ttg\.\w+<\{.*?\}>", text)]
    choices = [
        [
            (found.span(), source.choice(aliases))
            for found in re.finditer(r"(?<=[,=] )#\w+", text)
            if found[0] in aliases
        ],
        [(found.span(), _other_number(found[0], source)) for found in re.finditer(counts, text)],
        [
            (found.span(), _other_number(found[0], source))
            for span in layouts
            for found in re.compile(r"\b\d+\b").finditer(text, *span)
        ],
        [
            (found.span(), source.choice([f"{found[2]}, {found[1]}", found[1], f"{found[0]}, 1"]))
            for span in layouts
            for found in re.compile(r"(\d+), (\d+)").finditer(text, *span)
        ],
        _converted_values(text),
    ]
    (start, end), new = source.choice(source.choice([each for each in choices if each] or [[((0, 0), "")]]))
    return text[:start] + new + text[end:]


def _other_number(number: str, source: random.Random) -> str:
    return str(source.choice([int(number) * 2 or 1, int(number) // 2, int(number) + 1]))


def _converted_values(text: str) -> list[tuple[tuple[int, int], str]]:
    """The uses of each conversion's result, with the value that it converts."""
    return [
        (use.span(), conversion[2])
        for conversion in re.finditer(r"(%\w+) = ttg\.convert_layout (%\w+)", text)
        if (use := re.compile(rf"{conversion[1]}\b(?! =)").search(text, conversion.end()))
    ]
