"""Seeded random programs that update, slice and pass on tensors, and print hashes of old and new ones."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

WHOLE, HALF, GRID = "tensor<8xi32>", "tensor<4xi32>", "tensor<2x4xi32>"
SHOW = """func.func @show(%t: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %base = arith.constant 31 : i32
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %hash = scf.for %i = %c0 to %n step %c1 iter_args(%h = %zero) -> i32 {
    %e = tensor.extract %t[%i] : tensor<?xi32>
    %m = arith.muli %h, %base : i32
    %s = arith.addi %m, %e : i32
    scf.yield %s : i32
  }
  vector.print %hash : i32
  return
}
"""
PRELUDE = [
    *(f"%c{n} = arith.constant {n} : index" for n in range(5)),
    "%true = arith.constant true",
    "%false = arith.constant false",
]


@dataclass
class Scope:
    tensors: dict[str, list[str]] = field(default_factory=lambda: {WHOLE: [], HALF: []})
    indices: list[str] = field(default_factory=lambda: [f"%c{n}" for n in range(4)])
    """Each is less than 4."""
    depth: int = 0

    def inner(self, *tensors: str, index: str = "") -> "Scope":
        scope = Scope({type: list(names) for type, names in self.tensors.items()}, list(self.indices), self.depth + 1)
        scope.tensors[WHOLE] += tensors
        scope.indices += [index] * 4 if index else []
        return scope


class Writer:
    def __init__(self, seed: int) -> None:
        self.seed, self.random = seed, random.Random(seed)
        self.lines: list[str] = []
        self.callees: list[str] = []
        self.count = 0

    def name(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def value(self, text: str) -> str:
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def number(self) -> str:
        return self.value(f"arith.constant {self.random.randrange(1, 999)} : i32")

    def pick(self, scope: Scope, type: str = WHOLE) -> str:
        """Recent ones are likelier, so that chains form."""
        names = scope.tensors[type]
        return self.random.choice(names[-self.random.choice((1, 2, 4, 99)) :]) if names else self.new(scope, type)

    def index(self, scope: Scope) -> str:
        return self.random.choice(scope.indices)

    def condition(self, scope: Scope) -> str:
        return self.value(f"arith.cmpi ult, {self.index(scope)}, {self.random.choice(('%c1', '%c2'))} : index")

    def new(self, scope: Scope, type: str) -> str:
        if self.random.random() < 0.3:
            elements = self.random.sample(range(99), 8 if type == WHOLE else 4)
            return self.value(f"arith.constant dense<{elements}> : {type}")
        return self.fill(self.value(f"tensor.empty() : {type}"), type)

    def fill(self, init: str, type: str) -> str:
        return self.value(f"linalg.fill ins({self.number()} : i32) outs({init} : {type}) -> {type}")

    def changed(self, scope: Scope, init: str, type: str) -> str:
        kind = self.random.randrange(6)
        if kind == 0:
            return self.fill(init, type)
        if kind == 1:
            return self.value(f"tensor.insert {self.number()} into {init}[{self.index(scope)}] : {type}")
        source = self.pick(scope, type)
        if kind == 2:
            return self.value(f"linalg.copy ins({source} : {type}) outs({init} : {type}) -> {type}")
        read = self.random.choice(("i", "i", f"{7 if type == WHOLE else 3} - i"))
        other, a, b, c = self.random.choice((None, self.number())), self.name(), self.name(), self.name()
        return self.value(
            f"linalg.generic {{indexing_maps = [affine_map<(i) -> ({read})>, affine_map<(i) -> (i)>], "
            f'iterator_types = ["parallel"]}} ins({source} : {type}) outs({init} : {type}) {{\n'
            f"^bb0({a}: i32, {b}: i32):\n{c} = arith.addi {a}, {other or b} : i32\nlinalg.yield {c} : i32\n}} -> {type}"
        )

    def take(self, whole: str, at: str) -> str:
        return self.value(f"tensor.extract_slice {whole}[{at}] [4] [1] : {WHOLE} to {HALF}")

    def put(self, part: str, whole: str, at: str) -> str:
        return self.value(f"tensor.insert_slice {part} into {whole}[{at}] [4] [1] : {HALF} into {WHOLE}")

    def show(self, tensor: str, type: str = WHOLE) -> None:
        cast = self.value(f"tensor.cast {tensor} : {type} to tensor<?xi32>")
        self.lines.append(f"func.call @show({cast}) : (tensor<?xi32>) -> ()")

    def steps(self, scope: Scope, count: int) -> None:
        simple = [self.update, self.update, self.slices, self.slices, self.views, self.look, self.call]
        nested = [self.choice, self.loop, self.loop, self.while_loop, self.parallel_loop, self.branches]
        for _ in range(count):
            self.random.choice(nested if scope.depth < 2 and self.random.random() < 0.25 else simple)(scope)

    def update(self, scope: Scope) -> None:
        type = self.random.choice((WHOLE, WHOLE, HALF))
        is_new = self.random.random() < 0.2
        scope.tensors[type].append(
            self.new(scope, type) if is_new else self.changed(scope, self.pick(scope, type), type)
        )

    def slices(self, scope: Scope) -> None:
        whole, at, kind = self.pick(scope), self.index(scope), self.random.randrange(4)
        if kind == 0:
            scope.tensors[HALF].append(self.take(whole, at))
            return
        part = self.pick(scope, HALF) if kind == 1 else self.changed(scope, self.take(whole, at), HALF)
        scope.tensors[HALF].append(part)
        self.steps(scope, self.random.random() < 0.3)
        scope.tensors[WHOLE].append(self.put(part, whole, at))

    def views(self, scope: Scope) -> None:
        kind = self.random.randrange(3)
        if kind == 0:
            text = f"arith.select {self.condition(scope)}, {self.pick(scope)}, {self.pick(scope)} : {WHOLE}"
        elif kind == 1:
            grid = self.value(
                f"tensor.expand_shape {self.pick(scope)} [[0, 1]] output_shape [2, 4] : {WHOLE} into {GRID}"
            )
            text = f"tensor.collapse_shape {grid} [[0, 1]] : {GRID} into {WHOLE}"
        else:
            body = f"{{\n^bb0({self.name()}: index):\ntensor.yield {self.number()} : i32\n}}"
            text = f"tensor.pad {self.pick(scope, HALF)} low[1] high[3] {body} : {HALF} to {WHOLE}"
        scope.tensors[WHOLE].append(self.value(text))

    def look(self, scope: Scope) -> None:
        type = self.random.choice((WHOLE, HALF))
        self.show(self.pick(scope, type), type)

    def two_results(self, scope: Scope, text: str) -> Callable[[], None]:
        """Only the ops after this one may use them."""
        names = [self.name(), self.name()]
        self.lines.append(f"{', '.join(names)} = {text}")
        return lambda: scope.tensors[WHOLE].extend(self.random.sample(names, 2))

    def pair(self, scope: Scope) -> str:
        return f"{self.pick(scope)}, {self.pick(scope)}"

    def body(self, scope: Scope, ending: str) -> None:
        self.steps(scope, self.random.randrange(4))
        self.lines.append(ending.format(f"{self.pair(scope)} : {WHOLE}, {WHOLE}"))

    def call(self, scope: Scope) -> None:
        if self.callees:
            types = f"({WHOLE}, {WHOLE})"
            self.two_results(
                scope, f"func.call {self.random.choice(self.callees)}({self.pair(scope)}) : {types} -> {types}"
            )()

    def choice(self, scope: Scope) -> None:
        if self.random.random() < 0.7:
            start, between = f"scf.if {self.condition(scope)} -> ({WHOLE}, {WHOLE}) {{", "else"
        else:
            start, between = f"scf.index_switch {self.index(scope)} -> {WHOLE}, {WHOLE} case 1 {{", "default"
        finish = self.two_results(scope, start)
        self.body(scope.inner(), f"scf.yield {{}}\n}}}} {between} {{{{")
        self.body(scope.inner(), "scf.yield {}\n}}")
        finish()

    def loop(self, scope: Scope) -> None:
        i, a, b = self.name(), self.name(), self.name()
        carried = f"iter_args({a} = {self.pick(scope)}, {b} = {self.pick(scope)}) -> ({WHOLE}, {WHOLE})"
        finish = self.two_results(scope, f"scf.for {i} = %c0 to {self.index(scope)} step %c1 {carried} {{")
        self.body(scope.inner(a, b, index=i), "scf.yield {}\n}}")
        finish()

    def while_loop(self, scope: Scope) -> None:
        i, a, b, j, c, d, count, one, other = (self.name() for _ in range(9))
        types = f"index, {WHOLE}, {WHOLE}"
        start = f"({i} = %c0, {a} = {self.pick(scope)}, {b} = {self.pick(scope)})"
        self.lines.append(f"{count}, {one}, {other} = scf.while {start} : ({types}) -> ({types}) {{")
        self.steps(before := scope.inner(a, b, index=i), self.random.randrange(3))
        goes_on = self.value(f"arith.cmpi ult, {i}, %c2 : index")
        self.lines.append(f"scf.condition({goes_on}) {i}, {self.pair(before)} : {types}")
        self.lines.append(f"}} do {{\n^bb0({j}: index, {c}: {WHOLE}, {d}: {WHOLE}):")
        self.steps(after := scope.inner(c, d, index=j), self.random.randrange(3))
        following = self.value(f"arith.addi {j}, %c1 : index")
        self.lines.append(f"scf.yield {following}, {self.pair(after)} : {types}\n}}")
        scope.tensors[WHOLE] += [one, other]

    def parallel_loop(self, scope: Scope) -> None:
        i, shared, init = self.name(), self.name(), self.pick(scope)
        result = self.value(f"scf.forall ({i}) in (2) shared_outs({shared} = {init}) -> {WHOLE} {{")
        at, inner = self.value(f"arith.muli {i}, %c4 : index"), scope.inner(index=i)
        inner.tensors[HALF].append(self.take(shared, at))
        self.steps(inner, self.random.randrange(3))
        put = f"tensor.parallel_insert_slice {self.pick(inner, HALF)} into {shared}[{at}] [4] [1] : {HALF} into {WHOLE}"
        self.lines.append(f"scf.forall.in_parallel {{\n{put}\n}}\n}}")
        scope.tensors[WHOLE].append(result)

    def branches(self, scope: Scope) -> None:
        """A loop of blocks."""
        finish, i, a = self.two_results(scope, f"scf.execute_region -> ({WHOLE}, {WHOLE}) {{"), self.name(), self.name()
        self.steps(entry := scope.inner(), self.random.randrange(2))
        self.lines.append(f"cf.br ^head(%c0, {self.pick(entry)} : index, {WHOLE})\n^head({i}: index, {a}: {WHOLE}):")
        self.steps(head := entry.inner(a, index=i), self.random.randrange(2))
        goes_on = self.value(f"arith.cmpi ult, {i}, %c2 : index")
        self.lines.append(f"cf.cond_br {goes_on}, ^body, ^end\n^body:")
        self.steps(body := head.inner(), self.random.randrange(3))
        following = self.value(f"arith.addi {i}, %c1 : index")
        self.lines.append(f"cf.br ^head({following}, {self.pick(body)} : index, {WHOLE})\n^end:")
        self.body(head.inner(), "scf.yield {}\n}}")
        finish()

    def program(self) -> str:
        for callee in (f"@callee{self.seed}_{n}" for n in range(self.random.randrange(3))):
            self.lines += [f"func.func {callee}(%a: {WHOLE}, %b: {WHOLE}) -> ({WHOLE}, {WHOLE}) {{", *PRELUDE]
            self.body(Scope().inner("%a", "%b"), "return {}\n}}")
            self.callees.append(callee)
        self.lines += [f"func.func @program{self.seed}() {{", *PRELUDE]
        self.steps(scope := Scope(), self.random.randrange(3, 10))
        for _ in range(3):
            self.look(scope)
        return "\n".join([*self.lines, "return\n}\n"])


def module_of(seeds: Sequence[int]) -> str:
    calls = "".join(f'vector.print str "seed {seed}\\n"\ncall @program{seed}() : () -> ()\n' for seed in seeds)
    return SHOW + "".join(Writer(seed).program() for seed in seeds) + f"func.func @main() {{\n{calls}return\n}}\n"
