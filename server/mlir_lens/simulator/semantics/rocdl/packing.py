"""Conversions to and from the 8-bit floats of a word."""

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.fragments.amd import byte_float
from mlir_lens.ir import Operation, Type
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.simulator import numbers, values
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import composites, matrices
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes, derived, rearranged

dialect = SimulatedDialect("rocdl")


def _format(op: Operation, machine: Machine) -> Type:
    return byte_float("fp8" if "fp8" in op.name else "bf8", machine.run.chip)


def extended(packed: Lanes, position: int, type: Type) -> Lanes:
    """The element at that position among four, or the pair if `type` is a vector."""
    count = 2 if isinstance(type, ir.VectorType) else 1
    if not 0 <= position < 4 // count:
        raise Unsupported(f"a word has {4 // count} such parts, so none at position {position}")
    return values.reshaped(rearranged(lambda data: data[:, position * count :][:, :count], packed), type)


def with_pair(packed: Lanes, half: int, first: Lanes, second: Lanes, element: Type) -> Lanes:
    pair = values.concatenated([first, second])
    rounded = derived(numbers.fit(pair.data.astype(np.float64), element), pair)
    result: Lanes = composites.with_window(packed, [2 * half], rounded)
    return result


@dialect.runs("rocdl.cvt.f32.fp8", "rocdl.cvt.f32.bf8", "rocdl.cvt.pk.f32.fp8", "rocdl.cvt.pk.f32.bf8")
def extend(op: Operation, machine: Machine, word: Lanes) -> Lanes:
    """A word is undefined as a whole, so the vector that it was cast from tells which of its bytes are."""
    source = op.operands[0]
    if (cast := made_by(source, "llvm.bitcast")) and cast.block is op.block:
        source = cast.operands[0]
    packed = matrices.unpacked(machine.read([source])[0], source.type, _format(op, machine))
    return extended(packed, abs(op.integer("wordSel" if ".pk." in op.name else "byteSel")), op.result.type)


@dialect.runs("rocdl.cvt.pk.fp8.f32", "rocdl.cvt.pk.bf8.f32")
def truncate_pair(op: Operation, machine: Machine, first: Lanes, second: Lanes, old: Lanes) -> Lanes:
    """Words are built up from undefined ones, so the result is undefined only where all of its bytes are."""
    element = _format(op, machine)
    packed = with_pair(matrices.unpacked(old, ir.I32, element), abs(op.integer("wordSel")), first, second, element)
    word = values.bitcast(values.frozen(packed), element, op.result.type)
    return word if packed.undefined is None else derived(word.data, Lanes(word.data, packed.undefined.min(axis=1)))


@dialect.runs("rocdl.cvt.sr.fp8.f32", "rocdl.cvt.sr.bf8.f32")
def round_stochastically(op: Operation, machine: Machine, *_: Lanes) -> None:
    raise Unsupported("it does not know how each chip uses the random bits")
