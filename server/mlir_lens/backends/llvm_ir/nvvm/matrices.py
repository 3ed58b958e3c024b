"""The matrix products of a warp, and the loads and stores of their fragments."""

from mlir_lens.backends.llvm_ir.nvvm.templates import call, export_calls, intrinsic_name, part
from mlir_lens.backends.llvm_ir.writer import Export, Writer
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.nvvm.mma_syntax import ELEMENT_ATTRIBUTES
from mlir_lens.dialects.nvvm.types import mma_element
from mlir_lens.ir import Operation

dialect = Dialect("nvvm")
_WMMA = "wmma.m{m}n{n}k{k}"


def _signature(a: str, b: str, c: str | None, d: str | None) -> str:
    """The element types that tell an intrinsic from its siblings."""
    if a == "f16":
        return f"{d}.{c}"
    if a.startswith("e"):
        return f"{d}.{a}.{b}.{c}"
    return a if a == b else f"{a}.{b}"


def _elements(op: Operation) -> str:
    if op.name == "nvvm.wmma.mma":
        multiplicand, accumulator = part(op, "eltypeA"), part(op, "eltypeB")
        return _signature(multiplicand, multiplicand, accumulator, accumulator)
    accumulators = (mma_element(value.type, is_accumulator=True) for value in (op.operand("operandC"), op.result))
    return _signature(part(op, ELEMENT_ATTRIBUTES[0]), part(op, ELEMENT_ATTRIBUTES[1]), *accumulators)


export_calls(
    dialect,
    {
        "wmma.store": _WMMA + ".store.d.{layout}.stride.{eltype}",
        "wgmma.fence.aligned": "wgmma.fence.sync.aligned",
        "wgmma.commit.group.sync.aligned": "wgmma.commit_group.sync.aligned",
        "wgmma.wait.group.sync.aligned": ("wgmma.wait_group.sync.aligned", "group"),
        "wmma.mma": _WMMA + ".mma.{layoutA}.{layoutB}.{elements}",
        "mma.sync": "mma.{b1Op}.{shape}.{layoutA}.{layoutB}.{intOverflowBehavior}.{elements}",
        "mma.sp.sync": "mma.sp.{orderedMetadata}.{shape}.row.col.{kind}.{intOverflowBehavior}.{elements}",
    },
    elements=_elements,
    kind=lambda op: part(op, "kind") and f"kind.{part(op, 'kind')}",
)


@dialect.implements(Export, "nvvm.wmma.load")
def load_fragment(op: Operation, w: Writer) -> None:
    """Where a fragment is one register, the op gives a struct of it, and the intrinsic does not."""
    name = intrinsic_name(op, _WMMA + ".load.{frag}.{layout}.stride.{eltype}")
    if llvm.is_struct(op.result.type) and len(members := llvm.members_of(op.result.type)) == 1:
        w.finish(f"insertvalue {w.result_type} poison, {w.call_step(w.type(members[0]), name, w.operands())}, 0")
    else:
        w.call(name, w.operands())


@dialect.implements(Export, "nvvm.ldmatrix", "nvvm.stmatrix")
def whole_matrices(op: Operation, w: Writer) -> None:
    name, count = op.name.removeprefix("nvvm."), part(op, "num") or len(op.operands) - 1
    trans = part(op, "layout") == "col" and "trans"
    call(op, w, "{name}.sync.aligned.{shape}.x{count}.{trans}.{eltType}", name=name, count=count, trans=trans)


@dialect.implements(Export, "nvvm.mma.block_scale", "nvvm.mma.sp.block_scale")
def scaled_product(op: Operation, w: Writer) -> None:
    sparse, size = ".sp." in op.name and "sp.ordered.metadata", part(op, "scaleVecSize").removeprefix("x")
    name = "mma.{sparse}.block.scale.{shape}.row.col.{kind}.scale.{size}x.{elements}.{blockScaleFormat}"
    call(op, w, name, sparse=sparse, size=size, elements=_elements(op))
