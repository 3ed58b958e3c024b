"""The matrix multiplications: MFMA and WMMA, with their sparse and scaled forms."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, Printer
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.syntax.grammars.type_grammar import parse_dimensions

dialect = Dialect("amdgpu")

_WAVE_SIZE = 64
_E8M0 = ir.FloatType("f8E8M0FNU")


@dialect.parses_directive("amdgpu.MNKDimensionList")
def parse_sizes(p: OpParser) -> tuple[Attribute, ...]:
    if len(sizes := parse_dimensions(p, dynamic=False, trailing_x=False)) != 3:
        raise p.error("expected 3 dimensions in MNK dimension list")
    return tuple(ir.IntegerAttr(size, ir.I32) for size in sizes)


@dialect.prints_directive("amdgpu.MNKDimensionList")
def print_sizes(p: Printer, op: Operation, *sizes: ir.IntegerAttr) -> None:
    p.write("x".join(str(size.value) for size in sizes))


def _length(value: Value) -> int:
    return value.type.element_count if isinstance(value.type, ir.VectorType) else 1


def _float_width(type: Type) -> int | None:
    element = ir.element_of(type)
    return element.width if isinstance(element, ir.FloatType) else None


def _lane_share_faults(what: str, actual: int, total: int) -> Faults:
    if actual != total // _WAVE_SIZE:
        yield f"expected {total // _WAVE_SIZE} {what} values for this operation but got {actual}"


@dialect.verifies("amdgpu.mfma")
def sources_are_alike(op: Operation) -> Faults:
    a, b, _ = op.operands
    if _float_width(a.type) not in (4, 6, 8):
        if a.type is not b.type:
            yield "expected both non-small-float source operand types to match exactly"
    elif _float_width(b.type) not in (4, 6, 8):
        yield "expected both source operands to have small-float elements if one does"
    elif _length(a) != _length(b):
        yield "expected both small-float source vectors to have the same length"


@dialect.verifies("amdgpu.mfma")
def lanes_hold_the_matrices(op: Operation) -> Faults:
    m, n, k, blocks = map(op.integer, ("m", "n", "k", "blocks"))
    source = op.operand("sourceA")
    # A scalar integer is a packed vector of bytes.
    length = source.type.width // 8 if isinstance(source.type, ir.IntegerType) else _length(source)
    yield from _lane_share_faults("source", length, m * k * blocks)
    yield from _lane_share_faults("result", _length(op.result), m * n * blocks)


@dialect.verifies("amdgpu.mfma")
def options_suit_the_precision(op: Operation) -> Faults:
    is_double = ir.element_of(op.result.type) is ir.F64
    if is_double and op.enum("blgp") != "none":
        yield "double-precision ops do not support permuting lanes of B"
    if is_double and op.integer("cbsz"):
        yield "double-precision ops do not support permuting lanes of A"
    if op.integer("abid") % 2**32 >= 1 << op.integer("cbsz") % 32:
        yield "block ID for permuting A (abid) must be below 2 ** cbsz"
    if not is_double and any(f"negate{matrix}" in op.attributes for matrix in "ABC"):
        yield "negation flags only available for double-precision operations"


@dialect.verifies("amdgpu.sparse_mfma")
def sparse_source_goes_with_the_dense_one(op: Operation) -> Faults:
    sparse, dense, _, indices = op.operands
    element = ir.element_of(sparse.type)
    if _length(dense) != 2 * _length(sparse):
        yield "expected dense source operand to have exactly double the number of elements of the sparse source operand"
    if element is not ir.element_of(dense.type) and not _float_width(sparse.type) == _float_width(dense.type) == 8:
        yield "expected source operands to have the same element type"
    width = ir.bit_width(element)
    index_sets, allowed = (2, "0 or 1") if width == 8 else (4, "between 0 and 3")
    if op.integer("cbsz") == 0 and not 0 <= op.integer("abid") < index_sets:
        yield f"ABID must be {allowed} for {width}-bit source data"
    if indices.type is not (wanted := ir.VectorType((index_sets,), ir.IntegerType(32 // index_sets))):
        yield f"expected {wanted} sparse indices for {width}-bit source data, but got {indices.type!r}"
    m, n, k = map(op.integer, "mnk")
    yield from _lane_share_faults("source", _length(dense), m * k)
    yield from _lane_share_faults("result", _length(op.result), m * n)


@dialect.verifies("amdgpu.wmma")
def sources_go_with_the_destination(op: Operation) -> Faults:
    a, b, destination = op.operands
    if _length(a) != _length(b):
        yield f"source vectors have different lengths: {a.type!r} vs. {b.type!r}"
    is_float = _float_width(a.type) is not None
    if is_float != (_float_width(destination.type) is not None):
        kind = "int" if is_float else "float"
        yield f"expected {kind} sources with {kind} destination"
    if _float_width(a.type) != 8 and ir.element_of(a.type) is not ir.element_of(b.type):
        yield f"source element types must match (except for fp8/bf8) but have {a.type!r} and {b.type!r}"
    if is_float and "clamp" in op.attributes:
        yield "clamp flag is not supported for float types"
    if is_float and ("unsignedA" in op.attributes or "unsignedB" in op.attributes):
        yield "unsigned flags are not supported for float types"


@dialect.verifies("amdgpu.scaled_wmma")
def lengths_suit_the_size(op: Operation) -> Faults:
    a, b, m = op.operand("sourceA"), op.operand("sourceB"), op.integer("m")
    size = f"{m}x16x128"
    if _length(op.result) != m // 2:
        yield f"expected output vector of length {m // 2} but got {_length(op.result)}"
    if m == 32 and 4 not in (_float_width(a.type), _float_width(b.type)):
        yield f"{size} only supports fp4 element types"
    for name, source, length in (("sourceA", a, 4 * m), ("sourceB", b, 64)):
        if _length(source) != length:
            yield f"for {size}, {name} must have {length} elements but got {_length(source)}"
    if m == 32 and op.integer("a_first_scale_lane"):
        yield f"for {size}, a_first_scale_lane must be 0"


@dialect.verifies("amdgpu.scaled_wmma")
def scales_suit_the_sources(op: Operation) -> Faults:
    """Either both scales are E8M0, or each is E4M3 just where its source is a 4-bit float."""
    elements = {name: ir.element_of(op.operand(name).type) for name in ("sourceA", "scaleA", "sourceB", "scaleB")}
    a, a_scale, b, b_scale = elements.values()
    is_exponent = [a_scale is _E8M0, b_scale is _E8M0]
    if not all(is_exponent) and is_exponent != [_float_width(a) != 4, _float_width(b) != 4]:
        listed = ", ".join(f"{name}={element!r}" for name, element in elements.items())
        yield f"invalid combination of matrix and scale types: {listed}"
