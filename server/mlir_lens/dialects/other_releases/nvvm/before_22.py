"""The syntax and rules that MLIR 22 no longer has."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.llvm.types import is_struct, members_of
from mlir_lens.dialects.nvvm.copies import TENSOR_LOAD, has_a_supported_rank
from mlir_lens.dialects.nvvm.fragments import gives_registers
from mlir_lens.dialects.nvvm.types import Space, space_of
from mlir_lens.ir import Operation

dialect = Dialect("nvvm", until=21)


@dialect.parses("nvvm.vote.ballot.sync")
def parse_ballot(p: OpParser, op: OpState) -> None:
    op.add(p.uses(), (ir.I32, ir.I1))
    op.attributes.update(p.optional_dictionary())
    op.result_types = [p.colon_type()]


@dialect.prints("nvvm.vote.ballot.sync")
def print_ballot(p: Printer, op: Operation) -> None:
    p.write(f" {p.names(op.operands)}")
    p.attributes(op)
    p.write(f" : {p.show(op.result.type)}")


@dialect.verifies("nvvm.shfl.sync")
def flag_comes_second(op: Operation) -> Faults:
    members = members_of(op.result.type) if is_struct(op.result.type) else ()
    has_flag = len(members) == 2 and isinstance(members[1], ir.IntegerType) and members[1].width == 1
    if "return_value_and_is_valid" in op.attributes and not has_flag:
        yield plain("expected return type to be a two-element struct with i1 as the second element")


@dialect.verifies("nvvm.ldmatrix", "nvvm.stmatrix")
def matrices_are_in_shared_memory(op: Operation) -> Faults:
    if space_of(op, "ptr") != Space.SHARED:
        yield "expected source pointer in memory space 3"


@dialect.verifies("nvvm.ldmatrix")
def loads_a_register_for_each_matrix(op: Operation) -> Faults:
    if (count := op.integer("num")) not in (1, 2, 4):
        yield "expected num attribute to be 1, 2 or 4"
    yield from gives_registers(op, count)


@dialect.verifies(TENSOR_LOAD, "nvvm.cp.async.bulk.tensor.prefetch")
def offsets_suit_the_coordinates(op: Operation) -> Faults:
    yield from has_a_supported_rank(op)
    rank, offsets = len(op.operand_group("coordinates")), len(op.operand_group("im2colOffsets"))
    if offsets and rank < 3:
        yield plain("to use im2col mode, the tensor has to be at least 3-dimensional")
    if offsets and offsets != rank - 2:
        yield plain("im2col offsets must be 2 less than number of coordinates")


@dialect.verifies("nvvm.cp.async.bulk.tensor.global.shared.cta")
def has_few_enough_coordinates(op: Operation) -> Faults:
    if len(op.operand_group("coordinates")) > 5:
        yield plain("Maximum 5 coordinates and dimension is supported.")


@dialect.verifies("nvvm.convert.f32x2.to.f8x2")
def modes_suit_the_byte_format(op: Operation) -> Faults:
    if op.enum("type") == "ue8m0":
        if op.enum("rnd") not in ("rz", "rp"):
            yield "Only RZ or RP rounding modes are supported for conversions from f32x2 to .ue8m0x2 type"
        if op.integer("relu"):
            yield "relu not supported for conversions to .ue8m0x2 type"
        return
    conversions = "conversions from f32x2 to .e4m3x2 or .e5m2x2 types"
    if op.enum("rnd") != "rn":
        yield f"Only RN rounding mode is supported for {conversions}"
    if op.enum("sat") != "satfinite":
        yield f"Only SATFINITE saturation mode is supported for {conversions}"


@dialect.verifies("nvvm.convert.f16x2.to.f8x2")
def halves_keep_a_mantissa(op: Operation) -> Faults:
    if op.enum("type") == "ue8m0":
        yield "Only .e4m3 or .e5m2 types are supported for conversions from f16x2 to f8x2."


@dialect.verifies("nvvm.convert.bf16x2.to.f8x2")
def only_the_exponents_are_kept(op: Operation) -> Faults:
    if op.enum("type") != "ue8m0":
        yield "Only .ue8m0 type is supported for conversions from bf16x2 to f8x2."
    if op.enum("rnd") not in ("rz", "rp"):
        yield "Only RZ and RP rounding modes are supported for conversions from bf16x2 to f8x2."
