"""The llvm ops that mlir-opt's conversions of a gpu.module refuse, as they want to call a device library instead.

Our own conversions let them through, since LLVM compiles some of them. A pipeline that is offered must suit mlir-opt.
"""

from mlir_lens import ir
from mlir_lens.explaining.leftovers import KERNELS
from mlir_lens.ir import Operation

_BY_BOTH = ("ceil", "cos", "exp", "exp2", "floor", "log", "log10", "log2", "pow", "sin")
_BY_NVVM = (*_BY_BOTH, "copysign", "fabs", "round", "roundeven", "sincos", "sqrt")
_REFUSED = {
    conversion: {"llvm.frem", *(f"llvm.intr.{name}" for name in names)}
    for conversion, names in (("convert-gpu-to-nvvm", _BY_NVVM), ("convert-gpu-to-rocdl", _BY_BOTH))
}
_NATIVE_TO_AMD = ("llvm.intr.exp", "llvm.intr.log")
"""On `f32`."""


def refused_by(conversion: str, program: Operation) -> list[Operation]:
    names = _REFUSED.get(conversion)
    found = [op for op in program.walk() if op.name in names and op.enclosing(KERNELS)] if names else []
    if conversion == "convert-gpu-to-rocdl":
        found = [op for op in found if op.name not in _NATIVE_TO_AMD or op.result.type is not ir.F32]
    return [op for op in found if op.result.is_used]
