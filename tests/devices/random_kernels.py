"""The simulator's random kernels, with more types and ops, and only those that a device has."""

import random
from dataclasses import replace
from functools import partial

from mlir_lens.targets import chip_named
from tests.simulator.programs import Variant, differences
from tests.simulator.random_kernels import Writer, random_kernel

_SHARED = "memref<64xi32, #gpu.address_space<workgroup>>"
_WIDTHS = {"i8": 8, "i16": 16, "i32": 32, "i64": 64}
_INTEGER_KINDS = ("add", "mul", "minsi", "minui", "maxsi", "maxui", "and", "or", "xor")


class _DeviceWriter(Writer):
    """Its floats are small multiples of a quarter, so that no result is rounded."""

    def __init__(self, random, device):
        super().__init__(random, device.subgroup_size)
        self._has_clusters = "GroupNonUniformClustered" in device.capabilities

    def steps(self, depth, *, is_uniform):
        own = [self.divide, self.shift, self.bits, self.extended, self.floats, self.reduce_floats, self.broadcast]
        return super().steps(depth, is_uniform=is_uniform) + own + [self.all_reduce, self.count] * is_uniform

    def _integers(self, *values):
        type = self.random.choice(list(_WIDTHS))
        if type == "i32":
            return type, *values
        if type != "i64":
            return type, *(self.value(f"arith.trunci {each} : i32 to {type}") for each in values)
        wide = [self.value(f"arith.extsi {each} : i32 to i64") for each in values]
        mixer = self.value("arith.constant 0x1E3779B97F4A7C15 : i64")
        return type, *(self.value(f"arith.muli {each}, {mixer} : i64") for each in wide)

    def _word(self, value, type):
        if type == "i64":
            high = self.value(f"arith.shrui {value}, {self.value('arith.constant 32 : i64')} : i64")
            return self.value(f"arith.trunci {self.value(f'arith.xori {value}, {high} : i64')} : i64 to i32")
        return value if type == "i32" else self.value(f"arith.ext{self.random.choice('su')}i {value} : {type} to i32")

    def _with(self, name, value, number, type):
        return self.value(f"arith.{name} {value}, {self.value(f'arith.constant {number} : {type}')} : {type}")

    def _floats(self, *values):
        type = self.random.choice(("f16", "f32", "f64"))
        small = (self._with("subi", self._with("andi", each, 15, "i32"), 8, "i32") for each in values)
        return type, *(
            self._with("mulf", self.value(f"arith.sitofp {each} : i32 to {type}"), 0.5, type) for each in small
        )

    def _whole(self, value, type):
        return self.value(f"arith.fptosi {self._with('mulf', value, 4.0, type)} : {type} to i32")

    def divide(self, x, y, **_):
        type, left, right = self._integers(x, y)
        divisor = self._with("ori", self._with("andi", right, -3, type), 1, type)  # neither 0 nor -1
        name = self.random.choice(("divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"))
        return self._word(self.value(f"arith.{name} {left}, {divisor} : {type}"), type)

    def shift(self, x, y, **_):
        type, left, right = self._integers(x, y)
        name, amount = (
            self.random.choice(("shli", "shrsi", "shrui")),
            self._with("andi", right, _WIDTHS[type] - 1, type),
        )
        return self._word(self.value(f"arith.{name} {left}, {amount} : {type}"), type)

    def bits(self, x, y, **_):
        type, value = self._integers(x)
        return self._word(
            self.value(f"math.{self.random.choice(('ctlz', 'cttz', 'ctpop', 'absi'))} {value} : {type}"), type
        )

    def extended(self, x, y, **_):
        (type, left, right), pair = self._integers(x, y), self.name()
        self.lines.append(f"{pair}:2 = arith.mul{self.random.choice('su')}i_extended {left}, {right} : {type}")
        return self._word(f"{pair}#1", type)

    def floats(self, x, y, **_):
        type, left, right = self._floats(x, y)
        binary = self.random.choice(("addf", "subf", "mulf", "minimumf", "maximumf", "minnumf", "maxnumf"))
        unary = self.random.choice(("floor", "ceil", "round", "roundeven", "trunc", "absf"))
        if (unary, type) == ("roundeven", "f64"):  # lavapipe rounds 1.5 to 1 there
            unary = "round"
        result = self.value(f"arith.{binary} {left}, {right} : {type}")
        return self._whole(
            self.value(f"math.fma {self.value(f'math.{unary} {result} : {type}')}, {left}, {right} : {type}"), type
        )

    def reduce(self, x, y, **others):
        if self._has_clusters and self.random.random() < 0.5:
            return super().reduce(x, y, **others)
        (type, value), kind = self._integers(x), self.random.choice(_INTEGER_KINDS)
        return self._word(self.value(f"gpu.subgroup_reduce {kind} {value} : ({type}) -> {type}"), type)

    def reduce_floats(self, x, y, **_):
        (type, value), kind = self._floats(x), self.random.choice(("add", "minnumf", "maxnumf", "minimumf", "maximumf"))
        return self._whole(self.value(f"gpu.subgroup_reduce {kind} {value} : ({type}) -> {type}"), type)

    def broadcast(self, x, y, **_):
        type, value = self._integers(x)
        return self._word(self.value(f"gpu.subgroup_broadcast {value}, first_active_lane : {type}"), type)

    def all_reduce(self, x, y, **_):
        return self.value(f"gpu.all_reduce {self.random.choice(_INTEGER_KINDS)} {x} uniform {{}} : (i32) -> i32")

    def count(self, x, y, **_):
        """Atomics on workgroup memory, of one kind, so that their order does not matter."""
        kind = self.random.choice(("addi", "maxs", "minu", "ori", "andi"))
        self.lines += ["gpu.barrier", f"memref.store {y}, %shared[%t] : {_SHARED}", "gpu.barrier"]
        self.value(f"memref.atomic_rmw {kind} {x}, %shared[{self.below(8, y)}] : (i32, {_SHARED}) -> i32")
        self.lines.append("gpu.barrier")
        return self.value(f"memref.load %shared[%t] : {_SHARED}")


def variant_on(device):
    lanes = device.description.subgroup_size
    return Variant("spirv", lanes, replace(chip_named("sm_90"), subgroup_size=lanes), device)


def kernel_for(seed, device):
    return random_kernel(random.Random(seed), partial(_DeviceWriter, device=device.description))


def disagreements(seed, device):
    return differences(
        kernel_for(seed, device), f"random:{seed}", "zeros", "zeros", grid=2, variants=[variant_on(device)]
    )
