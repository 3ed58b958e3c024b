"""The rules of the float arithmetic that MLIR 23 adds."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.ir import Operation

dialect = Dialect("nvvm", since=23)

_SUMS = " additions/subtractions"


def _saturates(op: Operation) -> bool:
    return op.enum("sat") != "none"


def _mode_faults(op: Operation, what: str = "") -> Faults:
    """`what` names the operations in the messages."""
    element = ir.element_of(op.result.type)
    flushes_or_saturates = op.integer("ftz") or _saturates(op)
    if element is ir.F64 and flushes_or_saturates:
        yield f"FTZ and saturation are not supported for{what and f'{what} involving'} f64 type"
    halves = f"{element} and vector<2x{element}>{what}"
    if element in (ir.F16, ir.BF16) and op.enum("rnd") not in ("none", "rn"):
        yield f"only RN rounding mode is supported for {halves}"
    if element is ir.BF16 and flushes_or_saturates:
        yield f"FTZ and saturation are not supported for {halves}"


@dialect.verifies("nvvm.addf", "nvvm.subf")
def modes_suit_the_sum(op: Operation) -> Faults:
    yield from _mode_faults(op, _SUMS)


@dialect.verifies("nvvm.mulf")
def modes_suit_the_product(op: Operation) -> Faults:
    yield from _mode_faults(op, " multiplications")


@dialect.verifies("nvvm.addf", "nvvm.subf", until=23)
def halves_flush_only_with_saturation(op: Operation) -> Faults:
    if ir.element_of(op.result.type) is ir.F16 and op.integer("ftz") and not _saturates(op):
        yield f"FTZ with no saturation is not supported for f16 and vector<2xf16>{_SUMS}"


@dialect.verifies("nvvm.fma")
def modes_suit_the_fused_product(op: Operation) -> Faults:
    if op.enum("rnd") == "none":
        yield "rounding mode must be specified"
    if op.integer("relu") and _saturates(op):
        yield "relu and saturation are not supported together"
    if op.integer("oob") and (_saturates(op) or op.integer("ftz")):
        yield "oob is not supported with saturation or FTZ"
    if (op.integer("relu") or op.integer("oob")) and ir.element_of(op.result.type) not in (ir.F16, ir.BF16):
        yield "relu and oob are only supported for f16 and bf16"
    yield from _mode_faults(op)


@dialect.verifies("nvvm.divf")
def divides_in_one_way(op: Operation) -> Faults:
    is_approximate, is_full, rounds = op.integer("approx"), op.integer("full"), op.enum("rnd") != "none"
    if is_approximate and is_full:
        yield "'approx' and 'full' are mutually exclusive"
    if is_approximate or is_full:
        if op.result.type is not ir.F32:
            yield "'approx' and 'full' forms are f32-only"
        if rounds:
            yield "'approx' and 'full' forms do not accept a rounding mode"
    elif not rounds:
        yield "rounding mode cannot be None for the rounded divide"


@dialect.verifies("nvvm.sqrt")
def root_is_rounded(op: Operation) -> Faults:
    if op.enum("rnd") == "none":
        yield "rounding mode cannot be None"


@dialect.verifies("nvvm.divf", "nvvm.sqrt")
def doubles_are_not_flushed(op: Operation) -> Faults:
    if op.integer("ftz") and op.result.type is ir.F64:
        yield "FTZ is not supported for f64"
