"""The arith and index dialects' comparisons."""

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import SPIRV_RELATIONS
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, is_boolean
from mlir_lens.passes.flags import has_fastmath
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()

_RELATIONS = {predicate: name for name, predicate in SPIRV_RELATIONS.items()}


def require_comparable(op: Operation) -> None:
    type = op.operands[0].type
    element = ir.element_of(type)
    if isinstance(type, ir.TensorType) or (isinstance(element, ir.FloatType) and element.width <= 8):
        raise Refusal(f"SPIR-V cannot compare values of type {type!r}")


@patterns.lowers("arith.cmpi", "index.cmp")
def integers(op: Operation, build: SpirvConverter) -> Value:
    require_comparable(op)
    predicate = op.enum("predicate" if op.name == "arith.cmpi" else "pred") or ""
    sign, relation = predicate[:-2].upper(), _RELATIONS[predicate[-2:]]
    operands = [build.read_as(each, is_signed=sign != "U") for each in op.operands]
    if is_boolean(operands[0].type):
        if not sign:
            return build.test(f"spirv.Logical{relation}", *operands)
        type = ir.same_shape_as(operands[0].type, ir.I32)
        operands = [build.from_boolean(each, type, -1 if sign == "S" else 1) for each in operands]
    return build.test(f"spirv.{sign or 'I'}{relation}", *operands)


@patterns.lowers("arith.cmpf")
def floats(op: Operation, build: SpirvConverter) -> Value:
    require_comparable(op)
    predicate, operands = op.enum("predicate") or "", build.all_converted(op.operands)
    if relation := _RELATIONS.get(predicate[1:]):
        return build.test(f"spirv.F{'Ord' if predicate[0] == 'o' else 'Unord'}{relation}", *operands)
    if predicate in ("ord", "uno") and build.types.is_kernel:
        return build.test("spirv.Ordered" if predicate == "ord" else "spirv.Unordered", *operands)
    if predicate in ("true", "false") or has_fastmath(op, "nnan"):
        return build.constant(build.result_type(op), predicate in ("true", "ord"))
    are_nan = [build.test("spirv.IsNan", each, hint="is_nan") for each in operands]
    has_nan = build.like("spirv.LogicalOr", *are_nan, hint="has_nan")
    return has_nan if predicate == "uno" else build.like("spirv.LogicalNot", has_nan)
