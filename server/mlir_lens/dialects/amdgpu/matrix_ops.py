"""The matrix multiplications: MFMA and WMMA, with their sparse and scaled forms."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, Printer
from mlir_lens.ir import Attribute, Operation, Type, Value
from mlir_lens.syntax.grammars.type_grammar import parse_dimensions

dialect = Dialect("amdgpu")

_E8M0 = ir.FloatType("f8E8M0FNU")


@dialect.parses_directive("amdgpu.MNKDimensionList")
def parse_sizes(p: OpParser) -> tuple[Attribute, ...]:
    if len(sizes := parse_dimensions(p, dynamic=False, trailing_x=False)) != 3:
        raise p.error("expected 3 dimensions in MNK dimension list")
    return tuple(ir.IntegerAttr(size, ir.I32) for size in sizes)


@dialect.prints_directive("amdgpu.MNKDimensionList")
def print_sizes(p: Printer, op: Operation, *sizes: ir.IntegerAttr) -> None:
    p.write("x".join(str(size.value) for size in sizes))


def length_of(value: Value) -> int:
    return value.type.element_count if isinstance(value.type, ir.VectorType) else 1


def float_width(type: Type) -> int | None:
    element = ir.element_of(type)
    return element.width if isinstance(element, ir.FloatType) else None


def lane_share_faults(what: str, actual: int, total: int, lanes: int = 64) -> Faults:
    if actual != total // lanes:
        yield f"expected {total // lanes} {what} values for this operation but got {actual}"


@dialect.verifies("amdgpu.mfma")
def sources_are_alike(op: Operation) -> Faults:
    a, b, _ = op.operands
    small, condition = ("small-float", " if one does") if op.kind.release >= 21 else ("f8", "")
    if float_width(a.type) not in (4, 6, 8):
        if a.type is not b.type:
            yield f"expected both non-{small} source operand types to match exactly"
    elif float_width(b.type) not in (4, 6, 8):
        yield f"expected both source operands to have {small} elements{condition}"
    elif length_of(a) != length_of(b):
        yield f"expected both {small} source vectors to have the same length"


@dialect.verifies("amdgpu.mfma")
def lanes_hold_the_matrices(op: Operation) -> Faults:
    m, n, k, blocks = map(op.integer, ("m", "n", "k", "blocks"))
    source = op.operand("sourceA")
    # A scalar integer is a packed vector of bytes.
    length = source.type.width // 8 if isinstance(source.type, ir.IntegerType) else length_of(source)
    yield from lane_share_faults("source", length, m * k * blocks)
    yield from lane_share_faults("result", length_of(op.result), m * n * blocks)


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


def sparse_element_faults(sparse: Type, dense: Type) -> Faults:
    if ir.element_of(sparse) is not ir.element_of(dense) and not float_width(sparse) == float_width(dense) == 8:
        yield "expected source operands to have the same element type"


def sparse_length_faults(sparse: Value, dense: Value) -> Faults:
    if length_of(dense) != 2 * length_of(sparse):
        yield "expected dense source operand to have exactly double the number of elements of the sparse source operand"


def _index_faults_by_width(op: Operation, width: int, indices: Type) -> Faults:
    index_sets, allowed = (2, "0 or 1") if width == 8 else (4, "between 0 and 3")
    if op.integer("cbsz") == 0 and not 0 <= op.integer("abid") < index_sets:
        yield f"ABID must be {allowed} for {width}-bit source data"
    if indices is not (wanted := ir.VectorType((index_sets,), ir.IntegerType(32 // index_sets))):
        yield f"expected {wanted} sparse indices for {width}-bit source data, but got {indices!r}"


def _index_faults_by_variant(op: Operation, width: int, indices: Type) -> Faults:
    """The register holds four sets of indices, half as many for bytes, and half again for gfx950's sizes."""
    is_gfx942 = (op.integer("m"), op.integer("k") * width) in ((16, 512), (32, 256))
    index_sets = 4 // (2 if width == 8 else 1) // (1 if is_gfx942 else 2)
    if index_sets == 1:
        for field in ("cbsz", "abid"):
            if op.integer(field):
                yield f"{field.upper()} must be 0 for this variant (field is ignored by hardware)"
        if indices is not ir.I32:
            yield f"expected i32 sparse indices for this variant (no internal set structure), but got {indices!r}"
        return
    if op.integer("cbsz") == 0 and not 0 <= op.integer("abid") < index_sets:
        yield f"ABID must be in [0, {index_sets - 1}] for this variant"
    if indices is not (wanted := ir.VectorType((index_sets,), ir.IntegerType(32 // index_sets))):
        yield f"expected {wanted} sparse indices for this variant, but got {indices!r}"


@dialect.verifies("amdgpu.sparse_mfma")
def sparse_source_goes_with_the_dense_one(op: Operation) -> Faults:
    sparse, dense, _, indices = op.operands
    yield from sparse_length_faults(sparse, dense)
    yield from sparse_element_faults(sparse.type, dense.type)
    index_faults = _index_faults_by_variant if op.kind.release >= 23 else _index_faults_by_width
    yield from index_faults(op, ir.bit_width(ir.element_of(sparse.type)), indices.type)
    m, n, k = map(op.integer, "mnk")
    yield from lane_share_faults("source", length_of(dense), m * k)
    yield from lane_share_faults("result", length_of(op.result), m * n)


@dialect.verifies("amdgpu.wmma")
def sources_go_with_the_destination(op: Operation) -> Faults:
    a, b, destination = op.operands
    is_newer = op.kind.release >= 22
    if length_of(a) != length_of(b):
        yield f"source vectors have different lengths: {a.type!r} vs. {b.type!r}"
    is_float = float_width(a.type) is not None
    if is_float != (float_width(destination.type) is not None):
        kind = "int" if is_float else "float"
        yield f"{'expected' if is_newer else 'Expected'} {kind} sources with {kind} destination"
    if float_width(a.type) != 8 and ir.element_of(a.type) is not ir.element_of(b.type):
        rule = "must match (except for fp8/bf8)" if is_newer else "much match (except for fp8)"
        yield f"source element types {rule} but have {a.type!r} and {b.type!r}"


@dialect.verifies("amdgpu.wmma", since=22)
def flags_are_for_integers(op: Operation) -> Faults:
    if float_width(op.operands[0].type) is None:
        return
    if "clamp" in op.attributes:
        yield "clamp flag is not supported for float types"
    if "unsignedA" in op.attributes or "unsignedB" in op.attributes:
        yield "unsigned flags are not supported for float types"


@dialect.verifies("amdgpu.scaled_wmma")
def lengths_suit_the_size(op: Operation) -> Faults:
    a, b, m = op.operand("sourceA"), op.operand("sourceB"), op.integer("m")
    size = f"{m}x16x128"
    if length_of(op.result) != m // 2:
        yield f"expected output vector of length {m // 2} but got {length_of(op.result)}"
    if m == 32 and 4 not in (float_width(a.type), float_width(b.type)):
        yield f"{size} only supports fp4 element types"
    for name, source, length in (("sourceA", a, 4 * m), ("sourceB", b, 64)):
        if length_of(source) != length:
            yield f"for {size}, {name} must have {length} elements but got {length_of(source)}"
    if m == 32 and op.integer("a_first_scale_lane"):
        yield f"for {size}, a_first_scale_lane must be 0"


@dialect.verifies("amdgpu.scaled_wmma")
def scales_suit_the_sources(op: Operation) -> Faults:
    """Either both scales are E8M0, or each is E4M3 just where its source is a 4-bit float."""
    elements = {name: ir.element_of(op.operand(name).type) for name in ("sourceA", "scaleA", "sourceB", "scaleB")}
    a, a_scale, b, b_scale = elements.values()
    is_exponent = [a_scale is _E8M0, b_scale is _E8M0]
    if not all(is_exponent) and is_exponent != [float_width(a) != 4, float_width(b) != 4]:
        listed = ", ".join(f"{name}={element!r}" for name, element in elements.items())
        yield f"invalid combination of matrix and scale types: {listed}"
