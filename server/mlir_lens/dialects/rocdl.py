"""The rocdl dialect. mlir-opt 22 accepts any parameters in `#rocdl.target`, so that has no rule."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.dialects.llvm import vocabulary
from mlir_lens.ir import Attribute, Operation
from mlir_lens.verifier.rules import AllowsUnknownOps, plain

dialect = Dialect("rocdl", vocabulary.dialect)

_BUFFER_LOAD = "rocdl.raw.buffer.load"
_BUFFER_WRITES = [
    f"rocdl.raw.buffer.{name}" for name in ("store", "atomic.fadd", "atomic.fmax", "atomic.smax", "atomic.umin")
]
_BUFFER_ADDRESS = (ir.VectorType((4,), ir.I32), ir.I32, ir.I32, ir.I32)
"""The resource, two offsets, and the cache flags."""

dialect.implements(AllowsUnknownOps, "rocdl")(True)


@dialect.parses(_BUFFER_LOAD)
def parse_buffer_load(p: OpParser, op: OpState) -> None:
    op.add(p.exactly(4), _BUFFER_ADDRESS)
    op.result_types = [p.colon_type()]


@dialect.parses(*_BUFFER_WRITES)
def parse_buffer_write(p: OpParser, op: OpState) -> None:
    op.add(p.exactly(5), (p.colon_type(), *_BUFFER_ADDRESS))


@dialect.prints(_BUFFER_LOAD, *_BUFFER_WRITES)
def print_buffer_access(p: Printer, op: Operation) -> None:
    data = op.result if op.results else op.operand("vdata")
    p.write(f" {p.names(op.operands)} : {p.show(data.type)}")


@dialect.verifies_attribute("rocdl.kernel")
def kernel_is_an_llvm_function(op: Operation, value: Attribute) -> Faults:
    if op.name != "llvm.func":
        yield plain("'\"rocdl.kernel\"' attribute attached to unexpected op")
