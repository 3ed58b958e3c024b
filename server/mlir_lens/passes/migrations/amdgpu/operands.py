"""Matrix products and buffers."""

from mlir_lens import ir
from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.passes.patterns import Refusal
from mlir_lens.targets import Vendor

dialect = Migrations()
_UPDATES = [f"amdgpu.raw_buffer_atomic_{name}" for name in ("fadd", "fmax", "smax", "umin")]
_SIDE = 16


def _may_be_deep(op: Operation) -> bool:
    """With these types, gfx12 takes twice as many products as gfx11."""
    source, sums = (op.operand(name).typed(ir.VectorType) for name in ("sourceA", "destC"))
    return ir.bit_width(source.element) == 4 and source.element_count == 2 * sums.element_count


def _depth(op: Operation) -> int:
    if not _may_be_deep(op):
        return _SIDE
    targets = targets_at(op, ChipChoice(), Vendor.AMD)
    depths = {2 * _SIDE if chip.version >= (12,) else _SIDE for chip in targets.chips}
    if not targets.are_named or targets.unknown or len(depths) != 1:
        raise Refusal(f"MLIR 22 needs the k of this '{op.name}', which is 16 on gfx11 and 32 on gfx12; name the target")
    return depths.pop()


@dialect.upgrades("amdgpu.wmma", to=22)
def states_its_sizes(op: Operation, step: Step) -> None:
    step.new_attributes.update(m=_SIDE, n=_SIDE, k=_depth(op))
    if isinstance(ir.element_of(op.operand("sourceA").type), ir.FloatType):
        step.new_attributes.update(dict.fromkeys(("clamp", "unsignedA", "unsignedB")))  # they were ignored


@dialect.downgrades("amdgpu.wmma", to=21)
def implies_its_sizes(op: Operation, step: Step) -> None:
    for name in "mnk":
        if op.integer(name) == _SIDE or (name == "k" and op.integer(name) == 2 * _SIDE and _may_be_deep(op)):
            del step.attributes[name]


@dialect.upgrades(*_UPDATES, to=23)
def gives_the_old_value(op: Operation, step: Step) -> None:
    step.results = {"oldValue": (Value(op.operands[0].type, "_old"),)}


@dialect.downgrades(*_UPDATES, to=22)
def drops_the_old_value(op: Operation, step: Step) -> None:
    if not op.result.is_used:
        step.results = {}


@dialect.upgrades("amdgpu.fat_raw_buffer_cast", to=22)
def wide_size(op: Operation, step: Step) -> None:
    if size := op.optional_operand("validBytes"):
        step.operands["validBytes"] = (step.value("arith.extui", ir.I64, size, hint="size"),)
