"""The fifth generation of tensor cores, and their memory."""

from mlir_lens import ir
from mlir_lens.backends.llvm_ir.nvvm.templates import call, export_calls, intrinsic_name, part, shared
from mlir_lens.backends.llvm_ir.writer import Export, Writer, under
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import types
from mlir_lens.ir import Operation

dialect = Dialect("nvvm")
_KINDS = ("f16", "tf32", "f8f6f4", "i8")
_COLLECTOR_OPS = ("discard", "lastuse", "fill", "use")
_DESCRIPTOR_FIELDS = ((14, 0), (14, 16), (14, 32), (3, 46), (3, 49), (1, 52), (3, 61))
"""The width and the first bit of each. The operands fill all but the version."""
_VERSION_FIELD = 3

export_calls(
    dialect,
    {
        "tcgen05.alloc": "tcgen05.alloc.{shared}.{group}",
        "tcgen05.dealloc": "tcgen05.dealloc.{group}",
        "tcgen05.relinquish_alloc_permit": "tcgen05.relinq.alloc.permit.{group}",
        "tcgen05.commit": "tcgen05.commit.{multicastMask}.{shared}.{group}",
        "tcgen05.fence": "tcgen05.fence.{kind}.thread.sync",
        "tcgen05.shift": "tcgen05.shift.down.{group}",
    },
    shared=shared,
)


@dialect.implements(Export, "nvvm.tcgen05.wait")
def wait(op: Operation, w: Writer) -> None:
    call(op, w, "tcgen05.wait.ld" if part(op, "kind") == "load" else "tcgen05.wait.st")


@dialect.implements(Export, "nvvm.tcgen05.cp")
def copy(op: Operation, w: Writer) -> None:
    shape = "_".join(filter(None, (part(op, "shape"), part(op, "multicast"))))
    call(op, w, "tcgen05.cp.{shape}.{srcFormat}.{group}", shape=shape)


@dialect.implements(Export, "nvvm.tcgen05.ld", "nvvm.tcgen05.st")
def access(op: Operation, w: Writer) -> None:
    """One repetition of the wider shapes takes several registers."""
    type = (op.result if op.results else op.operand("val")).type
    registers = type.element_count if isinstance(type, ir.VectorType) else 1
    count = registers // {"16x128b": 2, "16x256b": 4}.get(part(op, "shape"), 1)
    name = f"{op.name.removeprefix('nvvm.')}.{{shape}}.x{count}"
    call(op, w, name, "tmemAddr offset pack" if op.results else "tmemAddr offset val unpack")


@dialect.implements(Export, "nvvm.tcgen05.mma_smem_desc")
def descriptor(op: Operation, w: Writer) -> None:
    bits, operands = "i64 0", w.operands()
    operands.insert(_VERSION_FIELD, "i32 1")
    for operand, (width, start) in zip(operands, _DESCRIPTOR_FIELDS, strict=True):
        field = operand if operand.startswith("i32 ") else w.step("i32", f"zext {operand} to i32")
        field = w.step("i32", f"and {field}, {2**width - 1}")
        field = w.step("i64", f"zext {field} to i64")
        field = w.step("i64", f"shl {field}, {start}")
        bits = w.step("i64", f"or {bits}, {field.removeprefix('i64 ')}")
    w.finish("bitcast", bits, "to i64")


@dialect.implements(Export, *under("nvvm.tcgen05", "mma mma.sp mma.ws mma.ws.sp mma.block_scale mma.sp.block_scale"))
def product(op: Operation, w: Writer) -> None:
    stem = op.name.removeprefix("nvvm.").removesuffix(".block_scale")
    stem += ".tensor" if types.is_pointer(op.operand("matrixA").type) else ".shared"
    kind, group = part(op, "kind"), part(op, "ctaGroup").removeprefix("cg")
    modes: list[object]
    if op.name.endswith("block_scale"):
        name, modes = f"{stem}.{kind}.block_scale.{{blockScale}}", [group]
    elif ".ws" in op.name:
        name, modes = f"{stem}.{{zeroColMask}}", [_KINDS.index(kind), part(op, "collectorBBuffer").removeprefix("b")]
    elif op.operand_group("disableOutputLane"):
        name, modes = f"{stem}.{{scaleInputD}}.disable_output_lane.{{ctaGroup}}.{{aShift}}", [_KINDS.index(kind)]
    else:
        name, modes = f"{stem}.{{scaleInputD}}.{{aShift}}", [_KINDS.index(kind), group]
    modes.append(_COLLECTOR_OPS.index(part(op, "collectorOp")))
    w.call(intrinsic_name(op, name), [*w.operands(), *(f"i32 {mode}" for mode in modes)])
