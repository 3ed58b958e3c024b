"""The rules of the WMMA ops, and of the ops that move matrix fragments to and from shared memory."""

from string import ascii_letters

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.nvvm.types import Fragment, Space, can_wmma_multiply, shape_of, space_of, wmma_fragment
from mlir_lens.interfaces.memory import Access, MemoryAccess, Tile
from mlir_lens.ir import DialectAttr, Operation

dialect = Dialect("nvvm")

_WMMA_SPACES = (Space.GENERIC, Space.GLOBAL, Space.SHARED)
_NO_SUCH_VARIANT = "invalid attribute combination"
_PADDED_BYTES = ("b8x16.b4x16_p64", "b8x16.b6x16_p32")


def _fragment(op: Operation, element_attribute: str, role: str) -> Fragment | None:
    element = op.enum(element_attribute) or ""
    return None if element == "f64" and op.kind.release <= 21 else wmma_fragment(element, role, shape_of(op))


def _gives_struct(op: Operation, fragment: Fragment) -> Faults:
    if op.result.type is not fragment.struct:
        yield f"expected destination type is a structure of {fragment.size} elements of type {fragment.register!r}"


@dialect.verifies("nvvm.wmma.load")
def loads_a_fragment(op: Operation) -> Faults:
    if space_of(op, "ptr") not in _WMMA_SPACES:
        yield "expected source pointer in memory space 0, 1, 3"
    if (fragment := _fragment(op, "eltype", op.enum("frag") or "")) is None:
        yield _NO_SUCH_VARIANT
    elif fragment.loaded is not ir.F64:
        yield from _gives_struct(op, fragment)
    elif op.result.type is not ir.F64:
        yield "expected destination type to be f64"


@dialect.verifies("nvvm.wmma.store")
def stores_an_accumulator(op: Operation) -> Faults:
    if space_of(op, "ptr") not in _WMMA_SPACES:
        yield "expected operands to be a source pointer in memory space 0, 1, 3"
    registers = op.operand_group("args")
    if (fragment := _fragment(op, "eltype", "c")) is None:
        yield _NO_SUCH_VARIANT
    elif len(registers) != fragment.size:
        yield f"expected {fragment.size} data operands"
    elif any(register.type is not fragment.register for register in registers):
        yield f"expected data operands of type {fragment.register!r}"


@dialect.verifies("nvvm.wmma.mma")
def takes_three_fragments(op: Operation) -> Faults:
    a, b, c = _fragment(op, "eltypeA", "a"), _fragment(op, "eltypeA", "b"), _fragment(op, "eltypeB", "c")
    if not (a and b and c and can_wmma_multiply(shape_of(op), op.enum("eltypeA") or "", op.enum("eltypeB") or "")):
        yield _NO_SUCH_VARIANT
        return
    registers = a.registers + b.registers + c.registers
    if len(op.operands) != len(registers):
        yield f"expected {len(registers)} arguments"
    for index, (found, expected) in enumerate(zip(op.operand_types, registers, strict=True)):
        if found is not expected:
            yield f"expected argument {index} to be of type {expected!r}"
    yield from _gives_struct(op, c)


@dialect.implements(MemoryAccess, "nvvm.ldmatrix")
def row(op: Operation) -> list[Access]:
    """Eight lanes name the rows for each register of the result. A row has 16 bytes, and the span counts results."""
    result = op.result.type
    registers = len(result["body"]) if isinstance(result, ir.DialectType) else 1
    return [Access(op.operands[0], span=[4 // registers], is_by_each_lane=registers == 4, lanes=8 * registers)]


@dialect.verifies("nvvm.ldmatrix", since=22)
def loads_whole_matrices(op: Operation) -> Faults:
    shape = op.attr("shape", DialectAttr).parameters
    count, layout, element = op.integer("num"), op.enum("layout"), op.enum("eltType")
    if shape == (8, 8):
        if count not in (1, 2, 4):
            yield "expected num attribute to be 1, 2 or 4 for 8x8 matrix"
        if element != "b16":
            yield "expected element type to be b16 for 8x8 matrix"
    elif shape == (8, 16):
        if count not in (1, 2, 4):
            yield "expected num attribute to be 1, 2 or 4 for 8x16 matrix"
        if layout != "row":
            yield "expected layout to be row for 8x16 matrix"
        if element not in _PADDED_BYTES:
            yield "expected element type to be b8x16.b4x16_p64 or b8x16.b6x16_p32 for 8x16 matrix"
    elif shape == (16, 16):
        if count not in (1, 2):
            yield "expected num attribute to be 1 or 2 for 16x16 matrix"
        if layout != "col":
            yield "expected layout to be col for 16x16 matrix"
        if element not in ("b8", *_PADDED_BYTES):
            yield "expected element type to be b8, b8x16.b4x16_p64 or b8x16.b6x16_p32 for 16x16 matrix"
    else:
        yield "expected shape to be 8x8, 8x16 or 16x16"
    yield from gives_registers(op, 2 * count if shape == (16, 16) else count)


def gives_registers(op: Operation, size: int) -> Faults:
    if size == 1 and op.result.type is not ir.I32:
        yield "expected destination type is i32"
    if size > 1 and op.result.type is not Fragment(ir.I32, size).struct:
        yield f"expected destination type is a structure of {size} elements of type i32"


@dialect.verifies("nvvm.stmatrix")
def stores_whole_matrices(op: Operation) -> Faults:
    if len(op.operand_group("sources")) not in (1, 2, 4):
        yield "expected num attribute to be 1, 2 or 4"


@dialect.verifies("nvvm.stmatrix", since=22)
def stores_a_known_shape(op: Operation) -> Faults:
    shape, element = op.attr("shape", DialectAttr).parameters, op.enum("eltType")
    if shape == (8, 8):
        if element != "b16":
            yield "expected element type to be B16 for 8x8 matrix"
    elif shape == (16, 8):
        if element != "b8":
            yield "expected element type to be B8 for 16x8 matrix"
        if op.enum("layout") != "col":
            yield "expected layout to be col for 16x8 matrix"
    else:
        yield "expected shape to be 8x8 or 16x8"


@dialect.implements(MemoryAccess, "nvvm.wmma.load", "nvvm.wmma.store")
def tile(op: Operation) -> list[Access]:
    sides = {"a": "mk", "b": "kn"}.get(op.enum("frag") or "", "mn")
    rows, columns = map(op.integer, sides if op.enum("layout") == "row" else sides[::-1])
    bits = int((op.enum("eltype") or "").lstrip(ascii_letters))
    span = Tile(rows, columns, op.operand("stride"), bits)
    return [Access(op.operand("ptr"), reads=bool(op.results), writes=not op.results, span=span)]
