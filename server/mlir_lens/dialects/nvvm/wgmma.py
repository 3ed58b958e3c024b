"""The rules of `nvvm.wgmma.mma_async`."""

from typing import NamedTuple

from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.llvm.types import members_of
from mlir_lens.dialects.nvvm.types import shape_of
from mlir_lens.ir import Operation

dialect = Dialect("nvvm")


class _Variant(NamedTuple):
    multiplicands: tuple[str, ...]
    """A and B may each be any of these."""
    accumulators: tuple[str, ...]
    depth: int


_VARIANTS = (
    _Variant(("f16",), ("f16", "f32"), 16),
    _Variant(("bf16",), ("f16", "f32"), 16),
    _Variant(("tf32",), ("f32",), 8),
    _Variant(("e4m3", "e5m2"), ("f16", "f32"), 32),
    _Variant(("s8", "u8"), ("s32",), 32),
    _Variant(("b1",), ("s32",), 256),
)
_FLOAT_WIDTHS = range(8, 257, 8)
_INTEGER_WIDTHS = (8, 16, 24, *range(32, 257, 16))


@dialect.verifies("nvvm.wgmma.mma_async")
def accumulates_in_one_type(op: Operation) -> Faults:
    members, accumulator = members_of(op.result.type), op.enum("typeD")
    for member in members:
        if member is not members[0]:
            yield f"all elements in struct must be same type but there is {member!r}"
    if accumulator not in ("f16", "f32", "s32"):
        yield f"does not support the given output type {accumulator}"
    if accumulator == "s32" and "neg" in (op.enum("scaleA"), op.enum("scaleB")):
        yield "has s32 output, scaleA and scaleB cannot be neg"


@dialect.verifies("nvvm.wgmma.mma_async")
def is_a_known_variant(op: Operation) -> Faults:
    a, b, accumulator, shape = op.enum("typeA"), op.enum("typeB"), op.enum("typeD"), shape_of(op)
    variant = next((variant for variant in _VARIANTS if a in variant.multiplicands), None)
    if variant is None or b not in variant.multiplicands or accumulator not in variant.accumulators:
        yield f"{accumulator} += {a} * {b}, it is not supported."
    elif shape.m != 64:
        yield "shape 'm' must be 64"
    elif shape.k != variant.depth:
        yield f"shape 'k' must be {variant.depth} for input type {a}"
    elif shape.n not in (_INTEGER_WIDTHS if accumulator == "s32" else _FLOAT_WIDTHS):
        yield f"has input type {a} n is set to {shape.n}, it is not supported."
    layout_a, layout_b = op.enum("layoutA"), op.enum("layoutB")
    if a not in ("f16", "bf16") and (layout_a, layout_b) != ("row", "col"):
        yield (
            f"given layouts layout_a = {layout_a} and layout_b = {layout_b} for input types {a} and {b} "
            "requires transpose. However, this is only supported for: f16 and bf16"
        )


@dialect.verifies("nvvm.wgmma.mma_async")
def result_holds_the_accumulator(op: Operation) -> Faults:
    accumulator, found = op.enum("typeD"), len(members_of(op.result.type))
    if (expected := shape_of(op).n // (4 if accumulator == "f16" else 2)) != found:
        yield f"results {expected}, however output struct has {found} elements"
    if accumulator != "s32" and op.enum("satfinite") == "satfinite":
        yield f" `satfinite` can be only used with s32 accumulator, however the current accumulator is {accumulator}"
