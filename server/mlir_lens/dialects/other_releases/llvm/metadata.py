"""The rules of 23's module flags and debug information."""

from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.llvm.attributes import MODULE_FLAGS_WITH_RULES, module_flag_fault
from mlir_lens.dialects.llvm.debug_info import is_node
from mlir_lens.ir import Attribute, Operation

dialect = Dialect("llvm", since=23)


def _is_flag_value(value: Attribute) -> bool:
    match value:
        case ir.ArrayAttr():
            return bool(value.items) and all(isinstance(item, ir.StringAttr) for item in value)
        case ir.DialectAttr():
            return "LLVM.IntrinsicIntegerAttrInterface" in value.definition.classes
    return isinstance(value, ir.IntegerAttr | ir.StringAttr | ir.OpaqueAttr)


@dialect.verifies_parameters("#llvm.mlir.module_flag")
def _verify_module_flag(behavior: str, key: ir.StringAttr, value: Attribute) -> str | None:
    if key.value in MODULE_FLAGS_WITH_RULES:
        return module_flag_fault(behavior, key, value)
    kinds = "integer, integer-like dialect attributes, string, and string-array"
    return None if _is_flag_value(value) else f"only {kinds} values are currently supported for unknown key '{key}'"


@dialect.verifies("llvm.module_flags")
def sets_each_key_once(op: Operation) -> Faults:
    seen = set()
    for flag in op.attr("flags", ir.ArrayAttr):
        if ir.is_dialect_attr(flag, "llvm.mlir.module_flag") and flag["behavior"] != "require":
            if flag["key"] in seen:
                yield f"expected module flag key '{flag['key'].value}' to be unique for non-require flags"
            seen.add(flag["key"])


@dialect.verifies_parameters("#llvm.di_derived_type")
def _verify_derived_type(*parameters: Any) -> str | None:
    extra_data = parameters[-1]
    is_valid = extra_data is None or isinstance(extra_data, ir.IntegerAttr) or is_node(extra_data)
    return None if is_valid else "extraData must be a DINodeAttr or an IntegerAttr"
