"""Ops that others have taken the place of, and parts that have other names."""

import re
from collections.abc import Sequence
from itertools import product

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folds.constants import attribute_of
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
dialect.hints(re.compile(r"vector\..*"), attributes="alignment")
dialect.hints("vector.contract", "vector.multi_reduction", attributes="fastmath")


@dialect.upgrades("vector.splat", to=22)
def splat_is_a_broadcast(op: Operation, step: Step) -> None:
    step.become("vector.broadcast")
    step.operands, step.results = {"source": op.operands}, {"vector": op.results}


@dialect.upgrades("vector.extractelement", "vector.insertelement", to=22)
def element_by_position(op: Operation, step: Step) -> None:
    step.become(op.name.removesuffix("element"))
    position = op.optional_operand("position")
    number = position and attribute_of(position)
    size = op.operand("vector" if "vector" in step.operands else "dest").typed(ir.VectorType).element_count
    names = {"vector": "source"} if "vector" in step.operands else {"source": "valueToStore", "dest": "dest"}
    step.operands = {new: step.operands[old] for old, new in names.items()}
    if position is None:
        step.new_attributes["static_position"] = ()
    elif isinstance(number, ir.IntegerAttr) and 0 <= number.value < size:
        step.new_attributes["static_position"] = (number.value,)
    else:
        if position.type is not ir.INDEX:
            position = step.value("arith.index_castui", ir.INDEX, position, hint="position")
        step.operands["dynamic_position"] = (position,)
        step.new_attributes["static_position"] = (ir.DYNAMIC,)


@dialect.downgrades("vector.to_elements", to=20)
def one_by_one(op: Operation, step: Step) -> Sequence[Value]:
    positions = product(*map(range, op.operands[0].typed(ir.VectorType).shape))
    return [
        step.value("vector.extract", result.type, *op.operands, static_position=position)
        for result, position in zip(op.results, positions, strict=True)
    ]


@dialect.upgrades("vector.matrix_multiply", "vector.flat_transpose", to=22)
def matrix_intrinsic(op: Operation, step: Step) -> None:
    step.become(f"llvm.intr.matrix.{op.name.rpartition('_')[2]}")
