"""The WMMA ops, as cooperative matrices."""

from mlir_lens import ir
from mlir_lens.dialects.gpu.types import matrix_of
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, literals
from mlir_lens.passes.conversions.to_spirv.views import element_pointer
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()

_ELEMENTWISE = {
    "addf": "FAdd",
    "addi": "IAdd",
    "subf": "FSub",
    "subi": "ISub",
    "mulf": "FMul",
    "muli": "IMul",
    "divf": "FDiv",
    "divs": "SDiv",
    "divu": "UDiv",
    "negatef": "FNegate",
    "negates": "SNegate",
    "extf": "FConvert",
}
_SPLAT = "gpu.subgroup_mma_constant_matrix"


def _place(op: Operation, memref: str, build: SpirvConverter) -> tuple[Value, Value, str]:
    """The pointer, stride and layout of a load or store."""
    pointer = element_pointer(op.operand(memref), op.operand_group("indices"), build)
    stride = build.constant(ir.I32, op.integer("leadDimension"), hint="stride")
    return pointer, stride, "ColumnMajor" if "transpose" in op.attributes else "RowMajor"


@patterns.lowers("gpu.subgroup_mma_load_matrix")
def load(op: Operation, build: SpirvConverter) -> Value:
    pointer, stride, layout = _place(op, "srcMemref", build)
    return build.value("spirv.KHR.CooperativeMatrixLoad", build.result_type(op), pointer, stride, matrix_layout=layout)


@patterns.lowers("gpu.subgroup_mma_store_matrix")
def store(op: Operation, build: SpirvConverter) -> None:
    pointer, stride, layout = _place(op, "dstMemref", build)
    build.op("spirv.KHR.CooperativeMatrixStore", (pointer, build.operand(op, "src"), stride), matrix_layout=layout)


@patterns.lowers("gpu.subgroup_mma_compute")
def multiply_add(op: Operation, build: SpirvConverter) -> Value:
    """SPIR-V takes integer elements as unsigned unless it is told otherwise."""
    elements = [matrix_of(each).element for each in (*op.operands, op.result)]
    signed = [
        f"{role}Signed"
        for role, element in zip(("A", "B", "C", "Result"), elements, strict=True)
        if isinstance(element, ir.IntegerType) and element.sign != "u"
    ]
    operands = build.all_converted(op.operands)
    return build.like("spirv.KHR.CooperativeMatrixMulAdd", *operands, matrix_operands="|".join(signed) or None)


@patterns.lowers(_SPLAT)
def splat(op: Operation, build: SpirvConverter) -> Value:
    return build.construct(build.result_type(op), build.all_converted(op.operands))


def _element(op: Operation, build: SpirvConverter) -> ir.ArrayAttr:
    numbers = [number for each in op.operand_group("indices") if (number := build.known_integer(each)) is not None]
    if len(numbers) != len(op.operand_group("indices")):
        raise Refusal("an element of a cooperative matrix can be chosen only by a constant")
    return literals(*numbers)


@patterns.lowers("gpu.subgroup_mma_extract_thread_local")
def extract(op: Operation, build: SpirvConverter) -> Value:
    matrix = build.operand(op, "matrix")
    return build.value("spirv.CompositeExtract", build.result_type(op), matrix, indices=_element(op, build))


@patterns.lowers("gpu.subgroup_mma_insert_thread_local")
def insert(op: Operation, build: SpirvConverter) -> Value:
    value, matrix = build.operand(op, "value"), build.operand(op, "matrix")
    return build.like("spirv.CompositeInsert", value, matrix, indices=_element(op, build))


@patterns.lowers("gpu.subgroup_mma_elementwise")
def elementwise(op: Operation, build: SpirvConverter) -> Value:
    kind, type = op.enum("opType") or "", build.result_type(op)
    if kind not in _ELEMENTWISE:
        raise Refusal(f"SPIR-V has no '{kind}' on cooperative matrices")
    for scale, matrix in (op.operands, op.operands[::-1]) if kind == "mulf" and len(op.operands) == 2 else ():
        if uniform := made_by(scale, _SPLAT):
            return build.value("spirv.MatrixTimesScalar", type, *build.all_converted([matrix, *uniform.operands]))
    return build.value(f"spirv.{_ELEMENTWISE[kind]}", type, *build.all_converted(op.operands))
