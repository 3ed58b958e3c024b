"""What keeps a program from being translated to LLVM IR."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.targets import target_attributes
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, symbols
from mlir_lens.passes.casts import CAST

KERNELS = "gpu.module"
LAUNCH = "gpu.launch_func"
_TRANSLATED = ("llvm", "nvvm", "rocdl")
_TRANSLATED_WITH_LLVM_TYPES = (
    *("acc", "amx", "arm_neon", "arm_sme", "arm_sve", "omp", "ptr", "vcix", "x86", "x86vector", "xevm"),
)
_CONTAINERS = ("builtin.module", "gpu.binary")
_COUNTS = "parameters: "


class Leftover(NamedTuple):
    op: Operation
    complaint: str = ""
    """Empty where it simply is not lowered."""


def parameter_counts(module: Operation) -> str:
    """The content for the binary of a module that is not really compiled, so that its launches can be checked."""
    functions = (op for op in module.children() if op.name == "llvm.func")
    counts = {op.symbol_name: len(llvm.inputs_of(op.type_attr("function_type", ir.Type))) for op in functions}
    return _COUNTS + json.dumps(counts)


def _parameter_count(binary: Operation, kernel: str) -> int | None:
    for each in binary.optional_attr("objects", ir.ArrayAttr) or ():
        content = each.parameters[2] if isinstance(each, ir.DialectAttr) else None
        if isinstance(content, ir.StringAttr) and content.value.startswith(_COUNTS + "{"):
            count: int | None = json.loads(content.value.removeprefix(_COUNTS)).get(kernel)
            return count
    return None


def _has_llvm_types(op: Operation) -> bool:
    """A type of the op's own dialect is taken to have a translation."""
    types = (*op.operand_types, *op.result_types)
    own = f"{op.kind.dialect}."
    return all(
        llvm.is_compatible(type)
        or (isinstance(type, ir.DialectType) and op.name != LAUNCH and type.name.startswith(own))
        for type in types
    )


def _of_launch(launch: Operation) -> Iterator[Leftover]:
    path, table = launch.attr("kernel", ir.SymbolRefAttr).path, symbols.nearest_table(launch)
    holder = table and symbols.lookup_in(table, path[0])
    if not _has_llvm_types(launch):
        yield Leftover(launch)
    elif holder and holder.name == "gpu.binary":
        given, taken = len(launch.operand_group("kernelOperands")), _parameter_count(holder, path[-1])
        if taken not in (None, given):
            yield Leftover(launch, f"passes {given} values to a kernel that takes {taken}")
    if holder and holder.name == KERNELS:
        lack = "" if target_attributes(holder) else ", but has no target"
        yield Leftover(holder, f"is launched, and so must become a 'gpu.binary'{lack}")


def leftovers_in(root: Operation) -> list[Leftover]:
    """A `gpu.module` that nothing launches need only be lowered."""
    found: list[Leftover] = []
    for op in root.walk():
        dialect = op.kind.dialect
        if op.name == LAUNCH:
            found += _of_launch(op)
        elif dialect in _TRANSLATED or op.name in (*_CONTAINERS, KERNELS, "gpu.module_end"):
            continue
        elif dialect not in _TRANSLATED_WITH_LLVM_TYPES or not _has_llvm_types(op):
            found.append(Leftover(op))
    return list(dict.fromkeys(found))


def skipped_modules(root: Operation) -> list[Operation]:
    """The nested modules that define functions. mlir-translate passes over them in silence."""
    modules = (op for op in root.walk() if op.name == "builtin.module" and op is not root)
    return [
        module
        for module in modules
        if any(op.name in ("func.func", "llvm.func") and op.regions[0].blocks for op in module.children())
    ]


def is_cast(op: Operation) -> bool:
    return op.name == CAST
