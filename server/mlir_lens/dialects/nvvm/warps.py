"""The rules of the ops through which the threads of a warp exchange values."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.llvm.types import is_struct, members_of
from mlir_lens.ir import Operation, Type

dialect = Dialect("nvvm")


def _is(what: str, expected: Type, found: Type) -> Faults:
    if found is not expected:
        yield f"expected {what} to be of type {expected!r} but got {found!r} instead"


def _is_integer(type: Type, width: int) -> bool:
    return isinstance(type, ir.IntegerType) and type.width == width


@dialect.verifies("nvvm.shfl.sync", since=22)
def shuffle_gives_its_value_type(op: Operation) -> Faults:
    value, result = op.operand("val").type, op.result.type
    reports_validity = "return_value_and_is_valid" in op.attributes
    if not is_struct(result):
        if reports_validity:
            yield "expected return type to be a two-element struct"
        yield from _is("return type", value, result)
        return
    if not reports_validity:
        yield '"return_value_and_is_valid" attribute must be specified when the return type is a struct type'
    if len(members := members_of(result)) != 2:
        yield "expected return type to be a two-element struct"
    yield from _is("first element in the returned struct", value, members[0])
    if not _is_integer(members[1], 1):
        yield from _is("second element in the returned struct", ir.I1, members[1])


@dialect.verifies("nvvm.vote.sync")
def only_a_ballot_gives_a_mask(op: Operation) -> Faults:
    if op.enum("kind") == "ballot":
        if op.result.type is not ir.I32:
            yield "vote.sync 'ballot' returns an i32"
    elif op.result.type is not ir.I1:
        yield "vote.sync 'any', 'all' and 'uni' returns an i1"


@dialect.verifies("nvvm.match.sync")
def match_gives_a_mask(op: Operation) -> Faults:
    result = op.result.type
    if op.enum("kind") == "all":
        members = members_of(result) if is_struct(result) else ()
        if len(members) != 2 or not all(map(_is_integer, members, (32, 1))):
            yield "match.sync 'all' returns a two element struct with first element as i32 and second element as i1"
    elif result is not ir.I32:
        yield "match.sync 'any' returns an i32"


@dialect.verifies("nvvm.redux.sync", since=22)
def reduction_suits_the_type(op: Operation) -> Faults:
    kind, type = op.enum("kind"), op.result.type
    for flag in ("abs", "nan"):
        if op.integer(flag) and type is not ir.F32:
            yield f"{flag} attribute is supported only for f32 type"
    if type is not (expected := ir.F32 if kind in ("fmin", "fmax") else ir.I32):
        what = "reduction" if op.kind.release >= 23 else "redux"
        yield f"'{kind}' {what} kind unsupported with {type!r} type. Only supported type is {expected!r}."
