"""The instructions that do not touch memory."""

from mlir_lens.simulator import values
from mlir_lens.simulator.semantics.common import composites
from mlir_lens.simulator.table import SimulatedDialect

dialect = SimulatedDialect("llvm")
dialect.runs_each(
    "llvm.",
    {
        "mlir.zero": lambda op, machine: values.filled(op.result.type),
        "freeze": lambda op, machine, value: values.frozen(value),
        "extractvalue": lambda op, machine, whole: composites.part_at(whole, op.integers("position")),
        "insertvalue": lambda op, machine, whole, part: composites.with_part(whole, op.integers("position"), part),
    },
)
