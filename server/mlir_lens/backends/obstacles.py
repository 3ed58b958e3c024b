"""The ops of a lowered module for which LLVM would abort, or make code that is wrong or that nothing can load."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.calls import callee_of
from mlir_lens.analysis.memory_spaces import MemorySpace, space_named
from mlir_lens.backends.machines import TargetMachine
from mlir_lens.backends.requirements import chip_complaint, version_complaint
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.llvm.globals import initial_value
from mlir_lens.ir import Operation
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.targets import Chip, Vendor

LIBDEVICE_PREFIX = "__nv_"
ROCM_PREFIXES = ("__ocml_", "__ockl_")
_IN_CUDA = ("vprintf", "malloc", "free", "__assertfail")
_ON_THE_HOST = re.compile(
    r"(_mlir_ciface_)?(memrefCopy|print([FIU][0-9]+|BF16|Open|Close|Comma|Newline|String|Memref\w+)|mgpu[A-Z]\w+)"
    r"|malloc|aligned_alloc|free|puts|abort|_mlir_memref_to_llvm_\w+"
)
_INTEGER_FLOAT_CASTS = ("llvm.sitofp", "llvm.uitofp", "llvm.fptosi", "llvm.fptoui")
_COMPUTES_ON_FLOATS = re.compile(
    r"llvm\.(f(add|sub|mul|div|rem|neg|cmp|p.+)|[su]itofp|intr\.(?!fabs|copysign|is\.fpclass|masked\.).*)"
)
_F80, _F128 = ir.FloatType("f80"), ir.FloatType("f128")
_ATOMIC_FLOATS = (ir.F16, ir.BF16, ir.F32, ir.F64)
_ROUNDED_CAST = "llvm.intr.experimental.constrained.fptrunc"
_SYMBOLS = ("llvm.func", "llvm.mlir.global")
_PTX_NAME = re.compile(r"[A-Za-z][\w$]*|[_$][\w$]+|llvm\..*", re.ASCII)


class Obstacle(NamedTuple):
    op: Operation
    reason: str
    is_missing_instruction: bool = False


def is_provided(function: str, vendor: Vendor) -> bool:
    """By LLVM, the driver or the vendor's device libraries."""
    if vendor is Vendor.AMD:
        return function.startswith(("llvm.", *ROCM_PREFIXES)) or function == "printf"
    return function.startswith(("llvm.", LIBDEVICE_PREFIX)) or function in _IN_CUDA


def is_on_the_host(function: str) -> bool:
    """So that no later linking would supply it."""
    return bool(_ON_THE_HOST.fullmatch(function))


def unresolved_call(function: str, vendor: Vendor) -> str:
    if is_on_the_host(function):
        return f"this calls @{function}, which only the host has, and not {vendor}'s GPUs"
    return f"this calls @{function}, which is not defined; define it, or name its bitcode in the target's 'link'"


def obstacles_in(module: Operation, machine: TargetMachine) -> Iterator[Obstacle]:
    chip = machine.chip
    if unsigned := next((each for each in chip.features if each[0] not in "+-"), None):
        yield Obstacle(module, f"each of a target's features starts with + or -, unlike '{unsigned}'")
    symbols = (op for op in module.children() if op.name in _SYMBOLS and not op.is_opaque)
    yield from (Obstacle(op, reason) for op in symbols if (reason := _by_memory(op) or _by_name(op, chip)))
    for op in (module, *(op for child in module.children() if child.name == "llvm.func" for op in child.walk())):
        if op.is_opaque or not op.kind.is_registered:
            continue
        if complaint := chip_complaint(op, chip):
            yield Obstacle(op, f"'{op.name}' {complaint}", is_missing_instruction=True)
        elif complaint := version_complaint(op, chip):
            yield Obstacle(op, f"'{op.name}' {complaint}")
        elif reason := _by_types(op, chip) or _by_atomic(op, chip) or _by_meaning(op):
            yield Obstacle(op, reason)


def is_only_declared(symbol: Operation) -> bool:
    """Of a function or a global."""
    is_empty = not symbol.regions[0].blocks and "value" not in symbol.attributes
    return is_empty and (symbol.name == "llvm.func" or symbol.enum("linkage") in ("external", "extern_weak"))


def _by_memory(symbol: Operation) -> str | None:
    space = space_named(symbol.attributes.get("addr_space"))
    if space is MemorySpace.PRIVATE:
        return "a global cannot be in a thread's private memory; use an attribution or 'memref.alloca'"
    if space is not MemorySpace.WORKGROUP:
        return None
    computed = initial_value(symbol) if symbol.regions[0].blocks else None
    if "value" in symbol.attributes or (computed and not made_by(computed, "llvm.mlir.undef", "llvm.mlir.poison")):
        return "a GPU gives workgroup memory no initial value; leave it uninitialized, and store to it in the kernel"
    return None


def _by_name(symbol: Operation, chip: Chip) -> str | None:
    """LLVM respells only the names that no other module can see."""
    name, is_seen = symbol.string("sym_name"), symbol.enum("linkage") not in ("private", "internal")
    if chip.vendor is Vendor.NVIDIA and is_seen and not is_only_declared(symbol) and not _PTX_NAME.fullmatch(name):
        return f"PTX cannot spell the name '{name}'; use letters, digits, _ and $"
    return None


def _by_types(op: Operation, chip: Chip) -> str | None:
    types = (*op.operand_types, *op.result_types)
    if op.name == "llvm.intr.vscale" or any(isinstance(type, ir.VectorType) and type.scalable for type in types):
        return "a GPU has no scalable vectors"
    elements = [ir.element_of(type) for type in types]
    if _F80 in elements and (op.name == "llvm.intr.is.fpclass" or _F80 not in types):
        return f"a GPU cannot compute with {_F80!r}"
    if op.name == _ROUNDED_CAST and chip.vendor is Vendor.AMD and elements == [ir.F64, ir.F16]:
        return f"LLVM cannot round 'f64' to 'f16' in a stated mode on {chip.name}"
    huge = next((each for each in elements if each in (_F80, _F128)), None)
    if huge and _COMPUTES_ON_FLOATS.fullmatch(op.name) and (op.name != "llvm.fneg" or chip.vendor is Vendor.AMD):
        return f"a GPU cannot compute with {huge!r}"
    if op.name in _INTEGER_FLOAT_CASTS:
        source, result = elements
        is_too_wide = chip.vendor is Vendor.NVIDIA and max(map(ir.bit_width, elements)) > ir.I64.width
        if is_too_wide or (chip.vendor is Vendor.AMD and (source, result) == (ir.BF16, ir.I1)):
            return f"LLVM cannot convert {source!r} to {result!r} on {chip.name}"
    return None


def _by_atomic(op: Operation, chip: Chip) -> str | None:
    if op.name not in ("llvm.atomicrmw", "llvm.cmpxchg"):
        return None
    if not isinstance(type := op.operands[1].type, ir.IntegerType | ir.FloatType):
        return None
    if type.width not in (8, 16, 32, 64, *[128] * (chip.vendor is Vendor.NVIDIA)):
        return f"{chip.name} has no atomic operations on {type.width} bits"
    if op.name == "llvm.atomicrmw" and (op.enum("bin_op") or "").startswith("f") and type not in _ATOMIC_FLOATS:
        return f"a GPU has no such atomic operation on {type!r}"
    return None


def _by_meaning(op: Operation) -> str | None:
    """LLVM compiles these, but to code that does something else."""
    if op.name == _ROUNDED_CAST and op.enum("roundingmode") not in ("tonearest", "dynamic"):
        return "LLVM would ignore this rounding mode on a GPU, and round to the nearest"
    if op.name == "llvm.addrspacecast" and isinstance(source := op.operands[0].owner, Operation):
        is_from_heap = (callee := callee_of(source)) and callee.symbol_name == "malloc"
        if is_from_heap and llvm.address_space(op.result.type) > 1:
            return "the heap is in global memory; use a global, an attribution or 'memref.alloca' for this memory space"
    return None
