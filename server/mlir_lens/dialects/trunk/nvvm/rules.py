"""The rules of the nvvm ops that are new in trunk."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.ir import Operation
from mlir_lens.releases import TRUNK

dialect = Dialect("nvvm", since=TRUNK)


@dialect.verifies("nvvm.store.async.global")
def scope_suits_the_store(op: Operation) -> Faults:
    is_mmio = op.integer("mmio")
    if op.enum("scope") not in ("sys", "gpu"):
        yield "scope must be either SYS or GPU"
    if is_mmio and op.enum("scope") != "sys":
        yield "mmio is only supported for SYS scope"
    if is_mmio and op.integer("multimem"):
        yield "multimem is not supported with mmio"


@dialect.verifies("nvvm.sparse.compress", "nvvm.sparse.decompress")
def keeps_the_element_type(op: Operation) -> Faults:
    if ir.element_of(op.operands[1].type) is not ir.element_of(op.results[-1].type):
        yield "expects data and compressed data to have the same element type"


@dialect.verifies("nvvm.ex2")
def flushing_suits_the_type(op: Operation) -> Faults:
    element = ir.element_of(op.result.type)
    if element is ir.BF16 and not op.integer("ftz"):
        yield "FTZ is required for vector<2xbf16>"
    if element is ir.F16 and op.integer("ftz"):
        yield "FTZ is not supported for vector<2xf16>"
