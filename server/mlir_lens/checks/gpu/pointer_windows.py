"""The elements that a matrix op touches, where its pointer leads into an array of known size."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.analysis.intervals import point
from mlir_lens.checks.gpu.analyses import Analyses
from mlir_lens.checks.gpu.windows import Window
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.llvm.memory import indices_of
from mlir_lens.dialects.spirv import types as spirv
from mlir_lens.interfaces.memory import Tile
from mlir_lens.ir import Type, Value


def _array_behind(pointer: Value, analyses: Analyses) -> tuple[Window, Type] | None:
    """For the address of an element of a variable that is one array. Gives that element's type too."""
    if (op := analyses.program.definition(pointer)) is None:
        return None
    if op.name == "spirv.AccessChain":
        array = op.operands[0].typed(spirv.PointerType).pointee
        if isinstance(array, spirv.StructType) and len(array.members) == 1:
            array = array.members[0].type
        if isinstance(array, spirv.ArrayType) and array.element is pointer.typed(spirv.PointerType).pointee:
            return Window(op.operands[0], array, 0, array.length, op.operands[-1]), array.element
    address = analyses.program.definition(op.operands[0]) if op.name == "llvm.getelementptr" else None
    variable = address and address.name == "llvm.mlir.addressof" and analyses.program.symbol(address, "global_name")
    if (
        variable
        and variable.name == "llvm.mlir.global"
        and llvm.is_array(array := variable.type_attr("global_type", Type))
    ):
        *outer, last = indices_of(op)
        if op.type_attr("elem_type", Type) is (array if outer else llvm.element_of(array)) and outer in ([], [0]):
            start = last if isinstance(last, Value) else lambda _: point(last)
            return Window(op.operands[0], array, 0, llvm.length_of(array), start), llvm.element_of(array)
    return None


def windows_through_pointer(pointer: Value, tile: Tile, analyses: Analyses) -> Iterator[Window]:
    step = tile.stride if isinstance(tile.stride, int) else analyses.ranges.constant(tile.stride)
    if step is not None and step >= 0 and (found := _array_behind(pointer, analyses)):
        window, element = found
        is_alike = isinstance(element, ir.IntegerType | ir.FloatType) and element.width == tile.element_bits
        yield window._replace(length=(tile.rows - 1) * step + tile.columns if is_alike else 1)
