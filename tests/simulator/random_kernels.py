"""Kernels of random arithmetic, control flow, memory accesses and group ops, which have no faults."""

from itertools import count

from tests.simulator.programs import kernel

_THREADS = 64
_SHARED = f"memref<{_THREADS}xi32, #gpu.address_space<workgroup>>"
_PRIVATE = "memref<4xi32, #gpu.address_space<private>>"
_BINARY = ("addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxui")


class Writer:
    def __init__(self, random, lanes=32):
        """`lanes` is the least size of a subgroup."""
        self.random, self.lanes = random, lanes
        self.lines = []
        self._numbers = count()

    def name(self):
        return f"%v{next(self._numbers)}"

    def value(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def constant(self, number):
        return self.value(f"arith.constant {number} : i32")

    def below(self, limit, value):
        """An index below that power of two."""
        low = self.value(f"arith.andi {value}, {self.constant(limit - 1)} : i32")
        return self.value(f"arith.index_cast {low} : i32 to index")

    def test(self, left, right):
        return self.value(f"arith.cmpi {self.random.choice(('slt', 'ult', 'sge'))}, {left}, {right} : i32")

    def steps(self, depth, *, is_uniform):
        steps = [self.arithmetic, self.narrow, self.vector, self.private, self.atomic, self.reduce, self.ballot]
        return steps + [self.shuffle, self.exchange] * is_uniform + [self.branch, self.loop, self.repeat] * (depth < 2)

    def block(self, values, depth, *, is_uniform):
        """Gives a value that depends on all that it has made."""
        values, total, steps = list(values), values[-1], self.steps(depth, is_uniform=is_uniform)
        for _ in range(6 if depth == 0 else 2):
            step = self.random.choice(steps)
            values.append(step(*self.random.choices(values, k=2), values=values, depth=depth + 1))
            total = self.value(f"arith.addi {total}, {values[-1]} : i32")
        return total

    def arithmetic(self, x, y, **_):
        return self.value(f"arith.{self.random.choice(_BINARY)} {x}, {y} : i32")

    def narrow(self, x, y, **_):
        type = self.random.choice(("i8", "i16"))
        left, right = (self.value(f"arith.trunci {each} : i32 to {type}") for each in (x, y))
        result = self.value(f"arith.{self.random.choice(_BINARY)} {left}, {right} : {type}")
        return self.value(f"arith.ext{self.random.choice('su')}i {result} : {type} to i32")

    def vector(self, x, y, **_):
        whole = self.value(f"vector.from_elements {x}, {y}, {y}, {x} : vector<4xi32>")
        picks = self.random.choices(range(8), k=4)
        mixed = self.value(f"vector.shuffle {whole}, {whole} {picks} : vector<4xi32>, vector<4xi32>")
        product = self.value(f"arith.muli {whole}, {mixed} : vector<4xi32>")
        return self.value(
            f"vector.reduction <{self.random.choice(('add', 'maxsi'))}>, {product} : vector<4xi32> into i32"
        )

    def private(self, x, y, **_):
        self.lines.append(f"memref.store {x}, %own[{self.below(4, y)}] : {_PRIVATE}")
        return self.value(f"memref.load %own[{self.below(4, x)}] : {_PRIVATE}")

    def atomic(self, x, y, **_):
        self.value(f"memref.atomic_rmw addi {x}, %totals[{self.below(8, y)}] : (i32, memref<8xi32>) -> i32")
        return y

    def reduce(self, x, y, **_):
        kind, size = self.random.choice(("add", "xor", "minsi", "maxui")), self.random.choice((2, 4, self.lanes))
        return self.value(f"gpu.subgroup_reduce {kind} {x} cluster(size = {size}) : (i32) -> i32")

    def ballot(self, x, y, **_):
        return self.value(f"gpu.ballot {self.test(x, y)} : i32")

    def shuffle(self, x, y, **_):
        mode, offset = (
            self.random.choice(("xor", "up", "down", "idx")),
            self.constant(self.random.randrange(self.lanes)),
        )
        pair, width = self.name(), self.value("arith.index_cast %lanes : index to i32")
        self.lines.append(f"{pair}:2 = gpu.shuffle {mode} {x}, {offset}, {width} : i32")
        return self.value(f"arith.select {pair}#1, {pair}#0, {y} : i32")

    def exchange(self, x, y, **_):
        self.lines += ["gpu.barrier", f"memref.store {x}, %shared[%t] : {_SHARED}", "gpu.barrier"]
        return self.value(f"memref.load %shared[{self.below(_THREADS, y)}] : {_SHARED}")

    def _body(self, values, depth):
        self.lines.append(f"scf.yield {self.block(values, depth, is_uniform=False)} : i32")

    def branch(self, x, y, values, depth):
        result = self.value(f"scf.if {self.test(x, y)} -> (i32) {{")
        for end in ("} else {", "}"):
            self._body(values, depth)
            self.lines.append(end)
        return result

    def loop(self, x, y, values, depth):
        end, carried = self.below(4, x), self.name()
        result = self.value(f"scf.for {self.name()} = %c0 to {end} step %c1 iter_args({carried} = {y}) -> (i32) {{")
        self._body([*values, carried], depth)
        self.lines.append("}")
        return result

    def repeat(self, x, y, values, depth):
        end, (result, counter, carried, last, passed) = self.below(4, x), (self.name() for _ in range(5))
        self.lines.append(
            f"{result}:2 = scf.while ({counter} = %c0, {carried} = {y}) : (index, i32) -> (index, i32) {{"
        )
        changed = self.block([*values, carried], depth, is_uniform=False)
        goes_on = self.value(f"arith.cmpi ult, {counter}, {end} : index")
        self.lines += [f"scf.condition({goes_on}) {counter}, {changed} : index, i32", "} do {"]
        self.lines.append(f"^next({last}: index, {passed}: i32):")
        self.lines += [f"scf.yield {self.value(f'arith.addi {last}, %c1 : index')}, {passed} : index, i32", "}"]
        return f"{result}#1"


def random_kernel(random, writer=Writer):
    """For two blocks."""
    writer, buffer = writer(random), f"memref<{2 * _THREADS}xi32>"
    writer.lines += ["%id = gpu.global_id x", "%lanes = gpu.subgroup_size : index"]
    values = [writer.value("arith.index_cast %id : index to i32"), writer.value(f"memref.load %in[%id] : {buffer}")]
    writer.lines.append(f"affine.for %i = 0 to 4 {{ affine.store {values[0]}, %own[%i] : {_PRIVATE} }}")
    writer.lines.append(f"memref.store {writer.block(values, 0, is_uniform=True)}, %out[%id] : {buffer}")
    parameters = f"%in: {buffer}, %out: {buffer}, %totals: memref<8xi32>"
    return kernel(
        parameters, "\n".join(writer.lines), f"workgroup(%shared: {_SHARED}) private(%own: {_PRIVATE})", _THREADS
    )
