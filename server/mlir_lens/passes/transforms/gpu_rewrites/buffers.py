"""New workgroup memory for a kernel."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.gpu import attributions
from mlir_lens.dialects.gpu.functions import attributions_of, parameters_of
from mlir_lens.dialects.gpu.types import address_space
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.builder import HINT
from mlir_lens.syntax.context import context_of


def add_workgroup_buffer(function: Operation, shape: Sequence[int], element: Type, hint: str) -> Value:
    space = address_space(context_of(function), "workgroup")
    buffer = Value(ir.MemRefType(tuple(shape), element, None, space), HINT + hint)
    workgroup, private = attributions_of(function)
    function.regions[0].entry.set_arguments([*parameters_of(function), *workgroup, buffer, *private])
    function.set_attribute(attributions.WORKGROUP_COUNT, ir.IntegerAttr(len(workgroup) + 1))
    return buffer


def align_last_workgroup_buffer(function: Operation, alignment: int) -> None:
    name, count = attributions.ATTRIBUTE_LISTS["workgroup"], len(attributions_of(function)[0])
    lists = [*(attributes_at(function, name, at) for at in range(count - 1)), {"llvm.align": ir.IntegerAttr(alignment)}]
    function.set_attribute(name, ir.ArrayAttr(tuple(map(ir.DictionaryAttr.of, lists))))
