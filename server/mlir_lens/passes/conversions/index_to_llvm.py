"""convert-index-to-llvm"""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_llvm.converter import IndexOptions, LlvmConverter
from mlir_lens.passes.conversions.to_llvm.elementwise import one_to_one
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import registers_pass
from mlir_lens.syntax.definitions import context_of

patterns = Patterns[LlvmConverter]()

_TWINS = {
    **{f"index.{name}": f"llvm.{name}" for name in ("add", "sub", "mul", "and", "or", "xor", "shl")},
    "index.divs": "llvm.sdiv",
    "index.divu": "llvm.udiv",
    "index.rems": "llvm.srem",
    "index.remu": "llvm.urem",
    "index.shrs": "llvm.ashr",
    "index.shru": "llvm.lshr",
    "index.maxs": "llvm.intr.smax",
    "index.maxu": "llvm.intr.umax",
    "index.mins": "llvm.intr.smin",
    "index.minu": "llvm.intr.umin",
}


@patterns.lowers(*_TWINS)
def twin(op: Operation, build: LlvmConverter) -> Value:
    return one_to_one(op, build, _TWINS[op.name])


@patterns.lowers("index.constant", "index.bool.constant")
def constant(op: Operation, build: LlvmConverter) -> Value:
    return build.constant(build.convert_type(op.result.type), op.integer("value"))


@patterns.lowers("index.sizeof")
def size_of(op: Operation, build: LlvmConverter) -> Value:
    return build.constant(build.index_type, build.index_type.width)


@patterns.lowers("index.casts", "index.castu")
def cast(op: Operation, build: LlvmConverter) -> Value:
    source, type = build.converted(op.operands[0]), build.convert_type(op.result.type)
    return build.resize(source, type, is_signed=op.name == "index.casts")


@patterns.lowers("index.cmp")
def compare(op: Operation, build: LlvmConverter) -> Value:
    return build.compare(op.enum("pred") or "", *build.all_converted(op.operands))


def _constants(build: LlvmConverter, *numbers: int) -> list[Value]:
    return [build.constant(build.index_type, number) for number in numbers]


@patterns.lowers("index.ceildivu")
def unsigned_upward(op: Operation, build: LlvmConverter) -> Value:
    """`n == 0 ? 0 : (n - 1) / m + 1`"""
    n, m = build.all_converted(op.operands)
    zero, one = _constants(build, 0, 1)
    rounded = build.like("llvm.add", build.like("llvm.udiv", build.like("llvm.sub", n, one), m), one, hint="rounded")
    return build.select(build.compare("eq", n, zero, hint="is_zero"), zero, rounded)


def _is_nonzero_with_signs(build: LlvmConverter, n: Value, zero: Value, signs: Value) -> Value:
    return build.value("llvm.and", ir.I1, signs, build.compare("ne", n, zero, hint="nonzero"), hint="rounds")


@patterns.lowers("index.ceildivs")
def signed_upward(op: Operation, build: LlvmConverter) -> Value:
    """A positive quotient is `(n - sign(m)) / m + 1`, and any other is `-(-n / m)`."""
    n, m = build.all_converted(op.operands)
    zero, one, minus_one = _constants(build, 0, 1, -1)
    m_is_positive = build.compare("sgt", m, zero, hint="positive")
    nearer = build.like("llvm.add", n, build.select(m_is_positive, minus_one, one), hint="nearer")
    positive = build.like("llvm.add", build.like("llvm.sdiv", nearer, m), one, hint="rounded")
    other = build.like("llvm.sub", zero, build.like("llvm.sdiv", build.like("llvm.sub", zero, n), m), hint="quotient")
    signs_agree = build.compare("eq", build.compare("sgt", n, zero), m_is_positive, hint="same_sign")
    return build.select(_is_nonzero_with_signs(build, n, zero, signs_agree), positive, other)


@patterns.lowers("index.floordivs")
def signed_downward(op: Operation, build: LlvmConverter) -> Value:
    """A negative quotient is `-1 - (-sign(m) - n) / m`, and any other is `n / m`."""
    n, m = build.all_converted(op.operands)
    zero, one, minus_one = _constants(build, 0, 1, -1)
    m_is_negative = build.compare("slt", m, zero, hint="negative")
    nearer = build.like("llvm.sub", build.select(m_is_negative, one, minus_one), n, hint="nearer")
    negative = build.like("llvm.sub", minus_one, build.like("llvm.sdiv", nearer, m), hint="rounded")
    other = build.like("llvm.sdiv", n, m, hint="quotient")
    signs_differ = build.compare("ne", build.compare("slt", n, zero), m_is_negative, hint="other_sign")
    return build.select(_is_nonzero_with_signs(build, n, zero, signs_differ), negative, other)


class _Converter(LlvmConverter):
    def is_illegal(self, op: Operation) -> bool:
        return op.kind.dialect == "index"


@registers_pass("convert-index-to-llvm", options=IndexOptions)
def convert_index_to_llvm(root: Operation, options: IndexOptions) -> None:
    """Lower index ops to the llvm dialect."""
    _Converter(context_of(root), index_bitwidth=options.index_bitwidth).convert(root.walk(), patterns)
