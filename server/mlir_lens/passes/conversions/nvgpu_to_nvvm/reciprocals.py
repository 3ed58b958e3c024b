"""The fast reciprocal, an element at a time."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import by_rows
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()


@patterns.lowers("nvgpu.rcp")
def reciprocal(op: Operation, build: LlvmConverter) -> Value:
    def of_row(type: Type, row: Value) -> Value:
        result = build.poison(type)
        for at in range(row.typed(ir.VectorType).element_count):
            position = build.constant(ir.I64, at)
            inverse = build.like("nvvm.rcp.approx.ftz.f", build.extract_element(row, position), hint="inverse")
            result = build.insert_element(result, inverse, position)
        return result

    return by_rows(op, build, of_row)
