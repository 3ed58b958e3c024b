"""Hints on what we read although MLIR 22 does not."""

from mlir_lens.dialects.dialect import Dialect, Fault, Faults
from mlir_lens.ir import Operation
from mlir_lens.text.diagnostics import Severity

dialect = Dialect("builtin")

CODE = "newer-than-mlir-22"


@dialect.advises("llvm.func", "llvm.call", "llvm.invoke")
def has_a_convention_that_mlir_22_spells(op: Operation) -> Faults:
    if op.enum("CConv") == "amdgpu_pscc":
        message = "MLIR 22 cannot spell 'amdgpu_pscc', so mlir-opt 22 does not read this file"
        yield Fault(message, is_plain=True, severity=Severity.HINT, code=CODE)
