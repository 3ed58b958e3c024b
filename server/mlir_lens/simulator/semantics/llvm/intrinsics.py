"""The intrinsics that do not touch memory."""

import re

import numpy as np

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folds.constants import attribute_of
from mlir_lens.simulator import numbers
from mlir_lens.simulator.clock import Fence, Scope
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import atomics, composites, groups, libm
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.table import Meaning, Semantics, SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, index, merged
from mlir_lens.syntax.context import context_of

dialect = SimulatedDialect("llvm")
_REDUCTIONS = {
    **{name: name for name in ("add", "mul", "and", "or", "xor")},
    **{"smin": "minsi", "smax": "maxsi", "umin": "minui", "umax": "maxui"},
    **{"fadd": "add", "fmul": "mul", "fmin": "minnumf", "fmax": "maxnumf"},
    **{"fminimum": "minimumf", "fmaximum": "maximumf"},
}


def _masked_reduction(kind: str) -> Meaning:
    def meaning(op: Operation, machine: Machine, total: Lanes, vector: Lanes, mask: Lanes, length: Lanes) -> Lanes:
        machine.require_defined(length, "the length is undefined")
        flags = machine.decide(mask)
        for at, element in enumerate(composites.elements(vector)):
            step = composites.reduced(machine, kind, op.result.type, total, element)
            total = merged(flags[:, at] & (at < length.data), step, total)
        return total

    return meaning


def _reduction(kind: str) -> Meaning:
    return lambda op, machine, *operands: composites.folded(machine, kind, op.result.type, operands[-1], operands[:-1])


def _counting(meaning: Meaning) -> Meaning:
    def count(op: Operation, machine: Machine, value: Lanes) -> Lanes:
        result: Lanes = meaning(op, machine, value)
        if not op.integer("is_zero_poison"):
            return result
        return result.undefined_where(value.data == 0, machine.cause("this gives poison for zero"))

    return count


dialect.runs_each(
    "llvm.intr.",
    {
        **libm.FUNCTIONS,
        "roundeven nearbyint": libm.FUNCTIONS["rint"],
        "fmuladd": libm.FUNCTIONS["fma"],
        "sincos": composites.as_struct(libm.sine_and_cosine),
        "ctlz": _counting(each.LEADING_ZEROS),
        "cttz": _counting(each.TRAILING_ZEROS),
        "uadd.with.overflow": composites.as_struct(each.sum_and_carry),
        **{f"vector.reduce.{name}": _reduction(kind) for name, kind in _REDUCTIONS.items()},
        **{f"vp.reduce.{name}": _masked_reduction(kind) for name, kind in _REDUCTIONS.items()},
        "vector.deinterleave2": composites.as_struct(composites.deinterleave),
        "expect": each.same,
        "stacksave": lambda *_: index(0),
        "prefetch stackrestore lifetime.start lifetime.end": each.nothing,
        "dbg.value dbg.declare dbg.label": each.nothing,
    },
)


@dialect.runs("llvm.intr.trap", "llvm.intr.debugtrap")
def trap(op: Operation, machine: Machine) -> None:
    raise machine.fault("traps")


@dialect.runs("llvm.intr.is.fpclass")
def classify(op: Operation, machine: Machine, value: Lanes) -> Lanes:
    """Bits 0 and 1 are for NaNs. Bits 2 to 9 are for the classes from negative to positive infinity."""
    size = np.abs(value.data.astype(np.float64))
    steps = (size > 0).astype(int) + (size >= numbers.least_normal(op.operands[0].type)) + np.isinf(size)
    bit = np.where(np.isnan(size), 1, np.where(np.signbit(value.data), 5 - steps, 6 + steps))
    return groups.flag(op.integer("bit") >> bit & 1, value)


@dialect.runs("llvm.call_intrinsic")
def call_by_name(op: Operation, machine: Machine, *operands: Datum) -> Datum:
    if (name := op.string("intrin")) == "llvm.nvvm.activemask":
        return Lanes(groups.active_mask(machine))
    if name.startswith("llvm.amdgcn.permlane64"):  # in a wave of 32, each lane reads itself
        return groups.read_lane(machine, operands[0], machine.batch.lane ^ 32)
    if name == "llvm.nvvm.barrier.cta.sync.aligned.all":
        return groups.meet_block(machine, Fence())
    if name.startswith("llvm.nvvm.membar."):
        return atomics.fence(machine, Fence(scope=Scope.BLOCK if name.endswith(".cta") else Scope.DEVICE))
    if name == "llvm.amdgcn.wave.barrier":
        return machine.clock.meet_subgroup(machine.active)
    if (twin := _op_for(op, name)) and (meaning := Semantics.of(twin.kind)):
        return meaning(twin, machine, *operands[: len(twin.operands)])
    raise Unsupported(f"it does not know {name}")


def _op_for(call: Operation, name: str) -> Operation | None:
    """The op that stands for the intrinsic, which older releases lack. Its numbers are the call's last operands."""
    if vote := re.fullmatch(r"llvm\.nvvm\.vote\.(any|all|uni)\.sync", name):
        name = "llvm.nvvm.vote.sync"
    kind = context_of(call).definition(name.removeprefix("llvm.").replace("amdgcn.", "rocdl."))
    if kind is None or kind.dialect not in ("nvvm", "rocdl"):
        return None
    if kind.operands.variable_count and (kind.dialect != "rocdl" or len(kind.operands.all) > 1):
        return None
    count = len(call.operands if kind.operands.variable_count else kind.operands.all)
    numbers = [vote[1]] if vote else [attribute_of(each) for each in call.operands[count:]]
    names = [each for each in kind.attribute_slots if each in kind.required_attributes]
    if len(numbers) != len(names) or None in numbers or len(call.operands) < count:
        return None
    attributes = kind.attributes_from(dict(zip(names, numbers, strict=True)))
    return Operation(kind, [Value(each) for each in call.operand_types[:count]], call.result_types, attributes)
