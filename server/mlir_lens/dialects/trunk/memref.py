"""How the memref dialect differs in trunk."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.ir import Operation
from mlir_lens.ir.layout import strides_and_offset
from mlir_lens.releases import TRUNK

dialect = Dialect("memref", since=TRUNK)


@dialect.defines("memref")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.ops("alloc alloca realloc global").write("(alignment = $alignment^)?")
    hints = "alignment `(` $alignment `)` | nontemporal `(` $nontemporal `)`"
    edit.ops("load").write(f"oilist({hints} | invariant `(` $invariant `)`)")
    edit.ops("store").write(f"oilist({hints})")


@dialect.verifies("memref.reinterpret_cast")
def result_states_what_is_static(op: Operation) -> Faults:
    result = op.result.typed(ir.MemRefType)
    if (layout := strides_and_offset(result)) is None:
        return
    strides, offset = layout
    for what, given, stated in (
        ("size", "static_sizes", result.shape),
        ("offset", "static_offsets", [offset]),
        ("stride", "static_strides", strides),
    ):
        for at, (known, shown) in enumerate(zip(op.integers(given), stated, strict=False)):
            if known != ir.DYNAMIC and shown == ir.DYNAMIC:
                place = "" if what == "offset" else f" in dim = {at}"
                yield plain(f"expected result type with {what} = {known} instead of dynamic{place}")


@dialect.verifies("memref.reshape")
def has_a_rank_if_the_shape_has_a_length(op: Operation) -> Faults:
    if not op.result.typed(ir.MemRefType).has_rank and op.operand("shape").typed(ir.MemRefType).shape != (ir.DYNAMIC,):
        yield "cannot use shape operand with static length to reshape to unranked memref type"
