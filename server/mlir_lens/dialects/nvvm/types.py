"""NVVM's address spaces, and the registers in which a thread holds its fragment of a matrix.

Element types are the keywords of `#nvvm.mma_type`, and the roles `a`, `b` and `c` those of `#nvvm.mma_frag`.
"""

from enum import IntEnum
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import DialectAttr, Operation, Type


class Space(IntEnum):
    GENERIC = 0
    GLOBAL = 1
    SHARED = 3
    CONSTANT = 4
    LOCAL = 5
    TENSOR = 6
    SHARED_CLUSTER = 7


class Shape(NamedTuple):
    """An `m` by `k` matrix times a `k` by `n` one."""

    m: int
    n: int
    k: int


class Fragment(NamedTuple):
    register: Type
    size: int
    """How many registers."""

    @property
    def registers(self) -> tuple[Type, ...]:
        return (self.register,) * self.size

    @property
    def struct(self) -> Type:
        return llvm.struct(*self.registers)

    @property
    def loaded(self) -> Type:
        """What `nvvm.wmma.load` gives."""
        return ir.F64 if self == (ir.F64, 1) else self.struct


class MmaFragments(NamedTuple):
    a: Fragment
    b: Fragment
    accumulators: tuple[Fragment, ...]
    """The choices for C, which are also those for the result."""


F16X2 = ir.VectorType((2,), ir.F16)
INTEGER_ELEMENTS = ("s8", "u8", "s4", "u4", "b1")
_BYTE_FLOATS = ("e4m3", "e5m2")
_SMALL_FLOATS = (*_BYTE_FLOATS, "e3m2", "e2m3", "e2m1")
_ELEMENTS_PER_REGISTER = {"tf32": 1, "f16": 2, "bf16": 2, "s8": 4, "u8": 4, "s4": 8, "u4": 8, "b1": 32}
_THREADS_PER_ROW = 4
_SPARSE_SMALL_FLOAT_DEPTH = 64

_TILES = (Shape(16, 16, 16), Shape(32, 8, 16), Shape(8, 32, 16))
_WMMA_VARIANTS = {
    "f16": (_TILES, ("f16", "f32")),
    "s8": (_TILES, ("s32",)),
    "u8": (_TILES, ("s32",)),
    "tf32": ((Shape(16, 16, 8),), ("f32",)),
    "f64": ((Shape(8, 8, 4),), ("f64",)),
}
"""By the multiplicands' element: the shapes, and the accumulator's elements."""


def space_of(op: Operation, operand: str) -> int:
    return llvm.address_space(op.operand(operand).type)


def shape_of(op: Operation) -> Shape:
    """From its `#nvvm.shape`, or from the `m`, `n` and `k` of a WMMA op."""
    if op.name.startswith("nvvm.wmma."):
        return Shape(*map(op.integer, Shape._fields))
    return Shape(*op.attr("shape", DialectAttr).parameters)


# nvvm.wmma


def wmma_shapes(element: str, role: str) -> list[Shape]:
    """Those in which such a fragment can be loaded. Accumulators can be stored in the same ones."""
    return list(
        dict.fromkeys(
            shape
            for multiplicand, (shapes, accumulators) in _WMMA_VARIANTS.items()
            if element in (accumulators if role == "c" else (multiplicand,))
            for shape in shapes
        )
    )


def can_wmma_multiply(shape: Shape, multiplicand: str, accumulator: str) -> bool:
    shapes, accumulators = _WMMA_VARIANTS.get(multiplicand, ((), ()))
    return shape in shapes and accumulator in accumulators


def wmma_fragment(element: str, role: str, shape: Shape) -> Fragment | None:
    """None where WMMA has no such fragment."""
    if shape not in wmma_shapes(element, role):
        return None
    return {
        "f16": Fragment(F16X2, 4 if role == "c" else 8),
        "f32": Fragment(ir.F32, 8),
        "f64": Fragment(ir.F64, 2 if role == "c" else 1),
        "tf32": Fragment(ir.I32, 4),
        "s32": Fragment(ir.I32, 8),
    }.get(element) or Fragment(ir.I32, (shape.m if role == "a" else shape.n) // 8)


# nvvm.mma


def mma_element(register: Type, *, is_accumulator: bool) -> str | None:
    """The element that a register, or a struct of them, implies. An integer multiplicand could pack several."""
    if llvm.is_struct(register):
        members = llvm.members_of(register)
        return mma_element(members[0], is_accumulator=is_accumulator) if members else None
    if isinstance(register, ir.IntegerType):
        return "s32" if is_accumulator else None
    elements: dict[Type, str] = {
        ir.F64: "f64",
        ir.F16: "f16",
        F16X2: "f16",
        ir.F32: "f32" if is_accumulator else "tf32",
    }
    return elements.get(register)


def mma_depth(element: str, release: int, *, is_sparse: bool = False) -> int | None:
    """The `k` that one register in each thread covers. None where the 16-row shapes do not take the element."""
    if element not in _SMALL_FLOATS:
        packed = None if is_sparse and element == "b1" else _ELEMENTS_PER_REGISTER.get(element)
    elif release >= 23:
        packed = 4 if is_sparse or element in _BYTE_FLOATS else None
    else:
        packed = 8 if is_sparse else None
    return None if packed is None else packed * _THREADS_PER_ROW


def mma_fragments(element: str, shape: Shape, release: int, *, is_sparse: bool = False) -> MmaFragments | None:
    """For `nvvm.mma.sync` or `nvvm.mma.sp.sync`. None where it has no such variant."""
    depth = mma_depth(element, release, is_sparse=is_sparse)
    if shape.m == 8:
        return _eight_row_fragments(element, shape, depth)
    if depth is None or (shape.m, shape.n) != (16, 8):
        return None
    sparse_depths = (_SPARSE_SMALL_FLOAT_DEPTH,) if element in _SMALL_FLOATS else (2 * depth, 4 * depth)
    if shape.k not in (sparse_depths if is_sparse else (depth, 2 * depth)):
        return None
    is_half = element == "f16" or (element == "bf16" and release <= 19)
    register, size = F16X2 if is_half else ir.I32, shape.k // depth
    accumulators = (Fragment(ir.I32, 4),) if element in INTEGER_ELEMENTS else (Fragment(F16X2, 2), Fragment(ir.F32, 4))
    return MmaFragments(Fragment(register, size if is_sparse else 2 * size), Fragment(register, size), accumulators)


def _eight_row_fragments(element: str, shape: Shape, depth: int | None) -> MmaFragments | None:
    if element in INTEGER_ELEMENTS and shape == (8, 8, depth):
        return MmaFragments(Fragment(ir.I32, 1), Fragment(ir.I32, 1), (Fragment(ir.I32, 2),))
    if element == "f16" and shape == (8, 8, 4):
        return MmaFragments(Fragment(F16X2, 2), Fragment(F16X2, 2), (Fragment(F16X2, 4), Fragment(ir.F32, 8)))
    if element == "f64" and shape == (8, 8, 4):
        return MmaFragments(Fragment(ir.F64, 1), Fragment(ir.F64, 1), (Fragment(ir.F64, 2),))
    return None
