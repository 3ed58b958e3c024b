"""convert-index-to-llvm"""

from mlir_lens.analysis.integer_operations import TWINS
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversion import of_dialects
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter, llvm_converter
from mlir_lens.passes.conversions.to_llvm.elementwise import one_to_one
from mlir_lens.passes.conversions.to_llvm.types import IndexOptions, LlvmTypes
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass

patterns = Patterns[LlvmConverter]()

_TWINS = {twins.index_op: twins.llvm for twins in TWINS.values() if twins.llvm}


@patterns.lowers(*_TWINS)
def twin(op: Operation, build: LlvmConverter) -> Value:
    return one_to_one(op, build, _TWINS[op.name])


@patterns.lowers("index.constant", "index.bool.constant")
def constant(op: Operation, build: LlvmConverter) -> Value:
    return build.constant(build.result_type(op), op.integer("value"))


@patterns.lowers("index.sizeof")
def size_of(op: Operation, build: LlvmConverter) -> Value:
    return build.constant(build.types.index, build.types.index.width)


@patterns.lowers("index.casts", "index.castu")
def cast(op: Operation, build: LlvmConverter) -> Value:
    source, type = build.converted(op.operands[0]), build.result_type(op)
    return build.resize(source, type, is_signed=op.name == "index.casts")


@patterns.lowers("index.cmp")
def compare(op: Operation, build: LlvmConverter) -> Value:
    return build.compare(op.enum("pred") or "", *build.all_converted(op.operands))


def _constants(build: LlvmConverter, *numbers: int) -> list[Value]:
    return [build.constant(build.types.index, number) for number in numbers]


@patterns.lowers("index.ceildivu")
def unsigned_upward(op: Operation, build: LlvmConverter) -> Value:
    """`n == 0 ? 0 : (n - 1) / m + 1`"""
    n, m = build.all_converted(op.operands)
    zero, one = _constants(build, 0, 1)
    rounded = build.like("llvm.add", build.like("llvm.udiv", build.like("llvm.sub", n, one), m), one, hint="rounded")
    return build.select(build.compare("eq", n, zero, hint="is_zero"), zero, rounded)


@patterns.lowers("index.ceildivs", "index.floordivs")
def signed(op: Operation, build: LlvmConverter) -> Value:
    """An inexact quotient has been rounded toward zero, which is the wrong way for one of the two signs."""
    (n, m), is_upward = build.all_converted(op.operands), op.name == "index.ceildivs"
    zero, step = _constants(build, 0, 1 if is_upward else -1)
    quotient = build.like("llvm.sdiv", n, m, hint="quotient")
    is_inexact = build.compare("ne", build.like("llvm.mul", quotient, m, hint="product"), n, hint="inexact")
    signs = build.like("llvm.xor", n, m, hint="signs")
    is_wrong_way = build.compare("sge" if is_upward else "slt", signs, zero, hint="wrong_way")
    needs_step = build.like("llvm.and", is_inexact, is_wrong_way, hint="needs_step")
    return build.select(needs_step, build.like("llvm.add", quotient, step, hint="next"), quotient)


@defines_pass("convert-index-to-llvm", options=IndexOptions)
def convert_index_to_llvm(root: Operation, options: IndexOptions) -> None:
    """Lower index ops to the llvm dialect."""
    llvm_converter(root, LlvmTypes(options.index_bitwidth)).convert(root.walk(), patterns, illegal=of_dialects("index"))
