"""`llvm.ptrtoaddr`, whose result is as wide as the data layout says."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.dlti.entries import entries_of
from mlir_lens.dialects.dlti.layouts import layout_of
from mlir_lens.dialects.llvm import types
from mlir_lens.ir import Operation, Type, Unknowable

dialect = Dialect("llvm", since=23)

_DEFAULT_WIDTH = 64


def _index_width(op: Operation, pointer: Type) -> int:
    """An address space with no entry has that of space 0. An entry is size, two alignments, and maybe this width."""
    layouts = [entries_of(layout) for layout in map(layout_of, op.ancestors()) if layout]
    for key in (pointer, types.pointer()):
        if entry := next((entries[key] for entries in layouts if key in entries), None):
            if not isinstance(entry, ir.DenseElementsAttr) or len(entry.values) not in (3, 4):
                raise Unknowable
            return int(entry.values[3 if len(entry.values) == 4 else 0])
    return _DEFAULT_WIDTH


@dialect.verifies("llvm.ptrtoaddr")
def result_is_as_wide_as_an_index(op: Operation) -> Faults:
    pointer, result = ir.element_of(op.operands[0].type), ir.element_of(op.result.type)
    if types.is_pointer(pointer) and isinstance(result, ir.IntegerType):
        width = _index_width(op, pointer)
        if result.width != width:
            wanted = f"the pointer bitwidth ({width}) specified in the datalayout"
            yield f"bit-width of integer result type {result!r} must match {wanted}"
