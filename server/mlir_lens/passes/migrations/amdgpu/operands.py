"""Matrix products and buffers."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
_UPDATES = [f"amdgpu.raw_buffer_atomic_{name}" for name in ("fadd", "fmax", "smax", "umin")]
_SIDE = 16


def _implied_sizes(op: Operation) -> dict[str, int]:
    """Only the 4-bit products of gfx12 are deeper than they are wide."""
    source, sums = (op.operand(name).typed(ir.VectorType) for name in ("sourceA", "destC"))
    is_deep = ir.bit_width(source.element) == 4 and source.element_count == 2 * sums.element_count
    return {"m": _SIDE, "n": _SIDE, "k": 2 * _SIDE if is_deep else _SIDE}


@dialect.upgrades("amdgpu.wmma", to=22)
def states_its_sizes(op: Operation, step: Step) -> None:
    step.new_attributes.update(_implied_sizes(op))
    if isinstance(ir.element_of(op.operand("sourceA").type), ir.FloatType):
        step.new_attributes.update(dict.fromkeys(("clamp", "unsignedA", "unsignedB")))  # they were ignored


@dialect.downgrades("amdgpu.wmma", to=21)
def implies_its_sizes(op: Operation, step: Step) -> None:
    for name, size in _implied_sizes(op).items():
        if op.integer(name) == size:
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
