"""shuffle-width and ballot-width"""

from mlir_lens import ir
from mlir_lens.analysis.targets import targets_at
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard, Repair, on_each, replacing, value_note
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.hooks import Answers
from mlir_lens.targets import Chip, Vendor

answers = Answers()

SHUFFLE_WIDTH = "shuffle-width"
BALLOT_WIDTH = "ballot-width"
_WARP = 32


def _lanes(chip: Chip) -> int:
    return chip.subgroup_size


def _narrowing(width: Value, lanes: int, analyses: Analyses) -> tuple[Repair, ...]:
    """Of a constant that is nothing but the width of shuffles."""
    constant = analyses.program.definition(width)
    if constant is None or not constant.has_trait("ConstantLike"):
        return ()
    if any(user.name != "gpu.shuffle" or width in user.operands[:2] for user in width.raw_users):
        return ()
    rewrite = replacing(r"(?<=[\s(])-?(0x[0-9a-fA-F]+|[0-9]+)(?=\s*:\s*i32)", str(lanes))
    return (Repair(f"Change the width to {lanes}", constant, rewrite),)


@answers.implements(Warns, "gpu.shuffle")
def width_and_offset_fit(op: Operation, analyses: Analyses) -> Hazards:
    targets, (_, offset_value, width_value) = analyses.targets, op.operands
    offset, width = analyses.ranges.constant(offset_value), analyses.ranges.constant(width_value)
    if width is not None:
        origin = value_note(width_value, width)
        if width <= 0:
            yield Hazard(SHUFFLE_WIDTH, op, f"a width of {width} leaves no lane to take part", (origin,))
            return
        if narrow := targets.failing(lambda chip: width > chip.subgroup_size):
            message = f"a width of {width} is above the subgroup size: {on_each(narrow, _lanes)}"
            repairs = _narrowing(width_value, min(map(_lanes, narrow)), analyses)
            yield Hazard(SHUFFLE_WIDTH, op, message, (origin, targets.note(op)), repairs)
            return
        if width.bit_count() > 1 and (
            amd := targets.failing(lambda chip: chip.vendor is Vendor.AMD or width > _lanes(chip))
        ):
            message = f"a width of {width} is no power of two, which it must be on {amd[-1].name}"
            yield Hazard(SHUFFLE_WIDTH, op, message, (origin, targets.note(op)))
            return
    if offset is None:
        return
    if offset < 0 or (width is not None and offset >= width):
        allowed = f"be from 0 to {width - 1}" if width else "not be negative"
        message = f"an offset of {offset} is out of range: it must {allowed}"
        yield Hazard(SHUFFLE_WIDTH, op, message, (value_note(offset_value, offset),))
    elif width is None and (narrow := targets.failing(lambda chip: offset >= chip.subgroup_size)):
        message = f"an offset of {offset} is out of range: the subgroup size is {on_each(narrow, _lanes)}"
        yield Hazard(SHUFFLE_WIDTH, op, message, (value_note(offset_value, offset), targets.note(op)))


@answers.implements(Warns, "gpu.rotate")
def width_fits(op: Operation, analyses: Analyses) -> Hazards:
    is_stated = "width" in op.kind.inherent  # MLIR 21 has it as an operand
    width = op.integer("width") if is_stated else analyses.ranges.constant(op.operand("width")) or 0
    if narrow := analyses.targets.failing(lambda chip: width > chip.subgroup_size):
        message = f"a width of {width} is above the subgroup size: {on_each(narrow, _lanes)}"
        yield Hazard(SHUFFLE_WIDTH, op, message, (analyses.targets.note(op),))


@answers.implements(Warns, "nvvm.shfl.sync")
def offset_is_in_the_warp(op: Operation, analyses: Analyses) -> Hazards:
    """The lane of an `idx` shuffle is meant to wrap around."""
    offset = analyses.ranges.constant(value := op.operand("offset"))
    if offset is not None and not 0 <= offset < _WARP and op.enum("kind") != "idx":
        message = f"an offset of {offset} is out of range: it must be from 0 to {_WARP - 1}"
        yield Hazard(SHUFFLE_WIDTH, op, message, (value_note(value, offset),))


@answers.implements(Warns, "gpu.ballot", "rocdl.ballot")
def has_a_bit_for_each_lane(op: Operation, analyses: Analyses) -> Hazards:
    targets = analyses.targets if op.name == "gpu.ballot" else targets_at(op, analyses.choice, likely=[Vendor.AMD])
    bits = op.result.typed(ir.IntegerType).width
    if wide := targets.failing(lambda chip: bits < chip.subgroup_size):
        message = (
            f"an i{bits} has no bit for the votes of lanes {bits} and up: the subgroup size is {on_each(wide, _lanes)}"
        )
        wanted = f"i{max(map(_lanes, wide))}"
        widening = Repair(
            f"Change the result type to {wanted}", op, replacing(rf"(?<![%\w])i{bits}\b(?!.*\bi{bits}\b)", wanted)
        )
        yield Hazard(BALLOT_WIDTH, op, message, (targets.note(op),), () if op.result.is_used else (widening,))
