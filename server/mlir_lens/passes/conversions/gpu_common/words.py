"""Lanes exchange 32 bits at a time, so other values travel as one or several such words."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Type, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Refusal

_WORD = 32


def bit_count(type: Type) -> int:
    element = ir.element_of(type)
    if not isinstance(element, ir.IntegerType | ir.FloatType) or (isinstance(type, ir.VectorType) and type.scalable):
        raise Refusal(f"lanes can exchange only numbers and vectors of a fixed length, not {type!r}")
    return element.width * (type.element_count if isinstance(type, ir.VectorType) else 1)


def to_words(build: LlvmConverter, value: Value) -> list[Value]:
    """`value` is converted. The last word is padded with zeros."""
    bits = bit_count(value.type)
    count = -(-bits // _WORD)
    if bits % _WORD:
        narrow = build.bitcast(value, ir.IntegerType(bits), hint="bits")
        value = build.resize(narrow, ir.IntegerType(count * _WORD), is_signed=False, hint="wide")
    if count == 1:
        return [build.bitcast(value, ir.I32, hint="bits")]
    words, type = value, ir.VectorType((count,), ir.I32)
    if value.type is not type or not build.policy.is_for_reading:
        words = build.value("llvm.bitcast", type, value, hint="words")
    return [build.extract_element(words, build.i32(at), hint=f"word{at}") for at in range(count)]


def from_words(build: LlvmConverter, words: Sequence[Value], type: Type) -> Value:
    whole = words[0]
    if len(words) > 1:
        whole = build.vector_of(ir.VectorType((len(words),), ir.I32), words, hint="joined")
    if (bits := bit_count(type)) % _WORD:
        wide = build.bitcast(whole, ir.IntegerType(len(words) * _WORD), hint="padded")
        whole = build.resize(wide, ir.IntegerType(bits), hint="narrow")
    return build.bitcast(whole, type)
