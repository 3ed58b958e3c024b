"""Asynchronous copies, and the barriers in memory that await them."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvvm.types import Space
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.migrations.immediates import widen_size
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
_IN_ANY_MEMORY = [
    "nvvm.cp.async.mbarrier.arrive",
    *(f"nvvm.mbarrier.{name}" for name in ("init", "inval", "test.wait", "try_wait.parity")),
    *(f"nvvm.mbarrier.arrive{suffix}" for suffix in ("", ".nocomplete", ".expect_tx")),
]
_TENSOR_LOAD = "nvvm.cp.async.bulk.tensor.shared.cluster.global"
_TENSOR_PREFETCH = "nvvm.cp.async.bulk.tensor.prefetch"


def _become_twin(op: Operation, step: Step, name: str) -> None:
    """In MLIR 21, an op and its twin for shared memory have the same operands, though not by the same names."""
    own, twin = (step.context.under(21).kind(each).operands.index for each in (op.name, name))
    names = dict(zip(own, twin, strict=True))
    step.become(name)
    step.operands = {names.get(each, each): values for each, values in step.operands.items()}


@dialect.upgrades(*(f"{name}.shared" for name in _IN_ANY_MEMORY), to=22)
def the_pointer_tells(op: Operation, step: Step) -> None:
    _become_twin(op, step, op.name.removesuffix(".shared"))


@dialect.downgrades(*_IN_ANY_MEMORY, to=21)
def the_name_tells(op: Operation, step: Step) -> None:
    if llvm.address_space(op.operands[0].type) == Space.SHARED:
        _become_twin(op, step, f"{op.name}.shared")
    if op.name == "nvvm.mbarrier.arrive" and not op.results:
        step.results = {"res": (Value(ir.I64, "_state"),)}


@dialect.upgrades("nvvm.prefetch.tensormap", to=22)
def tensor_map_is_a_flag(op: Operation, step: Step) -> None:
    step.become("nvvm.prefetch")
    step.operands["addr"] = step.operands.pop("tmaDescriptor")
    step.new_attributes["tensormap"] = True


@dialect.downgrades("nvvm.prefetch", to=21)
def tensor_map_is_an_op(op: Operation, step: Step) -> None:
    if step.attributes.pop("tensormap", None):
        step.become("nvvm.prefetch.tensormap")
        step.operands["tmaDescriptor"] = step.operands.pop("addr")


def _implied_mode(op: Operation) -> str:
    return "im2col" if op.operand_group("im2colOffsets") else "tile"


def _cast_destination(op: Operation, step: Step, space: int) -> None:
    if (pointer := op.operand("dstMem")).type is not (type := llvm.pointer(space)):
        source = made_by(pointer, "llvm.addrspacecast")
        is_at_hand = source and source.operands[0].type is type
        cast = (
            source.operands[0] if source and is_at_hand else step.value("llvm.addrspacecast", type, pointer, hint="to")
        )
        step.operands["dstMem"] = (cast,)


@dialect.upgrades(_TENSOR_LOAD, _TENSOR_PREFETCH, to=22)
def states_its_mode(op: Operation, step: Step) -> None:
    step.new_attributes["mode"] = _implied_mode(op)
    if op.name == _TENSOR_LOAD and not op.optional_operand("predicate"):
        _cast_destination(op, step, Space.SHARED_CLUSTER)


@dialect.downgrades(_TENSOR_LOAD, _TENSOR_PREFETCH, to=21)
def implies_its_mode(op: Operation, step: Step) -> None:
    if op.enum("mode") == _implied_mode(op):
        del step.attributes["mode"]
    if op.name == _TENSOR_LOAD:
        _cast_destination(op, step, Space.SHARED)


@dialect.downgrades("nvvm.st.bulk", to=23)
def wide_size(op: Operation, step: Step) -> None:
    widen_size(step, "size")
