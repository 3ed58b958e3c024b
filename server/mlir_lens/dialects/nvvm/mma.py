"""The rules of `nvvm.mma.sync` and its sparse and block-scaled variants."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.nvvm.mma_syntax import ELEMENT_ATTRIBUTES, MATRICES
from mlir_lens.dialects.nvvm.types import MmaFragments, mma_depth, mma_element, mma_fragments, shape_of
from mlir_lens.ir import Operation, Unknowable
from mlir_lens.releases import ALL

dialect = Dialect("nvvm")

_DENSE, _SPARSE = "nvvm.mma.sync", "nvvm.mma.sp.sync"
_FOUR_BIT_SCALES_SINCE: dict[tuple[str | None, ...], int] = {
    ("x2", "ue8m0"): 22,
    ("x4", "ue4m3"): 22,
    ("x4", "ue8m0"): 23,
}


def _element(op: Operation) -> str:
    """mlir-opt has no message for an op that lacks it."""
    if (element := op.enum(ELEMENT_ATTRIBUTES[0])) is None:
        raise Unknowable
    return element


@dialect.verifies(_DENSE, _SPARSE)
def is_a_known_variant(op: Operation) -> Faults:
    element, shape, is_sparse = _element(op), shape_of(op), op.name == _SPARSE
    release = op.kind.release
    if shape.m == 16:
        if mma_depth(element, release, is_sparse=is_sparse) is None:
            yield plain(f"invalid shape or multiplicand type: {element}")
        for accumulator in op.operand_group("operandC")[:1] if release >= 22 else ():
            if mma_element(accumulator.type, is_accumulator=True) != mma_element(op.result.type, is_accumulator=True):
                yield "ctype does not match dtype"
    if (fragments := mma_fragments(element, shape, release, is_sparse=is_sparse)) is None:
        yield f"unimplemented variant for MMA shape <{shape.m}, {shape.n}, {shape.k}>"
    else:
        yield from _holds_fragments(op, fragments)


def _holds_fragments(op: Operation, fragments: MmaFragments) -> Faults:
    for matrix, choices in zip(MATRICES, ((fragments.a,), (fragments.b,), fragments.accumulators), strict=True):
        found = tuple(register.type for register in op.operand_group(f"operand{matrix}"))
        if all(found != choice.registers for choice in choices):
            expected = " ".join(f"{choice.size}x{choice.register}" for choice in choices)
            got = ", ".join(map(str, found))
            yield f"Could not match types for the {matrix} operands; expected one of {expected} but got {got}"
    is_wide = _element(op) == "tf32" or (_element(op) == "bf16" and op.kind.release >= 20)
    results = [choice.struct for choice in fragments.accumulators if choice.register is ir.F32 or not is_wide]
    if op.result.type not in results:
        expected = ", ".join(map(str, results))
        yield f"Could not match allowed types for the result; expected one of {expected} but got {op.result.type}"


@dialect.verifies(_DENSE, _SPARSE)
def says_how_integers_combine(op: Operation) -> Faults:
    element = _element(op)
    if element == "b1" and op.enum("b1Op") is None:
        yield "op requires b1Op attribute"
    if element in ("s4", "u4", "s8", "u8") and op.enum("intOverflowBehavior") is None:
        yield "op requires intOverflowBehavior attribute"


@dialect.verifies(_DENSE, since=22)
def multiplies_rows_by_columns(op: Operation) -> Faults:
    element, shape = _element(op), shape_of(op)
    if (op.enum("layoutA"), op.enum("layoutB")) != ("row", "col") and (element, shape) != ("f16", (8, 8, 4)):
        yield (
            "requires layoutA = #nvvm.mma_layout<row> and layoutB = #nvvm.mma_layout<col> "
            f"for shape <{shape.m}, {shape.n}, {shape.k}> with element types {element} and "
            f"{op.enum(ELEMENT_ATTRIBUTES[1])}. Only m8n8k4 with f16 supports other layouts."
        )


@dialect.verifies("nvvm.mma.block_scale")
def dense_scaling_is_supported(op: Operation) -> Faults:
    yield from _scaling(op, 32, "mma")


@dialect.verifies("nvvm.mma.sp.block_scale")
def sparse_scaling_is_supported(op: Operation) -> Faults:
    if "orderedMetadata" not in op.attributes:
        yield "'orderedMetadata' attribute is mandatory"
    yield from _scaling(op, 64, "sparse mma")


def _scaling(op: Operation, byte_depth: int, what: str) -> Faults:
    """`byte_depth` is the `k` of elements that take a byte each. Packed four-bit ones have twice that."""
    shape = shape_of(op)
    kind, size, format = op.enum("kind"), op.enum("scaleVecSize"), op.enum("blockScaleFormat")
    instruction = f"mma.m16n8k{shape.k}"
    if shape == (16, 8, byte_depth):
        if (kind, size, format) != ("mxf8f6f4", "x1", "ue8m0"):
            yield f"unsupported Kind, ScaleVecSize and BlockScaleFormat attributes for {instruction}"
    elif shape != (16, 8, 2 * byte_depth):
        yield f"unsupported Geom for {what} with block scaling"
    elif any(op.enum(name) != "e2m1" for name in ELEMENT_ATTRIBUTES):
        yield f"unsupported MMATypes attribute for {instruction}.(mxf4nvf4|mxf4)"
    elif kind == "mxf4":
        if size != "x2":
            yield f"unsupported ScaleVecSize attribute for {instruction}.mxf4"
        if format != "ue8m0":
            yield f"unsupported BlockScaleFormat attribute for {instruction}.mxf4"
    elif kind != "mxf4nvf4":
        yield f"unsupported Kind attribute for {instruction}"
    elif op.kind.release < _FOUR_BIT_SCALES_SINCE.get((size, format), ALL.stop):
        yield f"unsupported ScaleVecSize and BlockScaleFormat attributes for {instruction}.mxf4nvf4"
