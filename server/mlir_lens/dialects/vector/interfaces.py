"""What vector's ops mean to the analyses."""

import re
from math import prod

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.memory import Access, PartialAccess, loads, stores
from mlir_lens.interfaces.threads import Varies, Varying
from mlir_lens.ir import Operation, affine

dialect = Dialect("vector")

dialect.implements(Varies, re.compile(r"vector\.((masked|expand)?load|transfer_read|gather)"))(Varying.AS_ADDRESS)


def _moved(op: Operation, indices: str = "indices") -> tuple[Access, tuple[int, ...]]:
    """With the shape of the vector."""
    is_store = "valueToStore" in op.kind.operands.index
    (access,) = (stores("valueToStore", "base", indices) if is_store else loads("base", indices))(op)
    shape = (access.stored or op.result).typed(ir.VectorType).shape
    outer = op.raw_parent
    outer_mask = outer.operands[0] if outer and outer.name == "vector.mask" and outer.operands else None
    return access._replace(mask=op.optional_operand("mask") or outer_mask, inside="none"), shape


@dialect.implements(PartialAccess, "vector.maskedload", "vector.maskedstore")
def masked_elements(op: Operation) -> list[Access]:
    access, shape = _moved(op)
    return [access._replace(span=shape)]


@dialect.implements(PartialAccess, "vector.gather", "vector.scatter")
def scattered_elements(op: Operation) -> list[Access]:
    access, shape = _moved(op, "offsets")
    if not isinstance(access.buffer.type, ir.MemRefType):
        return []
    return [access._replace(span=[prod(shape)], distances=op.operand("indices"))]


@dialect.implements(PartialAccess, "vector.transfer_read", "vector.transfer_write")
def transferred_elements(op: Operation) -> list[Access]:
    """The mask is in the order of the memref's dimensions, whatever the permutation."""
    access, shape = _moved(op)
    if not isinstance(type := access.buffer.type, ir.MemRefType):
        return []
    results = op.attr("permutation_map", ir.AffineMapAttr).results
    lengths = {each.position: size for each, size in zip(results, shape, strict=False) if isinstance(each, affine.Dim)}
    flags = op.optional_attr("in_bounds", ir.ArrayAttr) or ()
    inside = sum(1 for flag in flags if isinstance(flag, ir.IntegerAttr) and flag.value)
    return [access._replace(span=[lengths.get(at, 1) for at in range(type.rank)], is_clipped=inside < len(results))]
