"""Warnings on retired attributes, which mlir-opt accepts and then ignores. `checks/retired` has their fixes."""

from mlir_lens.dialects.dialect import Dialect, Fault, Faults
from mlir_lens.ir import Operation
from mlir_lens.text.diagnostics import Severity

dialect = Dialect("builtin")

CODE = "retired-syntax"
_IGNORED = {
    "builtin.module": ("gpu.kernel_module", "spv.target_env"),
    "func.func": ("spv.entry_point_abi", "spv.target_env"),
    "gpu.func": ("spv.entry_point_abi",),
    "gpu.module": ("spv.target_env",),
    "llvm.func": ("memory",),
}


@dialect.advises(*_IGNORED)
def has_no_retired_attribute(op: Operation) -> Faults:
    for name in _IGNORED[op.name]:
        if (
            name in op.attributes
            and name not in op.kind.inherent
            and ("." in name or str(op.attributes[name]).startswith("#llvm."))
        ):
            message = f"the attribute '{name}' has no effect here"
            yield Fault(message, is_plain=True, severity=Severity.WARNING, code=CODE)
