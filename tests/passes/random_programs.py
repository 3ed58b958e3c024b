"""Kernels of random vector, integer, index and structured ops, chained so that patterns meet. They have no faults."""

import math
from itertools import count
from typing import NamedTuple

from tests.simulator.programs import kernel

INPUTS, OUTPUTS = 24, 1024
_SHAPES = [(1,), (2,), (4,), (6,), (1, 1), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (1, 2, 2), (2, 1, 3), (2, 3, 2)]
_BINARY = ("addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxui")
_PREDICATES = ("eq", "ne", "slt", "sge", "ule", "ugt")


def type_of(shape, element="i32"):
    return f"vector<{'x'.join(map(str, shape))}x{element}>" if shape else element


class Made(NamedTuple):
    name: str
    shape: tuple

    @property
    def type(self):
        return type_of(self.shape)


class _Writer:
    """Each method whose name starts with `step_` makes a value from the one that it is given, or declines."""

    def __init__(self, random):
        self.random, self.lines, self.visible, self.depth = random, [], [], 0
        self._numbers = count()

    def name(self):
        return f"%v{next(self._numbers)}"

    def line(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def value(self, text, shape):
        self.visible.append(made := Made(self.line(f"{text} {type_of(shape)}"), tuple(shape)))
        return made

    def index(self, number):
        return self.line(f"arith.constant {number} : index")

    def small_index(self, limit):
        """Below the limit, and sometimes constant."""
        if self.random.random() < 0.5:
            return self.index(self.random.randrange(limit))
        wide = self.line(f"arith.index_castui {self.any(()).name} : i32 to index")
        return self.line(f"arith.remui {wide}, {self.index(limit)} : index")

    def any(self, shape):
        known, chance = [each for each in self.visible if each.shape == tuple(shape)], self.random.random()
        if known and chance < 0.6:
            return self.random.choice(known[-3:])
        flat = (math.prod(shape),) if shape else ()
        if chance < 0.8:
            numbers = [self.random.choice((-1, 0, 1, 2, 7)) for _ in range(math.prod(shape))]
            made = self.value(f"arith.constant {f'dense<{numbers}>' if shape else numbers[0]} :", flat)
        else:
            place = f"%in[{self.index(self.random.randrange(INPUTS - math.prod(shape) + 1))}] : memref<{INPUTS}xi32>"
            made = Made(self.line(f"vector.load {place}, {type_of(flat)}" if shape else f"memref.load {place}"), flat)
            self.visible.append(made)
        return self.reshaped(made, shape)

    def reshaped(self, x, shape):
        return x if x.shape == tuple(shape) else self.value(f"vector.shape_cast {x.name} : {x.type} to", shape)

    def condition(self, shape=()):
        x, y = self.any(shape), self.any(shape)
        return self.line(f"arith.cmpi {self.random.choice(_PREDICATES)}, {x.name}, {y.name} : {x.type}")

    def mask(self, shape):
        bounds = ", ".join(self.small_index(size + 2) for size in shape)
        return self.line(f"vector.create_mask {bounds} : {type_of(shape, 'i1')}")

    def chain(self, x, length):
        steps = [getattr(self, name) for name in dir(self) if name.startswith("step_")]
        while length:
            if made := self.random.choice(steps)(x):
                x, length = made, length - 1
        return x

    def step_binary(self, x):
        operands = self.random.sample([x.name, self.any(x.shape).name], 2)
        return self.value(f"arith.{self.random.choice(_BINARY)} {', '.join(operands)} :", x.shape)

    def step_select(self, x):
        condition = self.mask(x.shape) if x.shape else self.condition()
        return self.value(
            f"arith.select {condition}, {x.name}, {self.any(x.shape).name} : {type_of(x.shape, 'i1')},", x.shape
        )

    def step_compare_as_float(self, x):
        if x.shape:
            return None
        narrow = self.line(f"arith.trunci {x.name} : i32 to i8")
        number = self.line(f"arith.{self.random.choice('su')}itofp {narrow} : i8 to f32")
        limit = self.line(f"arith.constant {self.random.choice((-200.0, -1.5, -0.5, 0.0, 0.5, 2.0, 2.5, 127.5))} : f32")
        relation = self.random.choice(("oeq", "une", "olt", "ule", "ogt", "oge"))
        return self.value(f"arith.extui {self.line(f'arith.cmpf {relation}, {number}, {limit} : f32')} : i1 to", ())

    def step_broadcast(self, x):
        shape = [self.random.choice((1, 2)) if size == 1 else size for size in (1, *x.shape)]
        return (
            len(shape) <= 3 and math.prod(shape) <= 12 and self.value(f"vector.broadcast {x.name} : {x.type} to", shape)
        )

    def step_shape_cast(self, x):
        shapes = [shape for shape in _SHAPES if math.prod(shape) == math.prod(x.shape)]
        return x.shape and shapes and self.reshaped(x, self.random.choice(shapes))

    def step_transpose(self, x):
        order = self.random.sample(range(len(x.shape)), len(x.shape))
        return order and self.value(f"vector.transpose {x.name}, {order} : {x.type} to", [x.shape[at] for at in order])

    def position(self, shape):
        return [self.random.randrange(size) for size in shape[: self.random.randint(1, len(shape))]]

    def step_extract(self, x):
        if not x.shape:
            return None
        shape = x.shape[len(position := self.position(x.shape)) :]
        return Made(self.line(f"vector.extract {x.name}{position} : {type_of(shape)} from {x.type}"), shape)

    def step_insert(self, x):
        for _ in range(self.random.randint(1, 3) if x.shape else 0):
            part = self.any(x.shape[len(position := self.position(x.shape)) :])
            x = self.value(f"vector.insert {part.name}, {x.name}{position} : {part.type} into", x.shape)
        return x.shape and x

    def slice(self, shape):
        sizes = [self.random.randint(1, size) for size in shape]
        offsets = [self.random.randint(0, whole - part) for whole, part in zip(shape, sizes, strict=True)]
        return sizes, f"offsets = {offsets}, strides = {[1] * len(shape)}"

    def step_extract_slice(self, x):
        sizes, place = self.slice(x.shape)
        return sizes and self.value(
            f"vector.extract_strided_slice {x.name} {{{place}, sizes = {sizes}}} : {x.type} to", sizes
        )

    def step_insert_slice(self, x):
        sizes, place = self.slice(x.shape)
        part = self.any(sizes)
        return sizes and self.value(
            f"vector.insert_strided_slice {part.name}, {x.name} {{{place}}} : {part.type} into", x.shape
        )

    def step_from_elements(self, x):
        shape = self.random.choice(_SHAPES[:9])
        names = [self.random.choice((x, self.any(()))).name for _ in range(math.prod(shape))]
        return not x.shape and self.value(f"vector.from_elements {', '.join(names)} :", shape)

    def step_shuffle(self, x):
        if len(x.shape) != 1:
            return None
        mask = [self.random.randrange(2 * x.shape[0]) for _ in range(self.random.choice((1, 2, 4)))]
        return Made(
            self.line(f"vector.shuffle {x.name}, {self.any(x.shape).name} {mask} : {x.type}, {x.type}"), (len(mask),)
        )

    def step_reduce(self, x):
        kind = self.random.choice(("add", "mul", "maxsi"))
        return len(x.shape) == 1 and self.value(
            f"vector.reduction <{kind}>, {x.name}, {self.any(()).name} : {x.type} into", ()
        )

    def step_masked_load(self, x):
        if len(x.shape) != 1:
            return None
        types = f"memref<{INPUTS}xi32>, {type_of(x.shape, 'i1')}, {x.type}"
        return self.value(f"vector.maskedload %in[%c1], {self.mask(x.shape)}, {x.name} : {types} into", x.shape)

    def step_relinearize(self, x):
        if x.shape:
            return None
        sizes = [self.random.choice((1, 2, 4)) for _ in range(3)]
        others = self.random.choice((sizes, sizes[::-1], [sizes[0], 1, sizes[1] * sizes[2]]))
        indices = ", ".join(self.small_index(size) for size in sizes)
        joined = self.line(f"affine.linearize_index disjoint [{indices}] by {tuple(sizes)} : index")
        self.lines.append(
            f"{(parts := self.name())}:3 = affine.delinearize_index {joined} into {tuple(others)} : index, index, index"
        )
        again = self.line(
            f"affine.linearize_index [{self.small_index(3)}, {parts}#1, {parts}#2] by {(3, *others[1:])} : index"
        )
        return self.value(f"arith.addi {x.name}, {self.line(f'arith.index_cast {again} : index to i32')} :", ())

    def body(self, arguments, shapes, ending="scf.yield"):
        """It ends in values of those shapes."""
        outer, self.visible, self.depth = self.visible, [*self.visible, *arguments], self.depth + 1
        if self.random.random() < 0.7:
            self.visible.append(self.chain(self.any(shapes[0]), self.random.randint(1, 2)))
        self.lines.append(
            f"{ending} {', '.join([self.any(shape).name for shape in shapes])} : {', '.join(map(type_of, shapes))}"
        )
        self.visible, self.depth = outer, self.depth - 1

    def results(self, name, x):
        self.lines.append("}")
        self.visible += [Made(f"{name}#{at}", x.shape) for at in self.random.sample(range(2), 2)]
        return self.visible[-1]

    def step_if(self, x):
        if self.depth > 1:
            return None
        condition = self.condition()
        for _ in range(self.random.randint(1, 2)):
            self.lines.append(f"{(name := self.name())}:2 = scf.if {condition} -> ({x.type}, {x.type}) {{")
            self.body([x], [x.shape] * 2)
            self.lines.append("} else {")
            self.body([], [x.shape] * 2)
            x = self.results(name, x)
        return x

    def step_for(self, x):
        if self.depth > 1:
            return None
        name, carried = self.name(), [Made(self.name(), x.shape) for _ in range(2)]
        initial = f"{carried[0].name} = {x.name}, {carried[1].name} = {self.any(x.shape).name}"
        counting = f"{self.name()} = %c0 to {self.small_index(4)} step %c1"
        self.lines.append(f"{name}:2 = scf.for {counting} iter_args({initial}) -> ({x.type}, {x.type}) {{")
        self.body(carried, [x.shape] * 2)
        return self.results(name, x)

    def step_while(self, x):
        if self.depth > 0:
            return None
        name, counter, copy, carried = (
            self.name(),
            self.name(),
            self.name(),
            [Made(self.name(), x.shape) for _ in range(4)],
        )
        initial = f"{carried[0].name} = {x.name}, {carried[1].name} = {self.any(x.shape).name}, {counter} = %c0"
        types, limit = f"{x.type}, {x.type}, index", self.small_index(3)
        self.lines.append(f"{name}:3 = scf.while ({initial}) : ({types}) -> ({types}) {{")
        holds = self.line(f"arith.cmpi ult, {counter}, {limit} : index")
        forwarded = ", ".join(self.random.choice(carried[:2]).name for _ in range(2))
        self.lines.append(f"scf.condition({holds}) {forwarded}, {counter} : {types}\n}} do {{")
        self.lines.append(f"^bb0({carried[2].name}: {x.type}, {carried[3].name}: {x.type}, {copy}: index):")
        following = self.line(f"arith.addi {copy}, %c1 : index")
        self.body(carried[2:], [x.shape] * 2)
        self.lines[-1] = self.lines[-1].replace(" :", f", {following} :") + ", index"
        return self.results(name, x)


def random_program(random, chains=6):
    """It reads `INPUTS` numbers from `%in`, and writes the end of each chain to `%out`."""
    writer = _Writer(random)
    for at in range(chains):
        x = writer.chain(writer.any(random.choice([(), *_SHAPES])), random.randint(2, 4))
        x = writer.reshaped(x, (math.prod(x.shape),)) if x.shape else x
        place = f"{x.name}, %out[{writer.index(at * INPUTS)}] : memref<{OUTPUTS}xi32>"
        writer.lines.append(f"vector.store {place}, {x.type}" if x.shape else f"memref.store {place}")
    return kernel(f"%in: memref<{INPUTS}xi32>, %out: memref<{OUTPUTS}xi32>", "\n".join(writer.lines), block=1)
