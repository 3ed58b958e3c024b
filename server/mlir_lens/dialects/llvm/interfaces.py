"""What llvm's ops mean to the analyses."""

import re
from collections.abc import Collection

from mlir_lens import ir
from mlir_lens.dialects.common.values import case_values
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces import kernels, loops, memory, threads
from mlir_lens.interfaces.threads import Id, Known, Register, Varies, Varying
from mlir_lens.ir import Operation

dialect = Dialect("llvm")

_INTRINSICS = {"llvm.amdgcn.": "rocdl.", "llvm.nvvm.": "nvvm."}
_TAGGED_SPACES = {"local": "workgroup", "global": "global"}
_LIBRARY_IDS = {
    "__ockl_get_local_id": Id.THREAD,
    "__ockl_get_group_id": Id.BLOCK,
    "__ockl_get_local_size": Id.BLOCK_SIZE,
    "__ockl_get_num_groups": Id.GRID_SIZE,
}

dialect.implements(kernels.Call, "llvm.call", "llvm.invoke")(kernels.Calling())
dialect.implements(kernels.StatedSizes, "llvm.func")(kernels.size_attributes(block="reqd_work_group_size"))
dialect.implements(loops.Condition, "llvm.cond_br")(lambda op: op.operands[0])
dialect.implements(loops.Cases, "llvm.switch")(case_values)
dialect.implements(loops.Assumes, "llvm.intr.assume")(lambda op: op.operands[0])
dialect.implements(loops.Leaves, "llvm.return")(loops.Leaving.RETURN)
dialect.implements(loops.Leaves, "llvm.unreachable")(loops.Leaving.TRAP)
dialect.implements(Varies, re.compile(r"llvm\.(load|intr\.masked\.(load|gather|expandload))"))(Varying.AS_ADDRESS)
dialect.implements(Varies, "llvm.atomicrmw", "llvm.cmpxchg")(Varying.PER_LANE)


@dialect.implements(memory.PartialAccess, "llvm.intr.masked.load", "llvm.intr.masked.store")
def masked_elements(op: Operation) -> list[memory.Access]:
    (access,) = (memory.loads("data", None) if op.results else memory.stores("value", "data", None))(op)
    return [access._replace(span=op.operand("mask").typed(ir.VectorType).shape, mask=op.operand("mask"))]


@dialect.implements(threads.Orders, "llvm.fence")
def fenced_spaces(op: Operation) -> Collection[str]:
    """AMD's tags limit it to the spaces that they name."""
    stated = op.attributes.get("llvm.mmra")
    tags = [
        each
        for each in (stated if isinstance(stated, ir.ArrayAttr) else [stated])
        if ir.is_dialect_attr(each, "llvm.mmra_tag")
    ]
    named = {tag.parameters[1] for tag in tags if tag.parameters[0] == "amdgpu-synchronize-as"}
    return {_TAGGED_SPACES[name] for name in named & _TAGGED_SPACES.keys()} or threads.SHARED_SPACES


def _called(op: Operation) -> str:
    callee = op.optional_attr("callee", ir.SymbolRefAttr)
    return op.string("intrin") if op.name == "llvm.call_intrinsic" else callee.path[-1] if callee else ""


@dialect.implements(threads.Intrinsic, "llvm.call", "llvm.call_intrinsic")
def name_in_the_vendors_dialect(op: Operation) -> str | None:
    called = _called(op)
    return next((new + called.removeprefix(old) for old, new in _INTRINSICS.items() if called.startswith(old)), None)


@dialect.implements(threads.ThreadId, "llvm.call")
def id_from_the_library(op: Operation, known: Known) -> Register | None:
    id = _LIBRARY_IDS.get(_called(op)) if len(op.operands) == 1 else None
    return Register(id, axis) if id and (axis := known.constant(op.operands[0])) in (0, 1, 2) else None


@dialect.implements(Varies, "llvm.call")
def id_along_any_axis(op: Operation, result: int, known: Known) -> Varying | None:
    id = _LIBRARY_IDS.get(_called(op))
    return id and (Varying.PER_LANE if id is Id.THREAD else Varying.NEVER)


@dialect.implements(memory.MemoryEffects, "llvm.inline_asm")
def only_where_stated(op: Operation) -> list[memory.Effect] | None:
    """Assembly that declares no effect and clobbers no memory only computes its results."""
    return None if "has_side_effects" in op.attributes or "{memory}" in op.string("constraints") else []
