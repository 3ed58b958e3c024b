"""The matrix ops of one warp."""

from mlir_lens.analysis.fragments import Fragment, ptx
from mlir_lens.analysis.fragments.nvvm.warps import ELEMENTS
from mlir_lens.dialects.nvvm.types import shape_of, wmma_fragment
from mlir_lens.ir import Operation, bit_width
from mlir_lens.passes.sealing import of_release
from mlir_lens.simulator import numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import matrices, opaque_matrices, tensor_cores
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, index

dialect = SimulatedDialect("nvvm")
_VOLTA = ("sm_70", "sm_72")
"""Later chips hold a factor in the same way whether it was loaded by rows or by columns."""


@dialect.runs("nvvm.ldmatrix")
def load_tiles(op: Operation, machine: Machine, address: Lanes) -> Datum:
    return tensor_cores.load_tiles(machine, matrices.known_fragments(op)["res"], address, op.result.type)


@dialect.runs("nvvm.stmatrix")
def store_tiles(op: Operation, machine: Machine, address: Lanes, *_: Lanes) -> None:
    tiles = matrices.known_fragments(op)["sources"]
    tensor_cores.store_tiles(machine, tiles, address, matrices.operand(machine, op, "sources"))


@dialect.runs("nvvm.mma.sync", "nvvm.mma.sp.sync", *of_release(23, "nvvm.mma.sync", "nvvm.mma.sp.sync"))
def multiply(op: Operation, machine: Machine, *_: Lanes) -> Datum:
    rules = tensor_cores.Rules(
        is_tf32=op.enum("multiplicandAPtxType") == "tf32",
        saturates=op.enum("intOverflowBehavior") == "satfinite",
        counts_differences=op.enum("b1Op") == "xor_popc",
        has_ordered_metadata="orderedMetadata" in op.attributes,
    )
    return tensor_cores.multiply_operands(op, machine, rules)


# wmma


def _fragment(op: Operation, machine: Machine, role: str, keyword: str | None, layout: str | None = None) -> Fragment:
    """Any op may read its registers, so the run always has to be checked with another layout."""
    (m, n, k), element = (shape := shape_of(op)), ELEMENTS[keyword]
    if (registers := wmma_fragment(keyword or "", role, shape)) is None:
        raise Unsupported("it knows no instruction with this shape and these types")
    bits = registers.size * numbers.bits_of(registers.register)
    kind = f"{role} {keyword} {layout if role != 'c' and machine.run.chip.name in _VOLTA else ''}"
    sizes = {"a": (m, k), "b": (k, n), "c": (m, n)}[role]
    machine.run.layouts.expose(op)
    return machine.run.layouts.fragment(kind, sizes, element, ptx.WARP, bits // bit_width(element), has_copies=True)


def _place(op: Operation, address: Lanes, stride: Lanes, fragment: Fragment) -> opaque_matrices.Place:
    size = bit_width(fragment.element) // 8
    return opaque_matrices.Place(
        address, index(numbers.as_signed(stride.data, 32) * size, stride), op.enum("layout") == "col"
    )


@dialect.runs("nvvm.wmma.load")
def load(op: Operation, machine: Machine, address: Lanes, stride: Lanes) -> Datum:
    fragment = _fragment(op, machine, op.enum("frag") or "", op.enum("eltype"), op.enum("layout"))
    return opaque_matrices.load(machine, fragment, _place(op, address, stride, fragment), op.result.type)


@dialect.runs("nvvm.wmma.store")
def store(op: Operation, machine: Machine, address: Lanes, *others: Lanes) -> None:
    fragment, (*registers, stride) = _fragment(op, machine, "c", op.enum("eltype")), others
    whole = matrices.gather(machine, fragment, tuple(registers), op.operands[1].type)
    opaque_matrices.store(machine, fragment, _place(op, address, stride, fragment), whole)


@dialect.runs("nvvm.wmma.mma")
def multiply_opaque(op: Operation, machine: Machine, *registers: Lanes) -> Datum:
    factors, sums = op.enum("eltypeA"), op.enum("eltypeB")
    a, b = (_fragment(op, machine, role, factors, op.enum(f"layout{role.upper()}")) for role in "ab")
    c, wholes, first = _fragment(op, machine, "c", sums), [], 0
    for fragment in (a, b, c):
        type = op.operands[first].type
        end = first + fragment.positions * bit_width(fragment.element) // numbers.bits_of(type)
        wholes.append(matrices.gather(machine, fragment, registers[first:end], type))
        first = end
    left, right = (
        matrices.factor(tensor_cores.as_tf32(each) if factors == "tf32" else each, a.element) for each in wholes[:2]
    )
    return matrices.scatter(
        machine, c, matrices.multiply_add(machine, left, right, wholes[2], c.element), op.result.type
    )
