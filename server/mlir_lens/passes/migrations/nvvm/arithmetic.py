"""The float arithmetic of later releases, as plain instructions or as the intrinsics that it stands for."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
_PLAIN = {"nvvm.addf": "llvm.fadd", "nvvm.subf": "llvm.fsub", "nvvm.mulf": "llvm.fmul", "nvvm.fma": "llvm.intr.fma"}
_STEMS = {"nvvm.addf": "add", "nvvm.subf": "add", "nvvm.mulf": "mul", "nvvm.fma": "fma"}
_SUFFIXES: dict[ir.Type, str] = {ir.F32: "f", ir.F64: "d"}


@dialect.downgrades("nvvm.addf", "nvvm.subf", "nvvm.fma", to=22)
@dialect.downgrades("nvvm.mulf", to=23)
def instruction_or_intrinsic(op: Operation, step: Step) -> Sequence[Value]:
    flags = {name for name, value in op.attributes.items() if value is ir.TRUE and name in op.kind.inherent}
    rounding, type = (op.enum("rnd") or "none").replace("none", "rn"), op.result.type
    is_plain = rounding == "rn" and not flags
    if op.enum("sat") not in (None, "none") or flags - {"ftz"} or not (is_plain or type in _SUFFIXES):
        raise step.lacks(f"'{op.name}' with these modifiers")
    if is_plain:
        return [step.like(_PLAIN[op.name], *op.operands)]
    operands = list(op.operands)
    if op.name == "nvvm.subf":
        operands[1] = step.like("llvm.fneg", operands[1], hint="negated")
    name = ".".join(["llvm.nvvm", _STEMS[op.name], rounding, *flags, _SUFFIXES[type]])
    return step.op("llvm.call_intrinsic", {"args": operands}, [type], intrin=name, op_bundle_sizes=()).results
