"""The rules of the ops that one thread runs by itself, on its registers or the chip's."""

import re

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.ir import DialectAttr, Operation

dialect = Dialect("nvvm")


@dialect.verifies(re.compile(r"nvvm\.read\.ptx\.sreg\..*"), since=22)
def range_is_well_formed(op: Operation) -> Faults:
    """Equal bounds mean no value or every value, and only two numbers stand for those."""
    bounds = op.optional_attr("range", DialectAttr) if "range" in op.kind.inherent else None
    if (
        bounds
        and bounds["lower"] == bounds["upper"]
        and bounds["lower"] % (count := 2 ** bounds["width"]) not in (0, count - 1)
    ):
        yield (
            f"invalid range attribute: Lower == Upper, but they aren't min (0) or max ({count - 1}) value! "
            "This is an invalid constant range."
        )


@dialect.verifies("nvvm.prmt")
def second_source_suits_the_mode(op: Operation) -> Faults:
    mode = op.enum("mode")
    takes_two = mode in ("default", "f4e", "b4e")
    if takes_two != bool(op.optional_operand("hi")):
        yield plain(f"mode '{mode}' {'requires' if takes_two else 'does not accept'} 'hi' operand.")


@dialect.verifies("nvvm.setmaxregister")
def register_count_is_possible(op: Operation) -> Faults:
    count = op.integer("regCount")
    if count % 8:
        yield "new register size must be multiple of 8"
    if not 24 <= count <= 256:
        yield "new register size must be in between 24 to 256"


@dialect.verifies("nvvm.pmevent")
def names_its_events_one_way(op: Operation) -> Faults:
    event, mask = op.optional_attr("eventId", ir.IntegerAttr), op.optional_attr("maskedEventId", ir.IntegerAttr)
    if not event and not mask:
        yield "either `id` or `mask` must be set"
    if event and mask:
        yield "`id` and `mask` cannot be set at the same time"
    if event and not 0 <= event.value <= 15:
        yield "`id` must be between 0 and 15"


@dialect.verifies("nvvm.clusterlaunchcontrol.query.cancel")
def result_suits_the_query(op: Operation) -> Faults:
    if op.enum("query_type") == "is_canceled":
        if op.result.type is not ir.I1:
            yield "is_canceled query type returns an i1"
    elif op.result.type is not ir.I32:
        yield "get_first_cta_id_x, get_first_cta_id_y, get_first_cta_id_z query types return an i32"
