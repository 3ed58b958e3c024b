"""MLIR 23 has no ops for the sizes of a launch. They always stood for calls to the device library."""

import re
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.steps import Migrations, Portable, Step

dialect = Migrations()

_FUNCTIONS = {"rocdl.workgroup.dim": "__ockl_get_local_size", "rocdl.grid.dim": "__ockl_get_num_groups"}
_SIZES = [f"{stem}.{axis}" for stem in _FUNCTIONS for axis in "xyz"]


@dialect.implements(Portable, *_SIZES)
@dialect.upgrades(*_SIZES, to=23)
def library_call(op: Operation, step: Step) -> Sequence[Value]:
    stem, _, axis = op.name.rpartition(".")
    if not isinstance(type := op.result.type, ir.IntegerType):
        raise step.lacks(f"'{op.name}'")
    step.declare_function(_FUNCTIONS[stem], step.context.make("!llvm.func", [ir.I64, (ir.I32,), False]))
    number = step.value("llvm.mlir.constant", ir.I32, value=ir.IntegerAttr("xyz".index(axis), ir.I32), hint="axis")
    call = step.op("llvm.call", {"callee_operands": number}, [ir.I64], callee=_FUNCTIONS[stem], op_bundle_sizes=())
    bounds = op.optional_attr("range", ir.DialectAttr)
    if bounds and 0 <= bounds["lower"] < bounds["upper"]:
        widened = step.context.make("#llvm.constant_range", (bounds["lower"], bounds["upper"], ir.I64.width))
        promise = ir.DictionaryAttr.of({"llvm.range": widened})
        call.set_attribute("res_attrs", ir.ArrayAttr((promise,)))
    if type is ir.I64:
        return call.results
    call.result.name = "_wide"
    return [step.value("llvm.trunc" if type.width < 64 else "llvm.sext", type, call.result)]


@dialect.upgrades(re.compile(r"rocdl\.(workitem|workgroup|grid)\.(id|dim)\.."), to=20)
def range_is_inherent(op: Operation, step: Step) -> None:
    if bounds := op.optional_attr("range", ir.DenseArrayAttr):
        step.new_attributes["range"] = step.context.make("#llvm.constant_range", (*bounds.values, ir.I32.width))
