"""Strided slices become shuffles of rows."""

from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.passes.conversions.vector_to_llvm.building import (
    extract,
    extract_slice,
    filled,
    insert,
    insert_slice,
    leading_size,
    shuffle,
    zeros,
)
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.folds.vector.parts import listed, shape_of
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()


@patterns.lowers("vector.insert_strided_slice")
def insertion(op: Operation, build: Rewriter) -> Value:
    (part, whole), offsets = op.operands, listed(op, "offsets")
    if added := len(offsets) - len(shape_of(part)):
        inner = extract(build, whole, *offsets[:added])
        return insert(build, insert_slice(build, part, inner, offsets[added:]), whole, *offsets[:added])
    if part.type is whole.type:
        return part
    count, limit = leading_size(part.type), leading_size(whole.type)
    if len(offsets) == 1:
        padded = shuffle(build, part, part, [at if at < count else 0 for at in range(limit)])
        start = offsets[0]
        return shuffle(
            build, padded, whole, [at - start if 0 <= at - start < count else limit + at for at in range(limit)]
        )
    for at in range(count):
        row = insert_slice(
            build, extract(build, part, at), extract(build, op.operands[1], offsets[0] + at), offsets[1:]
        )
        whole = insert(build, row, whole, offsets[0] + at)
    return whole


@patterns.lowers("vector.extract_strided_slice")
def slice_of_a_constant_mask(op: Operation, build: Rewriter) -> Value:
    mask = maker(op.operands[0], "vector.constant_mask")
    sizes = list(mask.integers("mask_dim_sizes"))
    for at, (offset, size) in enumerate(zip(listed(op, "offsets"), listed(op, "sizes"), strict=True)):
        sizes[at] = max(0, min(offset + size, sizes[at]) - offset)
    return build.value(mask.name, op.result.type, mask_dim_sizes=sizes if all(sizes) else [0] * len(sizes))


@patterns.lowers("vector.extract_strided_slice")
def extraction(op: Operation, build: Rewriter) -> Value:
    source, type = op.operands[0], op.result.typed(VectorType)
    (start, *offsets), (count, *sizes) = listed(op, "offsets"), listed(op, "sizes")
    if not offsets and not type.scalable:
        rows = list(range(start, start + count))
        return build.value("vector.shuffle", type, source, source, mask=rows)
    if not offsets and not build.policy.is_last_pass:
        raise Refusal

    def row(at: int) -> Value:
        whole = extract(build, source, start + at)
        return extract_slice(build, whole, offsets, sizes) if offsets else whole

    return filled(build, zeros(build, type), row)
