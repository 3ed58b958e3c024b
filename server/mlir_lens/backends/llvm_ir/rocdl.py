"""The rocdl dialect. `rocdl.ds_bpermute` calls `llvm.amdgcn.ds.bpermute`."""

import re

from mlir_lens import ir
from mlir_lens.backends.llvm_ir import attributes
from mlir_lens.backends.llvm_ir.llvm import instructions
from mlir_lens.backends.llvm_ir.llvm.intrinsics import operands_and_immediates
from mlir_lens.backends.llvm_ir.spelling import words
from mlir_lens.backends.llvm_ir.writer import Export, Writer, under
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.passes.sealing import of_release

dialect = Dialect("rocdl")
_PRECEDES = {
    **dict.fromkeys(("signA", "fmtA"), "a"),
    **dict.fromkeys(("signB", "fmtB"), "b"),
    "modC": "c",
    **dict.fromkeys(("offset", "cpol"), "mask"),
    **dict.fromkeys(("scaleAType", "fmtScaleA"), "scaleA"),
    **dict.fromkeys(("scaleBType", "fmtScaleB"), "scaleB"),
}
"""The attributes that an intrinsic takes before an operand, as a matrix product does its modifiers."""
_NEW_IN_23 = "rsq wave.id wave.barrier fdot2 sdot2 sdot4 sdot8 udot2 udot4 udot8"
_SIZE_FUNCTIONS = {"workgroup": "__ockl_get_local_size", "grid": "__ockl_get_num_groups"}


@dialect.implements(Export, "rocdl.barrier")
def barrier(op: Operation, w: Writer) -> None:
    w.write('fence syncscope("workgroup") release')
    w.call("amdgcn.s.barrier")
    w.write('fence syncscope("workgroup") acquire')


@dialect.implements(Export, re.compile(r"rocdl\.(workgroup|grid)\.dim\.."))
def size(op: Operation, w: Writer) -> None:
    _, subject, _, axis = op.name.split(".")
    function, bounds = _SIZE_FUNCTIONS[subject], op.optional_attr("range", ir.DialectAttr)
    w.shared.declarations[function] = f"declare i64 @{function}(i32)"
    known = bounds and f"range(i64 {bounds['lower']}, {bounds['upper']})"
    call = words("call", known, f"i64 @{function}(i32 {'xyz'.index(axis)})")
    if op.result.type is ir.I64:
        w.finish(call)
    else:
        w.wide_forms[op.result] = wide = w.step("i64", call)
        w.finish("trunc", wide, "to", w.result_type)


@dialect.implements(Export, re.compile(r"rocdl\..*"), *of_release(23, *under("rocdl", _NEW_IN_23)))
def intrinsic(op: Operation, w: Writer) -> None:
    returns = instructions.returned(op, w)
    if bounds := op.optional_attr("range", ir.DialectAttr):
        returns = words(attributes.value_range(bounds), returns)
    elif ".buffer.atomic." in op.name and not op.results:
        returns = w.type(op.operands[0].type)  # the op drops the old value
    name = op.name.removeprefix("rocdl.").replace("_", ".")
    w.call(f"amdgcn.{name}", operands_and_immediates(op, w, _PRECEDES), returns)
